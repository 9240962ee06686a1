"""Noticing a needless guess before it is played."""

from collections.abc import Collection

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.guess.odds import fifty_fifty_of


def is_needless(position: Position, cells: Collection[int], *, fair: bool = False) -> bool:
    """Whether revealing these cells is a guess that could wait, as some cell is sure to be safe."""
    analysis = analyze(position)
    if not analysis.safe or set(analysis.safe).issuperset(cells):
        return False
    return not unavoidable(analysis, cells, fair=fair)


def unavoidable(analysis: Analysis, cells: Collection[int], *, fair: bool) -> list[int]:
    """The cells of a true 50/50, if that is the only risk in revealing these.

    Waiting gains nothing, except on a fair deal, which spares a guess once no cell is safe.
    """
    unsure = set(cells).difference(analysis.safe)
    if len(unsure) != 1 or (fair and analysis.safe):
        return []
    return fifty_fifty_of(analysis, unsure.pop())
