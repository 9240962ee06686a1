"""Where the cursor keys lead."""

from minesweeper_tui.engine.grid import MAX_SIDE, Grid, selector
from minesweeper_tui.engine.position import NUMBERS, UNFLAGGED, Position
from minesweeper_tui.ui.keys import EDGES, JUMPS, STEPS, Command

_NUMBERS, _UNFLAGGED = selector(NUMBERS), selector(UNFLAGGED)
_ANY = bytes([0] + [1] * 255)


def destination(position: Position, cursor: int, command: Command, *, wrap: bool) -> int | None:
    """The cursor after a command, or None if that command is not about the cursor."""
    if wrap and command in STEPS:
        grid, (x, y), (dx, dy) = position.grid, position.grid.xy(cursor), STEPS[command]
        return grid.cell((x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1)
    if command in STEPS:
        return _step(position.grid, cursor, *STEPS[command])
    if command in EDGES:
        dx, dy = EDGES[command]
        return _step(position.grid, cursor, dx * MAX_SIDE, dy * MAX_SIDE)
    if command in JUMPS:
        return _jump(position, cursor, *JUMPS[command])
    if command in (Command.NEXT, Command.PREVIOUS):
        return _unfinished_number(position, cursor, forwards=command is Command.NEXT)
    return None


def _step(grid: Grid, cursor: int, dx: int, dy: int) -> int:
    x, y = grid.xy(cursor)
    return grid.cell(max(1, min(x + dx, grid.width)), max(1, min(y + dy, grid.height)))


def _jump(position: Position, cursor: int, dx: int, dy: int) -> int:
    grid, cell = position.grid, cursor
    while (following := _step(grid, cell, dx, dy)) != cell:
        cell = following
        if position.glyphs[cell] in UNFLAGGED:
            return cell
    return cursor


def _unfinished_number(position: Position, cursor: int, *, forwards: bool) -> int:
    grid, glyphs = position.grid, position.glyphs
    beside_covered = grid.count_around(glyphs.translate(_UNFLAGGED)).translate(_ANY)
    both = int.from_bytes(beside_covered) & int.from_bytes(glyphs.translate(_NUMBERS))
    wanted = both.to_bytes(grid.size)
    if forwards:
        choices = wanted.find(1, cursor + 1), wanted.find(1)
    else:
        choices = wanted.rfind(1, 0, cursor), wanted.rfind(1)
    return next((cell for cell in choices if cell >= 0), cursor)
