"""Drawing a layout, uniformly among all that fit a position."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import comb
from random import Random

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis, settled
from minesweeper_tui.solver.count import ComponentCount
from minesweeper_tui.solver.knowledge import Knowledge

_RADII = (2, 4, 6, 9)


def sparing(position: Position, layout: Layout, cells: Sequence[int], rng: Random) -> Layout | None:
    """A layout that fits the position, as this one does, and leaves some cells safe.

    It is uniform among all such. If the position is too large to count, only the mines near
    those cells and those that touch no clue are laid again.
    """
    for radius in (None, *_RADII):
        known = Knowledge.of(position)
        bits, spared = known.bits, known.bits.of(cells)
        if known.mines & spared:
            return None
        if radius:
            free = spared
            for _ in range(radius):
                free = bits.near(free) & bits.board
            kept = known.unknown & ~(free | known.interior())
            known.learn(kept, kept & bits.pack(layout.mask))
        known.learn(spared)
        try:
            if found := _sample(settled(known), rng):
                return found
        except InputError:
            if radius is None:
                break
    return None


def layout_given(position: Position, cells: Mapping[int, bool], rng: Random) -> Layout | None:
    """A layout that fits the position, with a mine on each true cell and none on the false ones.

    None if the position is too large to count. Raises `InputError` if there is no such layout.
    """
    known = Knowledge.of(position)
    known.learn_cells(cells, (cell for cell, mine in cells.items() if mine))
    return _sample(settled(known), rng)


def _sample(analysis: Analysis, rng: Random) -> Layout | None:
    """Draw one of the layouts that an analysis counted; None if there were too many to count."""
    solutions, known = analysis.solutions, analysis.known
    if solutions is None:
        return None
    mines = set(known.bits.cells(known.mines))
    totals = zip(solutions.prefixes[-1], solutions.interior_ways, strict=True)
    extra = _weighted_index([count * ways for count, ways in totals], rng)
    # An interior that was proved to be all mines, or all safe, is no longer listed.
    if interior := known.bits.cells(known.interior()):
        mines.update(_random_cells(interior, solutions.spare - extra, rng))
    for component, before in solutions.backwards():
        weights = [
            count * before[extra - k] if 0 <= extra - k < len(before) else 0
            for k, count in enumerate(component.counts)
        ]
        here = _weighted_index(weights, rng)
        mines.update(_sample_component(component, component.fewest + here, rng))
        extra -= here
    return Layout.from_cells(analysis.grid, mines)


def _sample_component(component: ComponentCount, mines: int, rng: Random) -> list[int]:
    """One of a component's layouts with so many mines, chosen from its last box to its first."""
    chosen = []
    (state,) = component.layers[-1]
    for index, box in reversed(list(enumerate(component.boxes))):
        edges = [(before, here) for before, here, after in component.edges[index] if after == state]
        weights = [
            component.ways_to(index, before, mines - here) * comb(len(box), here)
            for before, here in edges
        ]
        state, here = edges[_weighted_index(weights, rng)]
        chosen += _random_cells(box, here, rng)
        mines -= here
    return chosen


def _weighted_index(weights: Sequence[int], rng: Random) -> int:
    ticket = int(rng.random() * 2**53) * sum(weights) >> 53
    return bisect_right(list(accumulate(weights)), ticket)


def _random_cells(cells: Sequence[int], count: int, rng: Random) -> list[int]:
    return sorted(cells, key=lambda _: rng.random())[:count]
