"""Writing out every layout, where few are left."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.count.frontier import SolutionCount

LayoutTable = tuple[int, dict[int, int]]
"""How many layouts there are; and for each cell, a bit for each layout that has a mine there."""


def few_layouts(solutions: SolutionCount, limit: int) -> bool:
    """Whether there are at most so many layouts. `solutions.total` is scaled, and cannot say."""
    total = 0
    for extra, count in enumerate(solutions.prefixes[-1]):
        if count and solutions.interior_ways[extra]:
            rarer = min(solutions.spare - extra, solutions.interior - solutions.spare + extra)
            if rarer > limit.bit_length():
                return False
            total += count * comb(solutions.interior, rarer)
    return total <= limit


def list_layouts(solutions: SolutionCount, interior: Sequence[int]) -> LayoutTable:
    """The table of every layout of the frontier and the interior."""
    cells = [cell for each in solutions.components for box in each.boxes for cell in box]
    cells += interior
    bits = {cell: 1 << at for at, cell in enumerate(reversed(cells))}

    def joined(parts: int, extra: int) -> list[int]:
        """The layouts of the first components, with so many mines above their fewest."""
        if not parts:
            return [0]
        component, before = solutions.components[parts - 1], solutions.prefixes[parts - 1]
        return [
            earlier | layout
            for here, count in enumerate(component.counts)
            if count and 0 <= extra - here < len(before) and before[extra - here]
            for layout in _component_layouts(component, component.fewest + here, bits)
            for earlier in joined(parts - 1, extra - here)
        ]

    layouts = [
        frontier | inside
        for extra, count in enumerate(solutions.prefixes[-1])
        if count and solutions.interior_ways[extra]
        for inside in _ways_to_lay(interior, solutions.spare - extra, bits)
        for frontier in joined(len(solutions.components), extra)
    ]
    # As text, the table turns from rows into columns with one slice for each.
    width = len(cells)
    table = "".join([bin(layout | 1 << width)[3:] for layout in layouts])
    return len(layouts), {cell: int(table[at::width], 2) for at, cell in enumerate(cells)}


def _component_layouts(component: ComponentCount, total: int, bits: dict[int, int]) -> list[int]:
    """A component's layouts with `total` mines, built from its last box to its first."""
    (last,) = component.layers[-1]
    endings = {(last, total): [0]}
    for index in reversed(range(len(component.boxes))):
        longer: dict[tuple[int, int], list[int]] = {}
        for (state, left), layouts in endings.items():
            for before, mines, after in component.edges[index]:
                if after == state and component.ways_to(index, before, left - mines):
                    fills = _ways_to_lay(component.boxes[index], mines, bits)
                    grown = [layout | fill for fill in fills for layout in layouts]
                    longer.setdefault((before, left - mines), []).extend(grown)
        endings = longer
    return [layout for layouts in endings.values() for layout in layouts]


def _ways_to_lay(cells: Sequence[int], mines: int, bits: dict[int, int]) -> list[int]:
    return list(map(sum, combinations([bits[cell] for cell in cells], mines)))
