"""The cells of one game: flags, reveals and the flood fill."""

from collections.abc import Iterable, Sequence

from minesweeper_tui.engine.cells import BORDER, COUNT_SHIFT, FLAG, GLYPHS, MINE, REVEALED
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout

_WITHOUT_MINES = bytes(cell if cell == BORDER else cell & ~MINE & 0x0F for cell in range(256))
_FLAGGED_MINE = bytes(cell & (FLAG | MINE) == FLAG | MINE for cell in range(256))


class Board:
    """A board is a bordered array of cells, with running totals so that no move scans it."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cells = bytearray(grid.bordered(bytes(grid.area), BORDER))
        self.flags = 0
        self.flagged_mines = 0
        self.revealed = 0
        self.exploded = 0

    def lay(self, layout: Layout) -> None:
        """Put the mines in, under whatever flags and reveals are there already."""
        cells = (
            int.from_bytes(self.cells.translate(_WITHOUT_MINES))
            | int.from_bytes(layout.mask)
            | int.from_bytes(self.grid.count_around(layout.mask)) << COUNT_SHIFT
        )
        self.cells = bytearray(cells.to_bytes(self.grid.size))
        self.flagged_mines = self.cells.translate(_FLAGGED_MINE).count(1)

    def glyphs(self) -> bytes:
        return bytes(self.cells.translate(GLYPHS))

    def toggle_flag(self, cell: int) -> None:
        self.cells[cell] ^= FLAG
        step = 1 if self.cells[cell] & FLAG else -1
        self.flags += step
        if self.cells[cell] & MINE:
            self.flagged_mines += step

    def reveal(self, targets: Iterable[int]) -> list[int]:
        """Reveal unflagged covered cells, flood on from every blank, and return all that opened."""
        cells, offsets, closed_to_flood = self.cells, self.grid.offsets, FLAG | REVEALED
        not_blank = 0xF0 | MINE
        opened = list(targets)
        for cell in opened:
            cells[cell] |= REVEALED
            self.exploded += cells[cell] & MINE
        # The list grows as it is walked: a queue, since recursion would overflow on large boards.
        for cell in opened:
            if cells[cell] & not_blank:
                continue
            for step in offsets:
                if not cells[cell + step] & closed_to_flood:
                    cells[cell + step] |= REVEALED
                    opened.append(cell + step)
        self.revealed += len(opened)
        return opened

    def cover(self, opened: Sequence[int]) -> None:
        for cell in opened:
            self.cells[cell] &= ~REVEALED
            self.exploded -= self.cells[cell] & MINE
        self.revealed -= len(opened)

    def around(self, cell: int, state: int) -> list[int]:
        """The covered neighbours that are flagged (state FLAG) or unflagged (state 0)."""
        neighbours = (cell + step for step in self.grid.offsets)
        return [near for near in neighbours if self.cells[near] & (FLAG | REVEALED) == state]

    def mines_wanted(self, cell: int) -> int | None:
        """A revealed number less the flags around it; None for any other cell."""
        if self.cells[cell] & (REVEALED | MINE) != REVEALED:
            return None
        return (self.cells[cell] >> COUNT_SHIFT) - len(self.around(cell, FLAG))
