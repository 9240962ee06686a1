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
    FLAG = auto()
    MINE = auto()
    FATAL = auto()
    WRONG_FLAG = auto()
    CLUE = auto()
    PROVED_SAFE = auto()
    PROVED_MINE = auto()
    GUESS = auto()
    NUMBER = 32
    """The first of eight, one for each number."""
    RISK = 40
    """The first of five, from the safest up."""


NUMBER_STYLES = range(Style.NUMBER, Style.RISK)
RISK_STYLES = range(Style.RISK, Style.RISK + 5)
STYLES = range(RISK_STYLES.stop)
