"""The eight ways to turn and mirror a board."""

from collections.abc import Sequence

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import Position

WAYS = range(8)
"""Bit 0 mirrors left and right, bit 1 up and down, and bit 2 swaps rows and columns."""


def turned_rows(rows: Sequence[str], way: int) -> list[str]:
    rows = [row[::-1] if way & 1 else row for row in (rows[::-1] if way & 2 else rows)]
    return ["".join(column) for column in zip(*rows, strict=True)] if way & 4 else rows


def turned_cell(grid: Grid, cell: int, way: int) -> int:
    x, y = grid.xy(cell)
    x, y = grid.width + 1 - x if way & 1 else x, grid.height + 1 - y if way & 2 else y
    return grid.cell(y, x) if way & 4 else grid.cell(x, y)


def turned(position: Position, cell: int, way: int) -> tuple[Position, int]:
    """Turn a position and one of its cells. Only a square goes on its side, so that it fits."""
    grid = position.grid
    way &= 7 if grid.width == grid.height else 3
    rows = turned_rows(position.rows(), way)
    return Position.from_text("\n".join(rows), position.mines), turned_cell(grid, cell, way)
