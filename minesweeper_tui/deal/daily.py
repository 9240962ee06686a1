"""One board for each level and date, the same for everyone."""

from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine.game import WinRule

_FIRST_SEED = 7 * 10**15


def daily_options(level: Level, day: int, win: WinRule) -> Options:
    """The board of a day, counted from 1970. Any change here would change past boards."""
    seed = _FIRST_SEED + 10 * day + list(LEVELS.values()).index(level)
    return Options(level, Deal.NO_GUESS, win, seed, level.grid.centre, day=day)
