"""How a game ended, and whether it may set a record."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.measures import Measures


class Assist(StrEnum):
    HINT = "hint"
    ODDS = "odds"
    UNDO = "undo"
    SEEN = "seen board"
    FILE = "loaded board"
    PROBE = "flag probe"
    """The flags reached the mine total and did not win, which gives away that one is wrong."""


class Result(NamedTuple):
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

    def figures(self) -> list[str]:
        bbbv, solved, _ = self.measures
        speed = "-" if self.bbbv_per_second is None else f"{self.bbbv_per_second:.2f}"
        return [
            seconds_text(self.ms),
            f"3BV {bbbv}" if solved == bbbv else f"3BV {solved}/{bbbv}",
            f"3BV/s {speed}",
            f"clicks {self.clicks}",
            f"efficiency {self.efficiency or 0:.0%}",
        ]


def seconds_text(ms: float | None) -> str:
    return "-" if ms is None else f"{ms / 1000:.2f} s"
