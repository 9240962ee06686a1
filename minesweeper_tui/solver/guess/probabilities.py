"""A position with no safe cell, in the form that the ways of guessing share."""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import perm

from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.count.component import OutOfSteps
from minesweeper_tui.solver.count.frontier import Tally, convolve, dot


class Stall:
    def __init__(self, analysis: Analysis, tally: Tally, steps: int) -> None:
        self.known = analysis.known
        self.grid = analysis.grid
        self.tally = tally
        self.frontier = analysis.frontier
        self.interior_risk = analysis.interior_risk
        self.unknown = self.known.lanes.unpack(self.known.unknown)
        self.shown = self.known.lanes.unpack(self.known.shown)
        self.component = {
            cell: index
            for index, census in enumerate(tally.censuses)
            for box in census.boxes
            for cell in box
        }
        """For each frontier cell, the place of its census in the tally."""
        self.steps_left = steps
        self._rests: dict[frozenset[int], list[int]] = {}

    @classmethod
    def of(cls, analysis: Analysis, steps: int) -> "Stall | None":
        """None if the position is too large to count."""
        known = analysis.known
        if analysis.tally and analysis.tally.mines != known.mines_left:
            # Counted again without the proved mines, it is the same however they were found.
            analysis = Analysis(known, known.unknown)
        return cls(analysis, analysis.tally, steps) if analysis.tally else None

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def risk(self, cell: int) -> float:
        return self.frontier.get(cell, self.interior_risk)

    def neighbours(self, cell: int) -> list[int]:
        """Those that are unknown."""
        unknown = self.unknown
        return [cell + step for step in self.grid.offsets if unknown[cell + step]]

    def touched(self, cells: Collection[int]) -> frozenset[int]:
        return frozenset([self.component[cell] for cell in cells if cell in self.component])

    @cached_property
    def dead(self) -> set[int]:
        """Frontier cells that can show only one number: they touch nothing but one clue's cells."""
        found = set()
        for cell, index in self.component.items():
            block = sorted([cell, *self.neighbours(cell)])
            if len(block) == 1 or tuple(block) in self._clue_cells[index]:
                found.add(cell)
        return found

    @cached_property
    def _clue_cells(self) -> list[set[tuple[int, ...]]]:
        return [{cells for _, _, cells in census.clues} for census in self.tally.censuses]

    def chance(self, mines: Sequence[int], safe: Sequence[int]) -> float:
        """The chance that all these unknown cells are mines, and all those are safe."""
        tally, touched = self.tally, self.touched([*mines, *safe])
        counts = self._rest(touched)
        for index in touched:
            self.spend(tally.censuses[index].steps)
            counts = convolve(counts, tally.censuses[index].counts_given(mines, safe))
        self.spend(len(counts) * (1 + len(counts) // 10))
        hit, missed = (sum(c not in self.component for c in cells) for cells in (mines, safe))
        inside = range(tally.spare, tally.spare - len(counts), -1)
        weights = [
            ways and ways * perm(laid, hit) * perm(tally.interior - laid, missed)
            for laid, ways in zip(inside, tally.interior_ways, strict=True)
        ]
        return dot(counts, weights) / (tally.total * perm(tally.interior, hit + missed))

    def _rest(self, touched: frozenset[int]) -> list[int]:
        """The layouts of all the other components, by number of mines."""
        if touched not in self._rests:
            counts = [1]
            for index, census in enumerate(self.tally.censuses):
                if index not in touched:
                    counts = convolve(counts, census.counts)
                    self.spend(len(counts) * (1 + len(counts) // 10))
            self._rests[touched] = counts
        return self._rests[touched]
