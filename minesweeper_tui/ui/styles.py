"""What each piece of text is for. Themes decide how that looks."""

from enum import IntEnum, auto


class Style(IntEnum):
    TEXT = 0
    QUIET = auto()
    STRONG = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    BAR = auto()
    BAR_TITLE = auto()
    SELECTED = auto()
    CURSOR = auto()
    COVERED = auto()
    BLANK = auto()
    ONE = auto()
    TWO = auto()
    THREE = auto()
    FOUR = auto()
    FIVE = auto()
    SIX = auto()
    SEVEN = auto()
    EIGHT = auto()
    FLAG = auto()
    MINE = auto()
    FATAL = auto()
    WRONG_FLAG = auto()


NUMBER_STYLES = [Style(Style.ONE + count) for count in range(8)]
