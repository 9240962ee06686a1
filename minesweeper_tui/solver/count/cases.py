"""The layouts of one component, sorted by their number of mines: the sum behind a cell's risk."""

from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.count.frontier import SolutionCount, convolve, dot


class Case(NamedTuple):
    """The `ways` to lay so many `mines` in a component. In `mined` of them the cell is one."""

    mines: int
    ways: int
    mined: int
    weight: Fraction
    """How likely each of them is, where a way of the least likely case has 1."""


def cases(solutions: SolutionCount, component: ComponentCount, cell: int) -> list[Case]:
    """The cases that the mine counter allows, for a cell of the component."""
    others = (each.counts for each in solutions.components if each is not component)
    rest = reduce(convolve, others, [1])
    weights = {
        extra: weight
        for extra, ways in enumerate(component.counts)
        if ways and (weight := dot(rest, solutions.interior_ways[extra:]))
    }
    mined, least = component.counts_given([cell], []), min(weights.values())
    return [
        Case(component.fewest + k, component.counts[k], mined[k], Fraction(weight, least))
        for k, weight in weights.items()
    ]
