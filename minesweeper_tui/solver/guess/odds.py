"""A position with no safe cell, as the ways of guessing share it, and its 50/50s."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from math import perm

from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.budget import Budget
from minesweeper_tui.solver.count import SolutionCount, convolve, dot
from minesweeper_tui.solver.knowledge import Knowledge, components

_MOST_MISSING = 2
"""A shape is weighed only if at most so many more mines would wall it in."""

Shape = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""The mines one way round, the mines the other way round, and the cells that could tell."""


class Probabilities:
    """The exact chances of single cells, and of patterns of mines."""

    def __init__(self, analysis: Analysis, solutions: SolutionCount, budget: Budget) -> None:
        self.known = analysis.known
        self.grid = analysis.grid
        self.solutions = solutions
        self.frontier = analysis.frontier
        self.interior_risk = analysis.interior_risk
        self.unknown = self.known.bits.unpack(self.known.unknown)
        self.shown = self.known.bits.unpack(self.known.shown)
        parts = enumerate(solutions.components)
        self.component_of = {cell: at for at, part in parts for box in part.boxes for cell in box}
        """For each frontier cell, the index of its component."""
        self.budget = budget
        # Patterns share these counts, so each is paid for once from the budget.
        self._rest = cache(self._count_all_but)

    @classmethod
    def of(cls, analysis: Analysis, budget: Budget) -> "Probabilities | None":
        """The chances of an analyzed position; None if it is too large to count."""
        known = analysis.known
        if analysis.solutions and analysis.solutions.mines != known.mines_left:
            # Counted again without the proved mines, it is the same however they were found.
            analysis = Analysis(known, known.unknown)
        return cls(analysis, analysis.solutions, budget) if analysis.solutions else None

    def risk(self, cell: int) -> float:
        return self.frontier.get(cell, self.interior_risk)

    def neighbours(self, cell: int) -> list[int]:
        """The unknown cells around a cell."""
        return [cell + step for step in self.grid.offsets if self.unknown[cell + step]]

    def touched(self, cells: Collection[int]) -> frozenset[int]:
        """The indexes of the components that hold any of these cells."""
        return frozenset([self.component_of[cell] for cell in cells if cell in self.component_of])

    @cached_property
    def dead(self) -> set[int]:
        """Frontier cells that can show only one number: they touch nothing but one clue's cells."""
        clues = {clue.cells for part in self.solutions.components for clue in part.clues}
        blocks = {cell: tuple(sorted([cell, *self.neighbours(cell)])) for cell in self.component_of}
        return {cell for cell, block in blocks.items() if len(block) == 1 or block in clues}

    def chance(self, mines: Sequence[int], safe: Sequence[int]) -> float:
        """The chance that all these unknown cells are mines, and all those are safe."""
        solutions, touched = self.solutions, self.touched([*mines, *safe])
        counts = self._rest(touched)
        for index in touched:
            self.budget.spend(solutions.components[index].steps)
            counts = convolve(counts, solutions.components[index].counts_given(mines, safe))
        self.budget.spend(len(counts) * (1 + len(counts) // 10))
        hit, missed = (sum(c not in self.component_of for c in cells) for cells in (mines, safe))
        inside = range(solutions.spare, solutions.spare - len(counts), -1)
        weights = [
            ways and ways * perm(laid, hit) * perm(solutions.interior - laid, missed)
            for laid, ways in zip(inside, solutions.interior_ways, strict=True)
        ]
        return dot(counts, weights) / (solutions.total * perm(solutions.interior, hit + missed))

    def _count_all_but(self, touched: frozenset[int]) -> list[int]:
        """The layouts of all the other components, by number of mines."""
        counts = [1]
        for index, component in enumerate(self.solutions.components):
            if index not in touched:
                counts = convolve(counts, component.counts)
                self.budget.spend(len(counts) * (1 + len(counts) // 10))
        return counts


def unresolvable(odds: Probabilities) -> list[int]:
    """The cells of every certain 50/50."""
    return sorted(cell for chain in _chains(odds.known) for cell in chain)


def fifty_fifty_of(analysis: Analysis, cell: int) -> list[int]:
    """The cells of the certain 50/50 that a cell is in, if any. Other cells may be safe."""
    if not analysis.exact or analysis.risk(cell) != 0.5:
        return []
    return next((chain for chain in _chains(analysis.known) if cell in chain), [])


def _chains(known: Knowledge) -> Iterator[list[int]]:
    """Each certain 50/50: a pair, a block or a longer chain.

    Clues that need one mine in two cells link a chain, so that its cells alternate.
    """
    tellers = known.bits.unpack(known.bits.board ^ known.mines)
    for links in components(clue for clue in known.clues() if len(clue.cells) == 2):
        sides = {links[0].cells[0]: 1}
        for link in links:
            reached, other = link.cells if link.cells[0] in sides else link.cells[::-1]
            sides[other] = -sides[reached]
        if _sides_look_alike(sides, known.grid.offsets, tellers):
            yield sorted(sides)


def _sides_look_alike(sides: dict[int, int], offsets: Sequence[int], tellers: bytes) -> bool:
    """Do the counter, and every cell that could show a number, see both sides alike?"""
    if sum(sides.values()):
        return False
    seen = Counter[int]()
    for cell, side in sides.items():
        for step in offsets:
            seen[cell + step] += side
    return not any(
        difference and cell not in sides and tellers[cell] for cell, difference in seen.items()
    )


def _shapes(odds: Probabilities, cells: Collection[int]) -> Iterator[Shape]:
    """The pairs and 2x2 blocks of unknown cells that include any of these."""
    unknown, down = odds.unknown, odds.grid.stride
    for along, side in ((1, down), (down, 1)):
        for first in sorted({cell - back for cell in cells for back in (0, along)}):
            if unknown[first] and unknown[first + along]:
                one, other = first - along, first + 2 * along
                tellers = (one - side, one, one + side, other - side, other, other + side)
                yield (first,), (first + along,), tellers
    for first in sorted({cell - back for cell in cells for back in (0, 1, down, down + 1)}):
        below = first + down
        if unknown[first] and unknown[first + 1] and unknown[below] and unknown[below + 1]:
            corners = (first - down - 1, first - down + 2, below + down - 1, below + down + 2)
            yield (first, below + 1), (first + 1, below), corners


def influence(odds: Probabilities, cells: Collection[int]) -> defaultdict[int, float]:
    """Each cell's risk that costs nothing, because a 50/50 would lose those games anyway.

    It counts the 50/50s that the cell could join, or wall in as a mine. For a *pseudo 50/50* that
    is all of its risk.
    """
    shares = defaultdict[int, float](float)
    for one, other, tellers in _shapes(odds, cells):
        missing = [cell for cell in tellers if odds.unknown[cell]]
        if len(missing) > _MOST_MISSING or any(odds.shown[cell] for cell in tellers):
            continue
        # Half the layouts with this 50/50 are lost, whatever is played.
        half = odds.chance([*one, *missing], other)
        for cell in (*one, *other, *missing):
            shares[cell] += half
    return shares
