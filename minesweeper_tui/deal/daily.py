"""One board for each level and UTC date, the same for everyone."""

from collections.abc import Collection

from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine.game import WinRule

SECONDS_A_DAY = 86_400
_FIRST_SEED = 7 * 10**15


def daily_options(level: Level, day: int, win: WinRule) -> Options:
    """`day` counts from 1 January 1970. Nothing here may change: it would change past boards."""
    seed = _FIRST_SEED + 10 * day + list(LEVELS.values()).index(level)
    return Options(level, Deal.NO_GUESS, win, seed, level.grid.centre, day=day)


def streaks(days: Collection[int], today: int) -> tuple[int, int]:
    """The current and the longest run of days. Today's board may still be to come."""
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0)
