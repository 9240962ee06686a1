"""What can be proved of a position from outside, which may lack its mine total."""

from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.any_total import Certain, certain_cells


def provable(position: Position) -> Analysis | Certain:
    """The certain cells, with odds if the total is known. Raises `InputError` if impossible."""
    return certain_cells(position) if position.mines == NO_TOTAL else analyze(position)
