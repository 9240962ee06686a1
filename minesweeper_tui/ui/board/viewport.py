"""Which part of a board is on the screen."""

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.ui.board.geometry import Geometry, Sizes

_LOOK_AHEAD = 2
"""Cells kept in view beyond the cursor, so that its neighbours and their clues can be read."""


class Viewport:
    """The window onto a board that may be larger than the screen."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.geometry = Geometry(grid, 80, 24)
        self.x = self.y = 1
        """The first cell in view."""
        self.held: int | None = None
        """The cell under the mouse: the board must not slide from under it."""
        self._window: tuple[int, int, Sizes] | None = None

    @property
    def xs(self) -> range:
        return range(self.x, self.x + self.geometry.columns)

    @property
    def ys(self) -> range:
        return range(self.y, self.y + self.geometry.rows)

    def follow(self, cursor: int, width: int, height: int, sizes: Sizes) -> None:
        """Fit the window, and scroll no more than it takes to keep the cursor in view."""
        before, self._window = self._window, (width, height, sizes)
        if before != self._window:
            self.geometry = Geometry(self.grid, width, height, sizes)
        if before is None:
            self.centre_on(cursor)
        at, (x, y) = self.geometry, self.grid.xy(cursor)
        if at.columns * at.rows == self.grid.area:
            self.x = self.y = 1
        else:
            ahead = 0 if cursor == self.held else _LOOK_AHEAD
            self._scroll_to(
                _follow(self.x, x, at.columns, ahead), _follow(self.y, y, at.rows, ahead)
            )

    def centre_on(self, cell: int) -> None:
        x, y = self.grid.xy(cell)
        self._scroll_to(x - self.geometry.columns // 2, y - self.geometry.rows // 2)

    def scroll(self, dx: int, dy: int, cursor: int) -> int:
        """Scroll, and return the cursor, moved by as much so that it stays in view."""
        x, y = self.grid.xy(cursor)
        from_x, from_y = self.x, self.y
        self._scroll_to(self.x + dx, self.y + dy)
        return self.grid.cell(x + self.x - from_x, y + self.y - from_y)

    def spot(self, cell: int) -> tuple[int, int] | None:
        """The column and row of a cell's glyph, if it is in view."""
        at, (y, x) = self.geometry, divmod(cell, self.grid.stride)
        x, y = x - self.x, y - self.y
        if not (0 <= x < at.columns and 0 <= y < at.rows):
            return None
        column, row = at.left + x * at.tile_width, at.top + y * at.tile_height
        return column + at.tile_width // 2, row + at.tile_height // 2

    def cell_at(self, column: int, row: int) -> int | None:
        """Return the cell at a place. A row or column that two tiles share is the second's."""
        at = self.geometry
        if not (0 <= column - at.left < at.span and 0 <= row - at.top < at.depth):
            return None
        x = min((column - at.left) // at.tile_width, at.columns - 1)
        y = min((row - at.top) // at.tile_height, at.rows - 1)
        return self.grid.cell(self.x + x, self.y + y)

    def _scroll_to(self, x: int, y: int) -> None:
        self.x = max(1, min(x, self.grid.width - self.geometry.columns + 1))
        self.y = max(1, min(y, self.grid.height - self.geometry.rows + 1))


def _follow(first: int, cursor: int, visible: int, ahead: int) -> int:
    ahead = min(ahead, (visible - 1) // 2)
    return max(min(first, cursor - ahead), cursor + ahead - visible + 1)
