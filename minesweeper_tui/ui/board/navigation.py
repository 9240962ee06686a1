"""Where the cursor keys lead."""

from minesweeper_tui.engine.grid import MAX_SIDE, Grid
from minesweeper_tui.engine.position import UNFLAGGED, Position
from minesweeper_tui.play.clicks import unfinished_numbers
from minesweeper_tui.ui.keys import EDGES, JUMPS, STEPS, Command

REPEATABLE = (*STEPS, *JUMPS, Command.NEXT, Command.PREVIOUS)

_MOST_JUMPS = 99


def destination(
    position: Position, cursor: int, command: Command, count: int, *, wrap: bool
) -> int | None:
    """The cursor after a command, so many times over; None if that is not about the cursor."""
    grid = position.grid
    if command in STEPS:
        (x, y), (dx, dy) = grid.xy(cursor), (count * step for step in STEPS[command])
        if wrap:
            return grid.cell((x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1)
        return _step(grid, cursor, dx, dy)
    if command in EDGES:
        dx, dy = EDGES[command]
        return _step(grid, cursor, dx * MAX_SIDE, dy * MAX_SIDE)
    if command not in REPEATABLE:
        return None
    for _ in range(min(count, _MOST_JUMPS)):
        if command in JUMPS:
            cursor = _jump(position, cursor, *JUMPS[command])
        else:
            cursor = _unfinished_number(position, cursor, forwards=command is Command.NEXT)
    return cursor


def _step(grid: Grid, cursor: int, dx: int, dy: int) -> int:
    x, y = grid.xy(cursor)
    return grid.cell(max(1, min(x + dx, grid.width)), max(1, min(y + dy, grid.height)))


def _jump(position: Position, cursor: int, dx: int, dy: int) -> int:
    """Return the next covered, unflagged cell that way, or the cursor if there is none."""
    grid, cell = position.grid, cursor
    while (following := _step(grid, cell, dx, dy)) != cell:
        cell = following
        if position.glyphs[cell] in UNFLAGGED:
            return cell
    return cursor


def _unfinished_number(position: Position, cursor: int, *, forwards: bool) -> int:
    wanted = unfinished_numbers(position)
    if forwards:
        choices = wanted.find(1, cursor + 1), wanted.find(1)
    else:
        choices = wanted.rfind(1, 0, cursor), wanted.rfind(1)
    return next((cell for cell in choices if cell >= 0), cursor)
