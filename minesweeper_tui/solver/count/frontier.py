"""Joining the components under the mine counter, in exact integers."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import mul

from minesweeper_tui.solver.count.component import Box, Census


class Tally:
    """Weights are numbers of whole layouts, all divided by one common factor."""

    def __init__(self, censuses: Sequence[Census], interior: int, mines: int) -> None:
        self.censuses = censuses
        self.interior = interior
        self.mines = mines
        self.spare = mines - sum(census.fewest for census in censuses)
        """The mines that are left when every component holds its fewest."""
        self.prefixes = [[1]]
        """`prefixes[i][k]`: layouts of the first i components with k mines above their fewest."""
        for census in censuses:
            self.prefixes.append(convolve(self.prefixes[-1], census.counts))
        self.interior_ways = binomials(interior, self.spare, len(self.prefixes[-1]))
        self.total = dot(self.prefixes[-1], self.interior_ways)

    @cached_property
    def weights(self) -> list[list[int]]:
        """For each component, the weight of one of its layouts, by number of mines."""
        result, ahead = [], self.interior_ways
        for census, before in zip(self.censuses[::-1], self.prefixes[-2::-1], strict=True):
            result.append([dot(before, ahead[k:]) for k in range(len(census.counts))])
            ahead = [
                dot(census.counts, ahead[k : k + len(census.counts)]) for k in range(len(before))
            ]
        return result[::-1]

    def boxes(self) -> Iterator[tuple[Box, int]]:
        """Each box, with the weight of the layouts in which a given cell of it is a mine."""
        for census, weights in zip(self.censuses, self.weights, strict=True):
            for box, mined in zip(census.boxes, census.mined, strict=True):
                yield box, dot(mined, weights)

    def interior_mines(self) -> int:
        """The number of interior mines, summed over all layouts by weight."""
        weights = map(mul, self.prefixes[-1], self.interior_ways)
        return sum(weight * (self.spare - k) for k, weight in enumerate(weights))


def cost(censuses: Sequence[Census]) -> int:
    """Roughly the steps that a tally takes: its integers grow with the range of mine counts."""
    spread = sum(len(census.counts) - 1 for census in censuses)
    return len(censuses) * spread * (1 + spread // 100)


def dot(one: Sequence[int], other: Sequence[int]) -> int:
    total: int = sum(map(mul, one, other))
    return total


def convolve(one: Sequence[int], other: Sequence[int]) -> list[int]:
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
    value = 1
    for count in range(low + 1, high + 1):
        value *= count
    for count in range(low, high + 1):
        result[mines - count] = value
        value = value * (cells - count) // (count + 1)
    return result
