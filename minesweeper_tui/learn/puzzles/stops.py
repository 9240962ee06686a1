"""Solve a puzzle by the fewest clues at a time, to find its stops.

A stop is a place where single clues run out. Its size is the least number of clues that together
prove any cell. The mine total takes no part. A set of cells is an integer with a bit for each, and
as the layout is at hand, a proof need only say which cells become known.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

Clue = tuple[int, int]
"""The unknown cells around a number, and how many of them are mines."""


class Stop(NamedTuple):
    """At a stop, `known` cells are open or found as mines, and `size` clues prove `proved`."""

    size: int
    known: int
    proved: int


def bits(cells: int) -> Iterator[int]:
    """Each cell of a set, lowest first."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def solve(
    around: dict[int, int], mines: int, known: int, goal: int, largest: int
) -> list[Stop] | None:
    """The stops until all of `goal` is known, or None if that takes one larger than `largest`.

    `around` gives the neighbours of each cell.
    """
    stops: list[Stop] = []
    while True:
        known, clues = _apply_single_clues(around, mines, known, goal)
        if not goal & ~known:
            return stops
        for size, proved in zip(range(2, largest + 1), _proofs(clues, mines), strict=False):
            if proved:
                stops.append(Stop(size, known, proved))
                known |= proved
                break
        else:
            return None


def _apply_single_clues(
    around: dict[int, int], mines: int, known: int, goal: int
) -> tuple[int, list[Clue]]:
    """What is known once single clues run out or reach the goal, and the clues left over."""
    groups: list[int] = []
    read = mines
    before = None
    while known != before and goal & ~known:
        before = known
        waiting = groups + [around[cell] for cell in bits(known & ~read)]
        read |= known
        groups = []
        for cells in waiting:
            cells &= ~known
            if 0 < cells & mines < cells:
                groups.append(cells)
            else:
                known |= cells
    return known, [(cells, (cells & mines).bit_count()) for cells in groups]


def _proofs(clues: list[Clue], mines: int) -> Iterator[int]:
    """The cells that any two clues prove, then any three, and so on."""
    yield _proved_by_pairs(clues)
    provable = list(bits(_proved_by_all(clues, mines)))
    for size in range(3, len(clues) + 1):
        yield sum(cell for cell in provable if _can_prove(cell, mines, [], clues, size))


def _proved_by_pairs(clues: list[Clue]) -> int:
    """Where one clue needs all its own cells to outnumber another, both clues' own are decided."""
    proved = 0
    for (a, a_needs), (b, b_needs) in combinations(clues, 2):
        if a & b:
            own = a & ~b if a_needs > b_needs else b & ~a
            if own.bit_count() == abs(a_needs - b_needs) or (a_needs == b_needs and not a & ~b):
                proved |= a ^ b
    return proved


def _proved_by_all(clues: list[Clue], mines: int) -> int:
    """The cells that are the same in every layout that fits the clues."""
    proved = untried = 0
    for cells, _ in clues:
        untried |= cells
    while untried:
        cell = untried & -untried
        other = _fit(clues, mines ^ cell, proved | cell)
        if other is None:
            proved |= cell
            untried ^= cell
        else:
            untried &= ~(other ^ mines)
    return proved


def _can_prove(cell: int, mines: int, chosen: list[Clue], rest: list[Clue], size: int) -> bool:
    """Whether the chosen clues prove a cell, with others from `rest` up to `size` in all."""
    other = _fit(chosen, mines ^ cell, cell)
    if other is None:
        return True
    if len(chosen) < size:
        # A proof must rule out the other layout, so it has one of the clues that this breaks.
        for clue in [clue for clue in rest if (other & clue[0]).bit_count() != clue[1]]:
            rest = [each for each in rest if each is not clue]
            if _can_prove(cell, mines, [clue, *chosen], rest, size):
                return True
    return False


def _fit(clues: list[Clue], mines: int, fixed: int) -> int | None:
    """Change `mines` outside the fixed cells until they fit the clues, or None if they cannot."""
    for cells, needs in clues:
        if extra := (mines & cells).bit_count() - needs:
            free = cells & ~fixed & (mines if extra > 0 else ~mines)
            while free.bit_count() >= abs(extra):
                cell = free & -free
                free ^= cell
                fixed |= cell
                if (fitted := _fit(clues, mines ^ cell, fixed)) is not None:
                    return fitted
            return None
    return mines
