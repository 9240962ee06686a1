"""Streaks, best times and medians, worked out from the results. Timed wins are unassisted."""

from collections.abc import Callable, Collection, Iterable, Sequence

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.records.archive import Rank, Standing, Statistics

Ends = dict[int, tuple[float, int, float, float]]

_RECENT = 30


def standing(
    level: Level,
    deal: str,
    outcomes: str,
    timed: int,
    ranked: Callable[[int, int], list[int]],
    latest: Callable[[int], list[int]],
) -> Standing:
    """Sum up the outcomes, oldest first: W for a win, L for a loss, and P for a probed win.

    A win that probed a guess with flags neither adds to a streak nor ends it.
    The `timed` wins may be many, so only the times that matter are asked for:
    `ranked(skip, count)` gives them fastest first, and `latest(count)` newest first.
    """
    runs, best, median = outcomes.replace("P", "").split("L"), None, None
    if timed:
        middle = ranked((timed - 1) // 2, 1 if timed % 2 else 2)
        best, median = ranked(0, 1)[0], sum(middle) / len(middle)
    counts = len(outcomes), len(outcomes) - outcomes.count("L"), len(runs[-1]), max(map(len, runs))
    return Standing(level, deal, *counts, best, median, latest(_RECENT)[::-1])


def statistics(standings: Iterable[Standing], days: Collection[int], today: int) -> Statistics:
    """All the standings, easiest level first. `days` are those whose daily board was won."""
    rank = {level: index for index, level in enumerate(LEVELS.values())}
    ordered = sorted(standings, key=lambda each: rank.get(each.level, len(rank)))
    return Statistics(ordered, *streaks(days, today))


def rank(game: int, wins: Sequence[tuple[int, ...]]) -> Rank | None:
    """A game's place among timed wins, given as (ms, sequence, game). A tie goes to the earlier."""
    for place, (_, _, number) in enumerate(sorted(wins), 1):
        if number == game:
            return Rank(place, len(wins), min(ms for ms, _, _ in wins))
    return None


def streaks(days: Collection[int], today: int) -> tuple[int, int]:
    """The current and the longest run of days. Today's board may still be to come."""
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0)


def ending_order(results: Iterable[tuple[int, float, float, bool]], now: float) -> Ends:
    """For each result, a key that sorts those of any stores by when they ended, as streaks need.

    Each comes as (game, began, ms, imported), in its store's order. The time of its end is not
    stored, but is no earlier than the start of any game that was played here and ended before it.
    An imported game, or one dated in the future, says nothing of the others.
    """
    ends, latest, since = {}, 0.0, 0
    for number, began, ms, imported in results:
        if not imported:
            latest, since = (began, 0) if latest < began <= now else (latest, since + 1)
        ends[number] = (began, 0, began, ms) if imported else (latest, since, began, ms)
    return ends
