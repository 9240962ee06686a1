"""Every certain cell of a position, and the risk of every other."""

from functools import cached_property
from math import nextafter

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.clues import Clue, components
from minesweeper_tui.solver.count import frontier as tallies
from minesweeper_tui.solver.count.component import Census, OutOfSteps, census
from minesweeper_tui.solver.count.estimate import estimate
from minesweeper_tui.solver.count.frontier import Tally
from minesweeper_tui.solver.knowledge import Knowledge

STEPS = 600_000
"""The work limit: about a second. Counting steps, not seconds, makes every answer repeatable."""

_MAX_CLUES = 15_000
_LANE_STEPS = 12_000_000
_CONFLICT = "cannot be met together with the clues around it"


def analyze(position: Position, steps: int = STEPS) -> "Analysis":
    """Raises `InputError` if no layout fits the position."""
    return settled(Knowledge.of(position), steps)


def settled(known: Knowledge, steps: int = STEPS) -> "Analysis":
    known.check("does not fit the cells around it")
    covered = known.unknown
    known.deduce(rounds=_LANE_STEPS // known.grid.size)
    known.check(_CONFLICT)
    return Analysis(known, covered, steps)


class Analysis:
    def __init__(self, known: Knowledge, covered: int, steps: int = STEPS) -> None:
        """Count the layouts that fit `known`, and add the cells that this proves to it."""
        self.known = known
        self.grid = known.grid
        self._covered = covered
        self.counted: list[Census] = []
        self.tally: Tally | None = None
        """The exact count, if it was within the work limit. It covers the cells proved here too."""
        self.frontier: dict[int, float] = {}
        self.interior_risk = 0.0
        clues = known.clues(_MAX_CLUES)
        uncounted, left = self._count(clues, steps)
        self.steps = steps - left
        if uncounted or len(clues) == _MAX_CLUES or tallies.cost(self.counted) > left:
            self._estimate(uncounted)
        else:
            self._weigh()

    @property
    def exact(self) -> bool:
        return self.tally is not None

    @cached_property
    def safe(self) -> list[int]:
        known = self.known
        return known.lanes.cells(self._covered & ~(known.unknown | known.mines))

    @cached_property
    def mines(self) -> list[int]:
        return self.known.lanes.cells(self._covered & self.known.mines)

    def risk(self, cell: int) -> float | None:
        """The chance of a mine: exactly 0 or 1 only if that is proved, and None if revealed."""
        state = self._states[cell]
        if state == 3:
            return self.frontier.get(cell, self.interior_risk)
        return (None, 0.0, 1.0)[state]

    @cached_property
    def _states(self) -> bytes:
        """0 for revealed, 1 for safe, 2 for a mine and 3 for unknown."""
        known = self.known
        return known.lanes.unpack(self._covered + (self._covered & known.mines) + 2 * known.unknown)

    def _count(self, clues: list[Clue], steps: int) -> tuple[list[Clue], int]:
        """Count the small components first. Returns the clues and the steps that are left."""
        uncounted: list[Clue] = []
        for component in sorted(components(clues), key=len):
            try:
                found = census(component, steps)
            except OutOfSteps:
                uncounted += component
                steps = 0
                continue
            if not found.counts:
                raise self.known.impossible(component[0][0], _CONFLICT)
            self.counted.append(found)
            steps -= found.steps
        return uncounted, steps

    def _weigh(self) -> None:
        known = self.known
        interior = known.interior()
        size = interior.bit_count()
        tally = self.tally = Tally(self.counted, size, known.mines_left)
        total = tally.total
        if not total:
            fewest = known.total - tally.spare
            raise _wrong_total(known.total, fewest, fewest + len(tally.prefixes[-1]) - 1 + size)
        safe, mines = [], []
        for box, mined in tally.boxes():
            if mined == 0:
                safe += box
            elif mined == total:
                mines += box
            else:
                self.frontier.update(dict.fromkeys(box, _uncertain(mined / total)))
        if safe or mines:
            known.learn_cells(safe, mines)
        if size:
            mined = tally.interior_mines()
            known.learn(interior * (mined == 0), interior * (mined == total * size))
            self.interior_risk = _uncertain(mined / (total * size))

    def _estimate(self, uncounted: list[Clue]) -> None:
        known = self.known
        unknown, left = known.unknown.bit_count(), known.mines_left
        found = known.total - left
        fewest = found + sum(each.fewest for each in self.counted)
        most = fewest + unknown + sum(len(each.counts) - 1 - each.cells for each in self.counted)
        if not fewest <= known.total <= most:
            raise _wrong_total(known.total, fewest, most)
        self.frontier, self.interior_risk = estimate(self.counted, uncounted, unknown, left)
        certain = [each.certain() for each in self.counted]
        safe = [cell for cells, _ in certain for cell in cells]
        mines = [cell for _, cells in certain for cell in cells]
        known.learn_cells(safe, mines)
        for cell in safe + mines:
            del self.frontier[cell]


def _uncertain(risk: float) -> float:
    """Rounding must not turn a near certainty into a certainty."""
    return risk if 0 < risk < 1 else nextafter(risk, 0.5)


def _wrong_total(total: int, fewest: int, most: int) -> InputError:
    if total < fewest:
        why = f"the clues need at least {fewest}"
    elif total > most:
        why = f"there is room for at most {most}"
    else:
        why = "no layout that meets the clues has exactly that many"
    return InputError(f"impossible position: the mine count is {total}, but {why}")
