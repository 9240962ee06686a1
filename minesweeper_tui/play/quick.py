"""Quick play, which does some of the seeing: where a single number is enough."""

from collections.abc import Iterable

from minesweeper_tui.engine.grid import find_all, selector
from minesweeper_tui.engine.position import FLAGGED, NUMBERS, UNFLAGGED, Position

_NUMBERS, _UNFLAGGED = selector(NUMBERS), selector(UNFLAGGED)
_ANY = bytes([0] + [1] * 255)


def unfinished_numbers(position: Position) -> bytes:
    """Return a byte for each cell: 1 if it is a number beside a covered cell with no flag."""
    grid, glyphs = position.grid, position.glyphs
    beside_covered = grid.count_around(glyphs.translate(_UNFLAGGED)).translate(_ANY)
    both = int.from_bytes(beside_covered) & int.from_bytes(glyphs.translate(_NUMBERS))
    return both.to_bytes(grid.size)


def nearest_actionable(position: Position, cursor: int) -> int | None:
    """The nearest other number that can flag or chord; the cursor's own if it is the only one."""
    grid, (x, y) = position.grid, position.grid.xy(cursor)

    def distance(cell: int) -> tuple[bool, int]:
        row, column = divmod(cell, grid.stride)
        return cell == cursor, (column - x) ** 2 + (row - y) ** 2

    for cell in sorted(find_all(unfinished_numbers(position), 1), key=distance):
        if _need(position, cell) in (0, len(position.around(cell, UNFLAGGED))):
            return cell
    return None


def satisfied_by(position: Position, toggled: Iterable[int]) -> list[int]:
    """The numbers that have all their flags, now that these have been placed."""
    flags = (cell for cell in toggled if position.glyphs[cell] == FLAGGED)
    numbers = dict.fromkeys(near for flag in flags for near in position.around(flag, NUMBERS))
    return [cell for cell in numbers if _need(position, cell) == 0]


def _need(position: Position, cell: int) -> int:
    return (position.number(cell) or 0) - len(position.around(cell, b"F"))
