"""The stored games as values: lines of the history, streaks, times and progress."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from statistics import fmean, median, variance
from typing import NamedTuple

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.session import Result

Ends = dict[int, tuple[float, int, float, float]]

RECENT_GAMES = 30
_FEWEST_FOR_A_TREND = 10
_STANDARD_ERRORS, _SMALLEST_CHANGE = 2.5, 0.03


class Entry(NamedTuple):
    """A line of the history."""

    number: int
    when: str
    level: Level
    deal: str
    outcome: Outcome
    """How the game first ended. Undo does not change it."""
    ms: int
    assisted: bool
    playable: bool
    result: Result | None
    """Its figures. None if its moves are unreadable, or it is unfinished and was not graded."""
    grade: str | None
    player: str | None = None
    """The name in an imported replay."""
    mine: bool = True


class Order(StrEnum):
    """How the history is sorted. The best come first, and wins before losses."""

    NEWEST = "newest"
    OLDEST = "oldest"
    TIME = "time"
    BBBV = "3bv"
    SPEED = "speed"
    EFFICIENCY = "efficiency"


class Selection(NamedTuple):
    """A part of the history. None means all."""

    level: Level | None = None
    outcome: Outcome | None = None
    order: Order = Order.NEWEST
    limit: int | None = None
    player: str | None = None
    graded: bool = False
    """Whether to work out the grades that are not stored, and unfinished games' figures."""


class Standing(NamedTuple):
    """The record for one level and deal. Times are those of unassisted wins."""

    level: Level
    deal: str
    played: int
    won: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: float | None
    recent_ms: Sequence[int]


class Statistics(NamedTuple):
    standings: Sequence[Standing]
    daily_streak: int
    best_daily_streak: int

    @property
    def played(self) -> int:
        return sum(standing.played for standing in self.standings)

    @property
    def won(self) -> int:
        return sum(standing.won for standing in self.standings)


class Rank(NamedTuple):
    """A time's place among the unassisted wins of its level and deal."""

    place: int
    of: int
    best_ms: int


class Ended(NamedTuple):
    """How a game first ended, as far as the records go."""

    game: int
    won: bool
    ms: int
    assisted: bool
    probed: bool
    """A win that probed a guess with flags neither adds to a streak nor ends it."""


def timed(results: Iterable[Ended]) -> list[Ended]:
    """The unassisted wins, which alone set a time."""
    return [each for each in results if each.won and not each.assisted]


def standing(level: Level, deal: str, results: Sequence[Ended]) -> Standing:
    """Sum up a table's results, which come oldest first."""
    outcomes = ("W" if each.won else " " for each in results if not (each.won and each.probed))
    runs, times = "".join(outcomes).split(" "), [each.ms for each in timed(results)]
    counts = len(results), sum(each.won for each in results), len(runs[-1]), max(map(len, runs))
    best, middle = (min(times), median(times)) if times else (None, None)
    return Standing(level, deal, *counts, best, middle, times[-RECENT_GAMES:])


def statistics(standings: Iterable[Standing], days: Collection[int], today: int) -> Statistics:
    """All the standings, easiest level first. `days` are those whose daily board was won."""
    rank = {level: index for index, level in enumerate(LEVELS.values())}
    ordered = sorted(standings, key=lambda each: rank.get(each.level, len(rank)))
    return Statistics(ordered, *streaks(days, today))


def rank(game: int, results: Sequence[Ended]) -> Rank | None:
    """A game's place among the timed wins of its table. A tie goes to the earlier."""
    wins = sorted(timed(results), key=lambda each: each.ms)
    places = (place for place, each in enumerate(wins, 1) if each.game == game)
    return next((Rank(place, len(wins), wins[0].ms) for place in places), None)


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


class Progress(NamedTuple):
    """A table of times with the numbers of its games: the best, and the latest, oldest first."""

    standing: Standing
    best: int | None
    wins: Sequence[int]
    losses: Sequence[int]
    early_losses: int
    """How many more, since the first of those, ended in their first seconds."""


def progress(level: Level, deal: str, results: Sequence[Ended], early: Collection[int]) -> Progress:
    """A table with its latest games. The `early` losses are only counted."""
    wins, lost = timed(results), [each.game for each in results if not each.won]
    best = min(wins, key=lambda each: each.ms).game if wins else None
    losses = [game for game in lost if game not in early][-RECENT_GAMES:]
    since = lost[lost.index(losses[0]) :] if len(losses) == RECENT_GAMES else lost
    latest = [each.game for each in wins[-RECENT_GAMES:]]
    return Progress(standing(level, deal, results), best, latest, losses, len(since) - len(losses))


def trend(times: Sequence[float]) -> str | None:
    """Whether the newer half is `faster` or `slower` beyond the noise, or `steady`, if it shows."""
    if len(times) < _FEWEST_FOR_A_TREND:
        return None
    older, newer = times[: len(times) // 2], times[len(times) // 2 :]
    change = fmean(newer) - fmean(older)
    error = (variance(older) / len(older) + variance(newer) / len(newer)) ** 0.5
    if abs(change) <= max(_STANDARD_ERRORS * error, _SMALLEST_CHANGE * fmean(older)):
        return "steady"
    return "faster" if change < 0 else "slower"
