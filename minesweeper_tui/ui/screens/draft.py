"""A position that is being edited, and what the solver makes of it."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import COVERED, NO_TOTAL, OUTSIDE, Position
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


def edges_matter(asked: Question, found: Analysis | Certain | Impossible) -> bool:
    """Whether to suggest a cut: it would make the position possible, or unsettle a sure cell."""
    if isinstance(found, Impossible):
        return asked.cut_would_help()
    # A player who has named the cut sides has also said which are edges.
    return isinstance(found, Certain) and not asked.cut and found.leans_on_edge(asked.position)


def covered(level: Level) -> Position:
    """A position of this level in which every cell is covered."""
    grid = level.grid
    return Position(grid, level.mines, grid.bordered(bytes([COVERED]) * grid.area, OUTSIDE))


def resized(position: Position, level: Level) -> Position:
    """The position at another size. What still fits stays where it is."""
    width, height = level.grid.width, level.grid.height
    rows = [row[:width].ljust(width, "#") for row in (*position.rows(), *[""] * height)[:height]]
    return Position.from_text("\n".join(rows), level.mines)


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
        position = Position.from_text(text, 1)
        return Position(position.grid, NO_TOTAL, position.glyphs)
    return None


class Draft:
    """The position being edited, with its undo and redo."""

    def __init__(self, asked: Question) -> None:
        self.asked = self._saved = asked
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

    def replace(self, asked: Question, cursor: int) -> None:
        """Make an edit that can be undone."""
        if asked != self.asked:
            del self._past[: -_UNDO_CELLS // asked.position.grid.size]
            self._past.append((self.asked, cursor))
            self.asked, self._future = asked, []

    def type(self, cell: int, glyph: str) -> None:
        old = self.position
        new = old._replace(glyphs=old.glyphs[:cell] + glyph.encode() + old.glyphs[cell + 1 :])
        doubts = tuple(other for other in self.asked.doubts if other != cell)
        self.replace(self.asked._replace(position=new, doubts=doubts), cell)

    def set_left(self, left: int | None, cursor: int) -> None:
        """Give the mines that are left, which take the place of the total."""
        position = self.position._replace(mines=NO_TOTAL) if left else self.position
        self.replace(self.asked._replace(position=position, left=left), cursor)

    def change_total(self, step: int, cursor: int) -> None:
        """Change the mines left, if they are given, and else the total."""
        old, left = self.position, self.asked.left
        total = max(1, min((left or old.mines) + step, old.grid.area - 1))
        if left:
            self.set_left(total, cursor)
        else:
            self.replace(self.asked._replace(position=old._replace(mines=total)), cursor)

    def undo_or_redo(self, cursor: int, *, back: bool) -> int | None:
        """Go one edit back or on. Return where the cursor was then, or None if there is none."""
        source, target = (self._past, self._future) if back else (self._future, self._past)
        if not source:
            return None
        target.append((self.asked, cursor))
        self.asked, cursor = source.pop()
        return cursor
