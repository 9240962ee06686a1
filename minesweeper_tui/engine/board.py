"""The cells of one game as bit flags: flags, reveals, the flood fill, and 3BV.

A cell is one byte: the flags in its low half, and the count of neighbouring mines in its high half.

These are plain integers because `enum.IntFlag` scans a board some forty times slower.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper_tui.engine import position
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout

MINE = 1 << 0
FLAG = 1 << 1
REVEALED = 1 << 2
QUESTION = 1 << 3
"""The player's question mark, a note that changes no rule."""
COUNT_SHIFT = 4
COUNT = 0b1111 << COUNT_SHIFT

# The border counts as revealed, so that a flood stops there, and has a count no cell can have.
BORDER = COUNT | REVEALED
# Tables for `bytes.translate`, which changes every cell at once.
_WITHOUT_MINES = bytes(cell if cell == BORDER else cell & ~(MINE | COUNT) for cell in range(256))
_IS_FLAGGED_MINE = bytes(cell & (FLAG | MINE) == FLAG | MINE for cell in range(256))
_SAFE = bytes(not cell & MINE and cell != BORDER for cell in range(256))
_BLANK = bytes(not cell & (COUNT | MINE) for cell in range(256))
_COVERED = bytes(not cell & REVEALED for cell in range(256))
_IS_ZERO = bytes([1] + [0] * 255)


def _glyph(cell: int) -> int:
    """Return the ASCII code of what a player sees on a cell."""
    count = cell >> COUNT_SHIFT
    if count > 8:
        return position.OUTSIDE
    if not cell & REVEALED:
        if cell & FLAG:
            return position.FLAGGED
        return position.QUESTIONED if cell & QUESTION else position.COVERED
    if cell & MINE:
        return position.EXPLODED
    return position.NUMBERS[count - 1] if count else position.BLANK


GLYPHS = bytes(map(_glyph, range(256)))
"""The glyph of every possible byte, for `bytes.translate`. No hidden mine gets through it."""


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


class Measures(NamedTuple):
    """A board's 3BV, the part of it that is solved, and its number of openings."""

    bbbv: int
    solved_bbbv: int
    openings: int


def measure(board: Board) -> Measures:
    """Return a board's 3BV: its openings, plus the lonely numbers, which border no opening.

    An opening is solved once all its blanks are revealed. As in `Board.lay`, arrays of a byte a
    cell are read as long integers, so that one `&` compares all the cells.
    """
    cells = bytes(board.cells)
    blank, covered = cells.translate(_BLANK), cells.translate(_COVERED)
    lonely = (
        int.from_bytes(cells.translate(_SAFE))
        & int.from_bytes(board.grid.count_around(blank).translate(_IS_ZERO))
        & ~int.from_bytes(blank)
    )
    openings, unsolved = _openings(blank, covered, board.grid.stride)
    bbbv = openings + lonely.bit_count()
    unsolved += (lonely & int.from_bytes(covered)).bit_count()
    return Measures(bbbv, bbbv - unsolved, openings)


def _openings(blank: bytes, covered: bytes, stride: int) -> tuple[int, int]:
    """How many groups of blanks there are, and how many hold a covered one.

    Runs of blanks are joined to the runs that they touch in the row above, by union-find.
    """
    runs = [run.span() for run in re.finditer(rb"\x01+", blank)]
    parents = list(range(len(runs)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    above = 0
    for run, (start, end) in enumerate(runs):
        while runs[above][1] < start - stride:
            above += 1
        other = above
        while runs[other][0] <= end - stride:
            parents[root(other)] = root(run)
            other += 1
    unsolved = {root(run) for run, span in enumerate(runs) if covered.find(1, *span) >= 0}
    return len(set(map(root, range(len(runs))))), len(unsolved)
