"""Which part of a board is on the screen, and where."""

from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid

_LOOK_AHEAD = 2
"""Cells kept in view beyond the cursor, so that its neighbours and their clues can be read."""


class Geometry(NamedTuple):
    """Depends on the board's size and the window's alone, so the board never jumps."""

    cell_width: int
    label_rows: int
    label_top: int
    left: int
    top: int
    columns: int
    rows: int
    message_top: int

    @property
    def span(self) -> int:
        """The board's width on screen. Narrow cells share the gap between them."""
        return self.columns * self.cell_width + (self.cell_width == 2)


def geometry(grid: Grid, width: int, height: int) -> Geometry:
    margin = len(str(grid.height)) + 2 if grid.height > 1 else 1
    room = width - margin - 1
    cell_width = 3 if grid.width * 3 <= room else 2
    columns = min(grid.width, (room - (cell_width == 2)) // cell_width)
    digits = len(str(grid.width))
    label_rows = 1 if digits < cell_width else min(digits, height - 7)
    message_rows = 3 if height >= 20 else 2 if height >= 12 else 1
    free = height - 2 - label_rows  # less the status line and the key line
    if grid.height < free - (message_rows > 1):
        rows, spare = grid.height, max(0, free - grid.height - message_rows - 1)
        label_top = 1 + min((spare + 1) // 2, max(1, (spare - 2) // 3))
        top = label_top + label_rows
        message_top = top + rows + (free - rows > 3)
    else:
        # A row above and a row below carry the marks for hidden rows.
        rows, label_top = free - message_rows - 2, 1
        top = label_top + label_rows + 1
        message_top = top + rows + 1
    span = columns * cell_width + (cell_width == 2)
    left = max(margin, (width - span) // 2)
    return Geometry(cell_width, label_rows, label_top, left, top, columns, rows, message_top)


class Viewport:
    """The window onto a board that may be larger than the screen."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.geometry = Geometry(3, 1, 0, 0, 0, 1, 1, 0)
        self.x = self.y = 1
        """The first cell in view."""
        self._followed: tuple[int, ...] | None = None
        self.held: int | None = None
        """The cell under the mouse: the board must not slide from under it."""

    @property
    def xs(self) -> range:
        return range(self.x, self.x + self.geometry.columns)

    @property
    def ys(self) -> range:
        return range(self.y, self.y + self.geometry.rows)

    def follow(self, cursor: int, width: int, height: int) -> None:
        """Fit the window, and scroll no more than it takes to keep the cursor in view."""
        state = cursor, width, height, self.x, self.y
        if state == self._followed:
            return
        self.geometry = geometry(self.grid, width, height)
        if self._followed is None:
            self.centre_on(cursor)
        self._followed = state
        x, y = self.grid.xy(cursor)
        ahead = 0 if cursor == self.held else _LOOK_AHEAD
        self._scroll_to(
            _follow(self.x, x, self.geometry.columns, ahead),
            _follow(self.y, y, self.geometry.rows, ahead),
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
        x, y = self.grid.xy(cell)
        if x not in self.xs or y not in self.ys:
            return None
        at = self.geometry
        return at.left + (x - self.x) * at.cell_width + 1, at.top + y - self.y

    def cell_at(self, column: int, row: int) -> int | None:
        at = self.geometry
        x, y = self.x + (column - at.left) // at.cell_width, self.y + row - at.top
        return self.grid.cell(x, y) if x in self.xs and y in self.ys else None

    def cells(self) -> list[int]:
        """The cells in view."""
        return [y * self.grid.stride + x for y in self.ys for x in self.xs]

    def _scroll_to(self, x: int, y: int) -> None:
        self.x = max(1, min(x, self.grid.width - self.geometry.columns + 1))
        self.y = max(1, min(y, self.grid.height - self.geometry.rows + 1))


def _follow(first: int, cursor: int, visible: int, ahead: int) -> int:
    ahead = min(ahead, (visible - 1) // 2)
    return max(min(first, cursor - ahead), cursor + ahead - visible + 1)
