"""Whether a player is getting better at one level, and what holds them back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.play.results import Result

BEST_GAMES, RECENT_GAMES = 10, 30
_FEWEST_FOR_A_TREND = 6


class Cost(NamedTuple):
    """What one pattern cost in the games that were reviewed."""

    pattern: str
    ms: int
    guesses: int


class DatedWin(NamedTuple):
    number: int
    when: str
    result: Result


class Progress(NamedTuple):
    """The unassisted wins, the losses and the costly patterns in one table of times."""

    best: Sequence[DatedWin]
    """The fastest first."""
    recent: Sequence[Result]
    """The oldest first."""
    flagless: int
    losses: Counter[Cause]
    costs: Sequence[Cost]


def trend(values: Sequence[float]) -> tuple[float, float] | None:
    """The medians of the older half and of the newer, if there are enough to say anything."""
    if len(values) < _FEWEST_FOR_A_TREND:
        return None
    half = len(values) // 2
    return median(values[:half]), median(values[half:])


def costs(moments: Iterable[tuple[str, int]]) -> list[Cost]:
    """Add up (pattern, pause) pairs, where a pause of 0 is a needless guess. The dearest first."""
    totals: dict[str, Cost] = {}
    for pattern, ms in moments:
        _, time, guesses = totals.get(pattern, (pattern, 0, 0))
        totals[pattern] = Cost(pattern, time + ms, guesses + (0 if ms else 1))
    return sorted(totals.values(), key=lambda cost: (-cost.ms, -cost.guesses))
