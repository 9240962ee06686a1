"""Every certain cell of a position, and the risk of every other."""

from functools import cached_property
from math import nextafter

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.budget import COUNT_STEPS, FRONTIER_CLUES, Budget
from minesweeper_tui.solver.count import (
    SolutionCount,
    count_components,
    decided_cells,
    estimate,
    joining_steps,
)
from minesweeper_tui.solver.knowledge import Clue, Knowledge


def analyze(position: Position, steps: int = COUNT_STEPS) -> "Analysis":
    """The certain cells and the risks of a position. Raises `InputError` if no layout fits it."""
    return settled(Knowledge.of(position), steps)


def settled(known: Knowledge, steps: int = COUNT_STEPS) -> "Analysis":
    """The analysis of what is known, after the quick rules have been applied to it."""
    covered = known.unknown
    known.settle()
    return Analysis(known, covered, steps)


class Analysis:
    """The safe cells, the mines and the risks of one position."""

    def __init__(self, known: Knowledge, covered: int, steps: int = COUNT_STEPS) -> None:
        """Count the layouts that fit `known`, and add the cells that this proves to it."""
        self.known = known
        self.grid = known.grid
        self._covered = covered
        self.solutions: SolutionCount | None = None
        """The exact count, if it was within the work limit. It covers the cells proved here too."""
        self.frontier: dict[int, float] = {}
        self.interior_risk = 0.0
        clues = known.clues(FRONTIER_CLUES)
        budget = Budget(steps)
        self.counted, uncounted = count_components(known, clues, budget)
        self.steps = steps if uncounted else sum(each.steps for each in self.counted)
        self._check_total()
        if uncounted or len(clues) == FRONTIER_CLUES or joining_steps(self.counted) > budget.left:
            self._estimate_risks(uncounted)
        else:
            self._find_exact_risks()

    @property
    def exact(self) -> bool:
        return self.solutions is not None

    @cached_property
    def safe(self) -> list[int]:
        return self.known.bits.cells(self._covered & ~(self.known.unknown | self.known.mines))

    @cached_property
    def mines(self) -> list[int]:
        return self.known.bits.cells(self._covered & self.known.mines)

    def risk(self, cell: int) -> float | None:
        """The chance of a mine: exactly 0 or 1 only if that is proved, and None if revealed."""
        uncertain = self.frontier.get(cell, self.interior_risk)
        return (None, 0.0, 1.0, uncertain)[self._states[cell]]

    @cached_property
    def _states(self) -> bytes:
        """A byte for each cell: 0 for revealed, 1 for safe, 2 for a mine and 3 for unknown."""
        known = self.known
        return known.bits.unpack(self._covered + (self._covered & known.mines) + 2 * known.unknown)

    def _check_total(self) -> None:
        known = self.known
        found = known.mines.bit_count()
        fewest = found + sum(each.fewest for each in self.counted)
        surely_safe = sum(each.cells - each.most for each in self.counted)
        most = found + known.unknown.bit_count() - surely_safe
        if known.total < fewest:
            raise self._wrong_total(f"the numbers need at least {fewest}")
        if known.total > most:
            raise self._wrong_total(f"there is room for at most {most}")

    def _wrong_total(self, why: str) -> InputError:
        return InputError(f"impossible position: the mine count is {self.known.total}, but {why}")

    def _find_exact_risks(self) -> None:
        known = self.known
        interior = known.interior()
        size = interior.bit_count()
        solutions = self.solutions = SolutionCount(self.counted, size, known.mines_left)
        if not (total := solutions.total):
            raise self._wrong_total("no layout that meets the numbers has exactly that many")
        safe, mines = [], []
        for box, mined in solutions.boxes():
            if mined == 0:
                safe += box
            elif mined == total:
                mines += box
            else:
                self.frontier.update(dict.fromkeys(box, _uncertain(mined / total)))
        if safe or mines:
            known.learn_cells(safe, mines)
        if size:
            mined = solutions.interior_mines()
            known.learn(interior if mined == 0 else 0, interior if mined == total * size else 0)
            self.interior_risk = _uncertain(mined / (total * size))

    def _estimate_risks(self, uncounted: list[Clue]) -> None:
        known = self.known
        unknown, left = known.unknown.bit_count(), known.mines_left
        self.frontier, self.interior_risk = estimate(self.counted, uncounted, unknown, left)
        safe, mines = decided_cells(self.counted)
        known.learn_cells(safe, mines)
        for cell in safe + mines:
            del self.frontier[cell]


def _uncertain(risk: float) -> float:
    """The risk, moved off 0 and 1: rounding must not make a near certainty a certainty."""
    return risk if 0 < risk < 1 else nextafter(risk, 0.5)
