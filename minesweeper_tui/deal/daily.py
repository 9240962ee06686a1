"""One board for each level and date, the same for everyone. A *day* counts from 1970-01-01."""

from datetime import date, timedelta

from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine.game import WinRule

_FIRST_SEED = 7 * 10**15
_DAY_ZERO = date(1970, 1, 1)


def daily_options(level: Level, day: int, win: WinRule) -> Options:
    """The board of a day. Any change here would change past boards."""
    seed = _FIRST_SEED + 10 * day + list(LEVELS.values()).index(level)
    return Options(level, Deal.NO_GUESS, win, seed, level.grid.centre, day=day)


def day_at(moment: float) -> int:
    """The local date at a moment, given in seconds since 1970."""
    return day_of(date.fromtimestamp(moment))


def day_of(when: date) -> int:
    return (when - _DAY_ZERO).days


def date_of(day: int) -> date:
    return _DAY_ZERO + timedelta(day)
