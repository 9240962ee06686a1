"""A position with no safe cell, in the form that the ways of guessing share."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property
from math import perm

from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.budget import Budget
from minesweeper_tui.solver.count.frontier import SolutionCount, convolve, dot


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
        parts = list(enumerate(solutions.components))
        self.component_of = {cell: at for at, part in parts for box in part.boxes for cell in box}
        """For each frontier cell, the index of its component."""
        self.clue_cells = [clue.cells for _, part in parts for clue in part.clues]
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
        clues = set(self.clue_cells)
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
