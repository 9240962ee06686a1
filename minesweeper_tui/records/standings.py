"""Streaks, best times and medians, worked out from the results. Timed wins are unassisted."""

from collections.abc import Collection, Iterable, Sequence

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.records.archive import Standing, Statistics

_RECENT = 30


def standing(level: Level, deal: str, outcomes: bytes, times: Sequence[int]) -> Standing:
    """Sum up the outcomes, 1 for a win and 0 for a loss, and the timed wins, both oldest first."""
    runs, ranked = outcomes.split(b"\0"), sorted(times)
    middle = len(ranked) // 2
    best, median = (ranked[0], (ranked[middle] + ranked[~middle]) / 2) if ranked else (None, None)
    counts = len(outcomes), outcomes.count(1), len(runs[-1]), max(map(len, runs))
    return Standing(level, deal, *counts, best, median, times[-_RECENT:])


def statistics(standings: Iterable[Standing], days: Collection[int], today: int) -> Statistics:
    """The named levels come first, easiest first. `days` are those whose daily board was won."""
    rank = {level: index for index, level in enumerate(LEVELS.values())}
    ordered = sorted(standings, key=lambda each: rank.get(each.level, len(rank)))
    return Statistics(ordered, *streaks(days, today))


def streaks(days: Collection[int], today: int) -> tuple[int, int]:
    """The current and the longest run of days. Today's board may still be to come."""
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0)
