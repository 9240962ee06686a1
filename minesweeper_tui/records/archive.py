"""The stored games as values: lines of the history, standings and ranks."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.results import Result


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
    skip: int = 0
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
