"""Where a player stands in the puzzles, as answers that are stored with those to drills."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.puzzles.making import LEVELS

CLEAN_SOLVES = 3
"""So many in a row go up a level."""
_SOLVED, _CHOSEN, _MISSED = "puzzle", "puzzle-level", "puzzle-miss"


def solve_subject(level: int) -> str:
    """Return the subject of a clean solve, or of a miss, at a level."""
    return f"{_SOLVED} {level}"


def choice_subject(level: int) -> str:
    return f"{_CHOSEN} {level}"


_CHOICES = {choice_subject(level): level for level in LEVELS}


def miss_subject(position: Position) -> str:
    """Return the subject of a position that comes back in practice. It holds the position."""
    return " ".join([_MISSED, str(position.mines), *position.rows()])


def missed_position(subject: str) -> Position | None:
    """Return the position that a subject holds, if it holds one."""
    with suppress(ValueError):
        kind, mines, rows = subject.split(" ", 2)
        return Position.from_text(rows, int(mines)) if kind == _MISSED else None
    return None


class Rung(NamedTuple):
    """A player's level, and their clean solves in a row there."""

    level: int = LEVELS[0]
    run: int = 0

    def after(self, subject: str, *, right: bool) -> "Rung":
        """Return the rung after an answer. A puzzle of another level changes nothing."""
        if subject in _CHOICES:
            return Rung(_CHOICES[subject])
        if subject != solve_subject(self.level):
            return self
        if not right:
            return Rung(max(self.level - 1, LEVELS[0]))
        if self.run + 1 >= CLEAN_SOLVES and self.level < LEVELS[-1]:
            return Rung(self.level + 1)
        return Rung(self.level, self.run + 1)
