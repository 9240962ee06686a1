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
    CLUE = auto()
    PROVED_SAFE = auto()
    PROVED_MINE = auto()
    GUESS = auto()
    RISK_LOWEST = auto()
    RISK_LOW = auto()
    RISK_MIDDLE = auto()
    RISK_HIGH = auto()
    RISK_HIGHEST = auto()


NUMBER_STYLES = [Style(Style.ONE + count) for count in range(8)]
RISK_STYLES = [Style(Style.RISK_LOWEST + shade) for shade in range(5)]
