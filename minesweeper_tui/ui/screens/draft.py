"""A position that is being edited, and what the solver makes of it."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import COVERED, NO_TOTAL, OUTSIDE, Position
from minesweeper_tui.formats.own import as_text
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.partial import Certain, conflict, possible_if_cut, provable

_UNDO_CELLS = 50_000_000
"""The most cells kept for undo. Each step holds a whole position, so a huge board keeps fewer."""
_Step = tuple[Position, tuple[str, ...], int]
"""A position as it was, with its cut sides and the cursor."""


class Impossible(NamedTuple):
    """Why no mines fit: the `numbers` that conflict or, with none, `why` the total is wrong."""

    numbers: list[int]
    why: str


def solved(position: Position, near: int) -> Analysis | Certain | Impossible:
    """The odds; or, with no mine total, the sure cells; or the conflict nearest to `near`."""
    try:
        return provable(position)
    except InputError as error:
        return Impossible(conflict(position, near), str(error))


def edges_matter(position: Position, found: Analysis | Certain | Impossible) -> bool:
    """Whether to suggest a cut: it would make the position possible, or unsettle a sure cell."""
    if isinstance(found, Impossible):
        return possible_if_cut(position)
    return isinstance(found, Certain) and found.leans_on_edge(position)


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

    def __init__(self, position: Position, cut: tuple[str, ...]) -> None:
        self.position, self.cut = position, cut
        """What the player sees, and the sides beyond which the board goes on."""
        self._saved = position, cut
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def text(self) -> str:
        """The text to save or copy."""
        return as_text(self.position, self.cut)

    @property
    def changed(self) -> bool:
        """Whether it differs from what was opened, or last saved or copied."""
        return (self.position, self.cut) != self._saved

    def mark_saved(self) -> None:
        self._saved = self.position, self.cut

    def replace(self, position: Position, cursor: int, cut: tuple[str, ...] | None = None) -> None:
        """Make an edit that can be undone. The cut stays, unless another is given."""
        cut = self.cut if cut is None else cut
        if (position, cut) != (self.position, self.cut):
            del self._past[: -_UNDO_CELLS // position.grid.size]
            self._past.append((self.position, self.cut, cursor))
            self.position, self.cut, self._future = position, cut, []

    def type(self, cell: int, glyph: str) -> None:
        old = self.position
        glyphs = old.glyphs[:cell] + glyph.encode() + old.glyphs[cell + 1 :]
        self.replace(Position(old.grid, old.mines, glyphs), cell)

    def change_total(self, step: int, cursor: int) -> None:
        old = self.position
        total = max(1, min(old.mines + step, old.grid.area - 1))
        self.replace(Position(old.grid, total, old.glyphs), cursor)

    def undo_or_redo(self, cursor: int, *, back: bool) -> int | None:
        """Go one edit back or on. Return where the cursor was then, or None if there is none."""
        source, target = (self._past, self._future) if back else (self._future, self._past)
        if not source:
            return None
        target.append((self.position, self.cut, cursor))
        self.position, self.cut, cursor = source.pop()
        return cursor
