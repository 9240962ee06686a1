"""Drawing a layout, uniformly among all that fit a position."""

from collections.abc import Sequence
from math import comb
from random import Random

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis, settled
from minesweeper_tui.solver.count.component import Census
from minesweeper_tui.solver.knowledge import Knowledge

_RADII = (2, 4, 6, 9)


def sparing(position: Position, layout: Layout, cells: Sequence[int], rng: Random) -> Layout | None:
    """A layout that fits the position, as this one does, and leaves some cells safe.

    It is uniform among all such. If the position is too large to count, only the mines near
    those cells and those that touch no clue are laid again.
    """
    for radius in (None, *_RADII):
        known = Knowledge.of(position)
        lanes, spared = known.lanes, known.lanes.of(cells)
        if known.mines & spared:
            return None
        if radius:
            free = spared
            for _ in range(radius):
                free = lanes.near(free) & lanes.board
            kept = known.unknown & ~(free | known.interior())
            known.learn(kept, kept & lanes.pack(layout.mask))
        known.learn(spared)
        try:
            if found := _sample(settled(known), rng):
                return found
        except InputError:
            if radius is None:
                break
    return None


def _sample(analysis: Analysis, rng: Random) -> Layout | None:
    """None if the position was too large to count."""
    tally, known = analysis.tally, analysis.known
    if tally is None:
        return None
    mines = set(known.lanes.cells(known.mines))
    totals = zip(tally.prefixes[-1], tally.interior_ways, strict=True)
    extra = _choose([count * ways for count, ways in totals], rng)
    # An interior that was proved to be all mines, or all safe, is no longer listed.
    if interior := known.lanes.cells(known.interior()):
        mines.update(_some(interior, tally.spare - extra, rng))
    for census, before in zip(tally.censuses[::-1], tally.prefixes[-2::-1], strict=True):
        weights = [
            count * before[extra - k] if 0 <= extra - k < len(before) else 0
            for k, count in enumerate(census.counts)
        ]
        here = _choose(weights, rng)
        mines.update(_walk_back(census, census.fewest + here, rng))
        extra -= here
    return Layout.from_cells(analysis.grid, mines)


def _walk_back(census: Census, mines: int, rng: Random) -> list[int]:
    """One of a component's layouts with so many mines, chosen from its last box to its first."""
    chosen = []
    (state,) = census.layers[-1]
    for index, box in reversed(list(enumerate(census.boxes))):
        edges = [edge for edge in census.edges[index] if edge[2] == state]
        weights = [
            census.ways_to(index, before, mines - here) * comb(len(box), here)
            for before, here, _ in edges
        ]
        state, here, _ = edges[_choose(weights, rng)]
        chosen += _some(box, here, rng)
        mines -= here
    return chosen


def _choose(weights: Sequence[int], rng: Random) -> int:
    ticket = int(rng.random() * 2**53) * sum(weights) >> 53
    for index, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return index
    raise AssertionError("every weight is zero")


def _some(cells: Sequence[int], count: int, rng: Random) -> list[int]:
    return sorted(cells, key=lambda _: rng.random())[:count]
