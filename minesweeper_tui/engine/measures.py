"""3BV: the fewest clicks that clear a board without chording."""

import re
from typing import NamedTuple

from minesweeper_tui.engine.board import Board
from minesweeper_tui.engine.cells import BORDER, COUNT, MINE, REVEALED

_SAFE = bytes(not cell & MINE and cell != BORDER for cell in range(256))
_BLANK = bytes(not cell & (COUNT | MINE) for cell in range(256))
_COVERED = bytes(not cell & REVEALED for cell in range(256))
_IS_ZERO = bytes([1] + [0] * 255)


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
