"""Clues, and the independent groups that they fall into."""

from collections.abc import Iterable

Clue = tuple[int, int, tuple[int, ...]]
"""Where a number is, how many mines it still needs, and the undecided cells that it touches.

A plain tuple, because the solver makes millions."""

Component = tuple[Clue, ...]


def clues_by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue[2]:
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
                for cell in clue[2]:
                    for other in touching.pop(cell, ()):
                        if other not in seen:
                            seen.add(other)
                            group.append(other)
            found.append(tuple(group))
    return found
