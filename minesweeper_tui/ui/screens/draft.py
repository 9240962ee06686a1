"""A position that is being edited, and what the solver makes of it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import NO_TOTAL, OUTSIDE, Position
from minesweeper_tui.formats.own import as_text
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.partial import Certain, Question, conflict, cut_open, provable

_UNDO_CELLS = 50_000_000
"""The most cells kept for undo. Each step holds a whole position, so a huge board keeps fewer."""


class Impossible(NamedTuple):
    """Why no mines fit: the `numbers` that conflict or, with none, `why` the total is wrong."""

    numbers: list[int]
    why: str


def solved(asked: Question, near: int) -> tuple[Position, Analysis | Certain | Impossible]:
    """The position as posed, with its odds, its sure cells, or the conflict nearest to `near`."""
    try:
        position = asked.posed()
        return position, provable(position)
    except InputError as error:
        position = cut_open(asked.position, asked.cut)
        if asked.left:
            position = position._replace(glyphs=position.glyphs.replace(b"F", b"M"))
        return position, Impossible(conflict(position, near), str(error))


def resized(rows: list[str], grid: Grid, mines: int) -> Position:
    """A position of this size, with what fits of these rows, and covered elsewhere."""
    rows = [row[: grid.width].ljust(grid.width, "#") for row in rows + [""] * grid.height]
    return Position(grid, mines, grid.bordered("".join(rows[: grid.height]).encode(), OUTSIDE))


def stored_text(position: Position) -> str:
    """The position as the store holds it, with a header if its mine total is known."""
    header = "" if position.mines == NO_TOTAL else f"{position.grid}x{position.mines}\n"
    return f"{header}{position}\n"


def from_text(text: str) -> Position | None:
    """The position that `stored_text` wrote, or None for any other text."""
    header, _, rows = text.partition("\n")
    with suppress(ValueError):
        if "x" in header:
            return Position.from_text(rows, int(header.rpartition("x")[2]))
        return Position.from_text(text, 1)._replace(mines=NO_TOTAL)
    return None


class Draft:
    """The position being edited, with its undo and redo."""

    def __init__(self, asked: Question, cursor: Callable[[], int]) -> None:
        self.asked = self._saved = asked
        self._cursor = cursor
        self._past: list[tuple[Question, int]] = []
        """Each state before an edit, with where the cursor was."""
        self._future: list[tuple[Question, int]] = []

    @property
    def position(self) -> Position:
        return self.asked.position

    @property
    def text(self) -> str:
        """The text to save or copy."""
        return as_text(self.position, self.asked.cut)

    @property
    def changed(self) -> bool:
        """Whether it differs from what was opened, or last saved or copied."""
        return self.asked != self._saved

    def mark_saved(self) -> None:
        self._saved = self.asked

    def replace(self, asked: Question) -> None:
        """Make an edit that can be undone."""
        if asked != self.asked:
            del self._past[: -_UNDO_CELLS // asked.position.grid.size]
            self._past.append((self.asked, self._cursor()))
            self.asked, self._future = asked, []

    def type(self, cell: int, glyph: str) -> None:
        new = self.position.with_glyph(ord(glyph), [cell])
        doubts = tuple(other for other in self.asked.doubts if other != cell)
        self.replace(self.asked._replace(position=new, doubts=doubts))

    def set_left(self, left: int | None) -> None:
        """Give the mines that are left, which take the place of the total."""
        position = self.position._replace(mines=NO_TOTAL) if left else self.position
        self.replace(self.asked._replace(position=position, left=left))

    def change_total(self, step: int) -> None:
        """Change the mines left, if they are given, and else the total."""
        old, left = self.position, self.asked.left
        total = max(1, min((left or old.mines) + step, old.grid.area - 1))
        if left:
            self.set_left(total)
        else:
            self.replace(self.asked._replace(position=old._replace(mines=total)))

    def undo_or_redo(self, *, back: bool) -> int | None:
        """Go one edit back or on. Return where the cursor was then, or None if there is none."""
        source, target = (self._past, self._future) if back else (self._future, self._past)
        if not source:
            return None
        target.append((self.asked, self._cursor()))
        self.asked, cursor = source.pop()
        return cursor
