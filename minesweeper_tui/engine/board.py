"""The cells of one game: flags, reveals and the flood fill."""

from collections.abc import Iterable, Sequence

from minesweeper_tui.engine.cells import BORDER, COUNT, COUNT_SHIFT, FLAG, GLYPHS, MINE, REVEALED
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout

# Tables for `bytes.translate`, which changes every cell at once.
_WITHOUT_MINES = bytes(cell if cell == BORDER else cell & ~(MINE | COUNT) for cell in range(256))
_IS_FLAGGED_MINE = bytes(cell & (FLAG | MINE) == FLAG | MINE for cell in range(256))


class Board:
    """The cells of a game, with running totals so that no move has to scan them.

    A cell is named by its index in `cells`. That array has a border all round, so a cell's eight
    neighbours are always at `cell + offset`, for each of the grid's offsets.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.cells = bytearray(grid.bordered(bytes(grid.area), BORDER))
        self.flags = 0
        self.flagged_mines = 0
        self.revealed = 0
        self.exploded = 0

    def lay(self, layout: Layout) -> None:
        """Put the mines in, under whatever flags and reveals are there already.

        A loop over a million cells would be slow. So each of three arrays, with a byte for every
        cell, is read as one long integer, and a single `|` joins all their bytes.
        """
        marks = int.from_bytes(self.cells.translate(_WITHOUT_MINES))
        mines = int.from_bytes(layout.mask)
        counts = int.from_bytes(self.grid.count_around(layout.mask)) << COUNT_SHIFT
        self.cells = bytearray((marks | mines | counts).to_bytes(self.grid.size))
        self.flagged_mines = self.cells.translate(_IS_FLAGGED_MINE).count(1)

    def reveal(self, targets: Iterable[int]) -> list[int]:
        """Reveal these covered cells, flood on from every blank, and return all that opened."""
        cells, offsets = self.cells, self.grid.offsets
        not_blank, stops_flood = COUNT | MINE, FLAG | REVEALED
        opened = list(targets)
        for cell in opened:
            cells[cell] |= REVEALED
            self.exploded += cells[cell] & MINE
        # The list grows as it is walked: a queue, since recursion would overflow on large boards.
        for cell in opened:
            if cells[cell] & not_blank:
                continue
            for offset in offsets:
                if not cells[cell + offset] & stops_flood:
                    cells[cell + offset] |= REVEALED
                    opened.append(cell + offset)
        self.revealed += len(opened)
        return opened

    def cover(self, opened: Sequence[int]) -> None:
        """Cover revealed cells again, for an undo."""
        for cell in opened:
            self.cells[cell] &= ~REVEALED
            self.exploded -= self.cells[cell] & MINE
        self.revealed -= len(opened)

    def toggle_flag(self, cell: int) -> None:
        """Put a flag on a covered cell, or take it off."""
        self.cells[cell] ^= FLAG
        step = 1 if self.cells[cell] & FLAG else -1
        self.flags += step
        if self.cells[cell] & MINE:
            self.flagged_mines += step

    def unflagged_around(self, cell: int) -> list[int]:
        """Return the neighbours that are covered and have no flag."""
        neighbours = (cell + offset for offset in self.grid.offsets)
        return [near for near in neighbours if not self.cells[near] & (FLAG | REVEALED)]

    def flags_needed(self, cell: int) -> int | None:
        """Return a cell's count less the flags around it; None if it is covered or a mine."""
        if self.cells[cell] & MINE or not self.cells[cell] & REVEALED:
            return None
        flags = sum(bool(self.cells[cell + offset] & FLAG) for offset in self.grid.offsets)
        return (self.cells[cell] >> COUNT_SHIFT) - flags

    def glyphs(self) -> bytes:
        """Return what each cell shows."""
        return bytes(self.cells.translate(GLYPHS))
