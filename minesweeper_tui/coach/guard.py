"""Noticing a needless guess before it is played."""

from collections.abc import Collection

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import analyze


def is_needless(position: Position, cells: Collection[int]) -> bool:
    """Whether revealing these cells is a guess, while some cell is sure to be safe."""
    safe = analyze(position).safe
    return bool(safe) and not set(safe).issuperset(cells)
