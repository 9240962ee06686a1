"""How a game ended, and whether it may set a record."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.board import Measures
from minesweeper_tui.engine.errors import printable
from minesweeper_tui.engine.game import Outcome


class Assist(StrEnum):
    """Help that keeps a game from setting a time. The values are stored."""

    HINT = "hint"
    ODDS = "odds"
    GUARD = "guard"
    UNDO = "undo"
    SEEN = "seen board"
    FILE = "loaded board"
    STUDY = "study"
    RACE = "race"
    PROBE = "flag probe"
    """With no cell provably safe, a full set of flags did not win, and so gave a guess away."""
    UNFAIR = "unfair replay"
    """The replay's own file says that the mines were known or moved, or that there was help."""


class Result(NamedTuple):
    """The figures of one game."""

    outcome: Outcome
    ms: int
    clicks_made: int
    measures: Measures

    @property
    def clicks(self) -> int:
        """The clicks that count: those made, and in a win by flags one for each 3BV left."""
        return self.clicks_made + self.solved_bbbv - self.measures.solved_bbbv

    @property
    def solved_bbbv(self) -> int:
        """The 3BV that counts as done: all of it in a win, even one by flags."""
        return self.measures.bbbv if self.outcome is Outcome.WON else self.measures.solved_bbbv

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.ms if self.ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks if self.clicks else None


class Rival:
    """The pace of a game that is raced: the moment at which it did each unit of 3BV."""

    def __init__(self, name: str, won_ms: int | None, times: list[int]) -> None:
        self.name, self.won_ms, self.times = name, won_ms, times

    def solved_at(self, ms: int) -> int:
        return sum(time <= ms for time in self.times)

    @classmethod
    def from_text(cls, text: str) -> "Rival":
        name, won, times = text.split("\n")
        return cls(printable(name), int(won) if won else None, list(map(int, times.split())))

    def __str__(self) -> str:
        """Return the text that is stored."""
        won = "" if self.won_ms is None else self.won_ms
        return f"{self.name}\n{won}\n{' '.join(map(str, self.times))}"
