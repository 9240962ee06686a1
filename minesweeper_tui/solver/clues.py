"""Clues, and the independent groups that they fall into."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid


class Clue(NamedTuple):
    """The number `at` a cell: it has yet to find `need` mines among its undecided `cells`."""

    at: int
    need: int
    cells: tuple[int, ...]


Component = tuple[Clue, ...]
"""Clues that are linked by the cells they share."""


def distance(grid: Grid, one: int, other: int) -> int:
    """The rows plus the columns between two cells."""
    stride = grid.stride
    return abs(one // stride - other // stride) + abs(one % stride - other % stride)


def cells_of(clues: Iterable[Clue]) -> set[int]:
    return {cell for clue in clues for cell in clue.cells}


def clues_by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def components(clues: Iterable[Clue]) -> list[Component]:
    """Split clues into groups that share no cell. Each lists its clues outwards from its first."""
    touching = clues_by_cell(clues)
    found = []
    for start in list(touching):
        if start in touching:
            group, seen = [touching[start][0]], {touching[start][0]}
            for clue in group:
                for cell in clue.cells:
                    for other in touching.pop(cell, ()):
                        if other not in seen:
                            seen.add(other)
                            group.append(other)
            found.append(tuple(group))
    return found
