"""What is certain in a position whose mine total is not known."""

from contextlib import suppress

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.budget import COUNT_STEPS, FRONTIER_CLUES, Budget, OutOfSteps
from minesweeper_tui.solver.clues import components
from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.knowledge import CONFLICT, Knowledge


def certain_cells(position: Position) -> tuple[list[int], list[int]]:
    """The safe cells and the mines that the numbers alone prove, within the work limit."""
    known, budget = Knowledge.of(position), Budget(COUNT_STEPS)
    covered = known.unknown
    known.settle()
    safe, mines = [], []
    with suppress(OutOfSteps):
        for component in sorted(components(known.clues(FRONTIER_CLUES)), key=len):
            count = ComponentCount(component, budget)
            if not count.counts:
                raise known.impossible(component[0][0], CONFLICT)
            safe += count.safe()
            mines += count.mines()
    known.learn_cells(safe, mines)
    cells = known.bits.cells
    return cells(covered & ~(known.unknown | known.mines)), cells(covered & known.mines)
