"""What is certain in a position whose mine total is not known."""

from typing import NamedTuple

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.budget import COUNT_STEPS, FRONTIER_CLUES, Budget, OutOfSteps
from minesweeper_tui.solver.clues import components
from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.knowledge import CONFLICT, Knowledge


class Certain(NamedTuple):
    """Proved cells. Unless `exact`, the work limit was reached and more may be certain."""

    safe: list[int]
    mines: list[int]
    exact: bool


def certain_cells(position: Position) -> Certain:
    """The safe cells and the mines that the numbers alone prove, within the work limit."""
    known, budget = Knowledge.of(position), Budget(COUNT_STEPS)
    covered = known.unknown
    known.settle()
    safe, mines = [], []
    clues = known.clues(FRONTIER_CLUES)
    exact = len(clues) < FRONTIER_CLUES
    try:
        for component in sorted(components(clues), key=len):
            count = ComponentCount(component, budget)
            if not count.counts:
                raise known.impossible(component[0].at, CONFLICT)
            safe += count.safe()
            mines += count.mines()
    except OutOfSteps:
        exact = False
    known.learn_cells(safe, mines)
    cells = known.bits.cells
    return Certain(
        cells(covered & ~(known.unknown | known.mines)), cells(covered & known.mines), exact
    )
