"""How a game ended, and whether it may set a record."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.measures import Measures


class Assist(StrEnum):
    """Help that keeps a game from setting a time. The values are stored."""

    HINT = "hint"
    ODDS = "odds"
    GUARD = "guard"
    UNDO = "undo"
    SEEN = "seen board"
    FILE = "loaded board"
    PROBE = "flag probe"
    """The flags reached the mine total and did not win, which gives away that one is wrong."""


class Result(NamedTuple):
    """The figures of one game."""

    outcome: Outcome
    ms: int
    clicks: int
    measures: Measures

    @property
    def bbbv_per_second(self) -> float | None:
        return self.measures.solved_bbbv * 1000 / self.ms if self.ms else None

    @property
    def efficiency(self) -> float | None:
        return self.measures.solved_bbbv / self.clicks if self.clicks else None
