"""The fewest clues that decide a cell."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import combinations, islice
from operator import and_, or_
from typing import NamedTuple

from minesweeper_tui.solver.budget import (
    COUNTER_SUBSETS,
    PACKING_CLUES,
    PROOF_STEPS,
    Budget,
    OutOfSteps,
)
from minesweeper_tui.solver.clues import Clue, Component, cells_of, clues_by_cell, components
from minesweeper_tui.solver.count.component import ComponentCount, decided_cells
from minesweeper_tui.solver.count.frontier import SolutionCount

Goals = Mapping[int, bool]
"""Cells, each true for a mine and false if it is safe."""


class Proof(NamedTuple):
    """Clues, and the goals that they decide."""

    clues: Component
    decided: Goals


def smallest_sets(clues: Sequence[Clue], wanted: Collection[int], budget: Budget) -> list[Proof]:
    """All the smallest sets of clues that decide one of these cells. Raises `OutOfSteps`.

    Connected sets grow a clue at a time from those that touch a wanted cell. Each keeps all its
    layouts, as integers with a bit for each cell. Sets of two are tried whatever the budget.
    """
    # Of clues that say the same, the first is kept.
    clues = list({(clue.need, clue.cells): clue for clue in reversed(clues)}.values())
    touching = clues_by_cell(clues)
    bit = {cell: 1 << place for place, cell in enumerate(touching)}
    goal = sum(bit.get(cell, 0) for cell in wanted)

    @cache
    def fills(clue: Clue) -> tuple[int, list[int], set[Clue]]:
        """A clue's cells as bits, the ways to lay its mines in them, and the clues it meets."""
        bits = [bit[cell] for cell in clue.cells]
        near = {other for cell in clue.cells for other in touching[cell]}
        return sum(bits), list(map(sum, combinations(bits, clue.need))), near

    roots = {clue for cell in wanted for clue in touching.get(cell, ())}
    level = {frozenset([clue]): fills(clue) for clue in roots}
    while level:
        found = []
        for members, (cells, layouts, _) in level.items():
            mines = reduce(and_, layouts)
            if decided := goal & (mines | cells & ~reduce(or_, layouts)):
                own = sorted(cells_of(members))
                goals = {cell: bool(bit[cell] & mines) for cell in own if bit[cell] & decided}
                found.append(Proof(tuple(sorted(members)), goals))
        if found:
            return sorted(found, key=lambda proof: proof.clues)
        grown = {}
        for members, (cells, layouts, near) in level.items():
            for clue in near - members:
                if (larger := members | {clue}) not in grown:
                    more, ways, beyond = fills(clue)
                    both = _joined(layouts, ways, cells & more)
                    grown[larger] = cells | more, both, near | beyond
                    budget.spend(20 + len(both) if len(larger) > 2 else 0)
        level = grown
    return []


def _joined(layouts: list[int], ways: list[int], shared: int) -> list[int]:
    agreeing: dict[int, list[int]] = {}
    for way in ways:
        agreeing.setdefault(way & shared, []).append(way)
    return [layout | way for layout in layouts for way in agreeing.get(layout & shared, ())]


def shrunk(
    clues: Sequence[Clue], wanted: Sequence[int], counter: Clue | None = None
) -> Proof | None:
    """Clues that decide a wanted cell, from which none can be dropped; None if all are too few."""
    budget, sought = Budget(PROOF_STEPS), set(wanted)

    @cache
    def count(component: Component) -> ComponentCount:
        return ComponentCount(component, budget)

    def decides(some: Sequence[Clue]) -> dict[int, bool]:
        parts = components(some)
        if counter is None:
            parts = [part for part in parts if not sought.isdisjoint(cells_of(part))]
        decided = _decided(list(map(count, parts)), counter)
        return {cell: decided[cell] for cell in wanted if cell in decided}

    kept, goals = list(clues), dict[int, bool]()
    with suppress(OutOfSteps):
        if not (goals := decides(kept)):
            return None
        first = next(iter(goals))
        own = (list(part) for part in components(clues) if first in cells_of(part))
        start = _disjoint_clues(clues) if counter else next(own)
        if found := decides(start):
            kept, goals = start, found
        # The farthest go first.
        for clue in sorted(kept, key=lambda clue: -abs(clue.at - wanted[0])):
            if found := decides(fewer := [other for other in kept if other != clue]):
                kept, goals = fewer, found
        # The counter links all clues, so with it a smaller set need not be connected.
        smaller = (subset for size in range(len(kept)) for subset in combinations(clues, size))
        for subset in islice(smaller, COUNTER_SUBSETS if counter else 0):
            if found := decides(subset):
                return Proof(subset, found)
    return Proof(tuple(kept), goals) if goals else None


def _decided(counts: list[ComponentCount], counter: Clue | None) -> dict[int, bool]:
    """The cells that these counts decide, with the mine counter if it is given."""
    if counter is None:
        safe, mines = decided_cells(counts)
        return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
    touched = {cell for count in counts for box in count.boxes for cell in box}
    interior = [cell for cell in counter.cells if cell not in touched]
    solutions = SolutionCount(counts, len(interior), counter.need)
    total = solutions.total
    boxes = solutions.boxes()
    if interior and (mined := solutions.interior_mines()) in (0, total * len(interior)):
        boxes.append((interior, total if mined else 0))
    return {cell: mined == total for box, mined in boxes if mined in (0, total) for cell in box}


def _disjoint_clues(clues: Sequence[Clue]) -> list[Clue]:
    """Clues that share no cell and need many mines: their sum is a bound that anyone can check."""
    return [clue for group in components(clues) for clue in _most_mines(group[:PACKING_CLUES])]


def _most_mines(clues: Sequence[Clue]) -> Component:
    """Of these clues, those that share no cell and together need the most mines."""
    if not clues:
        return ()
    first, *rest = clues
    apart = [clue for clue in rest if set(clue.cells).isdisjoint(first.cells)]
    choices = [(first, *_most_mines(apart))]
    if len(apart) < len(rest):
        choices.append(_most_mines(rest))
    return max(choices, key=lambda group: (sum(clue.need for clue in group), -len(group)))
