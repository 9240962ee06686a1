"""Joining the components under the mine counter, in exact integers."""

from collections.abc import Iterator, Sequence
from math import prod
from operator import mul

from minesweeper_tui.solver.count.component import Box, ComponentCount


class SolutionCount:
    """The layouts of the whole board, as *weights*: counts divided by one common factor."""

    def __init__(self, components: Sequence[ComponentCount], interior: int, mines: int) -> None:
        self.components = components
        self.interior = interior
        self.mines = mines
        self.spare = mines - sum(component.fewest for component in components)
        """The mines that are left when every component holds its fewest."""
        self.prefixes = [[1]]
        """`prefixes[i][k]`: layouts of the first i components with k mines above their fewest."""
        for component in components:
            self.prefixes.append(convolve(self.prefixes[-1], component.counts))
        self.interior_ways = binomials(interior, self.spare, len(self.prefixes[-1]))
        self.total = dot(self.prefixes[-1], self.interior_ways)

    def backwards(self) -> Iterator[tuple[ComponentCount, list[int]]]:
        """Each component from the last, with the joined counts of those before it."""
        return zip(self.components[::-1], self.prefixes[-2::-1], strict=True)

    def boxes(self) -> list[tuple[Box, int]]:
        """Each box, with the weight of the layouts in which a given cell of it is a mine."""
        result: list[tuple[Box, int]] = []
        ahead = self.interior_ways
        for component, before in self.backwards():
            counts = component.counts
            # One of this component's layouts has such a weight, by its number of mines.
            weights = [dot(before, ahead[k:]) for k in range(len(counts))]
            mined = [dot(each, weights) for each in component.mined]
            result[:0] = zip(component.boxes, mined, strict=True)
            ahead = [dot(counts, ahead[k : k + len(counts)]) for k in range(len(before))]
        return result

    def interior_mines(self) -> int:
        """The number of interior mines, summed over all layouts by weight."""
        weights = map(mul, self.prefixes[-1], self.interior_ways)
        return sum(weight * (self.spare - k) for k, weight in enumerate(weights))


def joining_steps(components: Sequence[ComponentCount]) -> int:
    """Roughly the steps that joining takes: its integers grow with the range of mine counts."""
    spread = sum(component.most - component.fewest for component in components)
    return len(components) * spread * (1 + spread // 100)


def dot(one: Sequence[int], other: Sequence[int]) -> int:
    return sum(map(mul, one, other))


def convolve(one: Sequence[int], other: Sequence[int]) -> list[int]:
    """Join two lists of counts by number of mines into the counts of both parts together."""
    result = [0] * (len(one) + len(other) - 1) if one and other else []
    for shift, factor in enumerate(other):
        for at, value in enumerate(one, shift):
            result[at] += value * factor
    return result


def binomials(cells: int, mines: int, length: int) -> list[int]:
    """Integers in proportion to C(cells, mines - k) for k below `length`.

    The binomials themselves have up to a million bits; their ratios are small.
    """
    low, high = max(0, mines - length + 1), min(cells, mines)
    result = [0] * length
    value = prod(range(low + 1, high + 1))
    for count in range(low, high + 1):
        result[mines - count] = value
        value = value * (cells - count) // (count + 1)
    return result
