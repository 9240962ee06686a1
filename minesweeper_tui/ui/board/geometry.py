"""Where the board and its panel go in a window, how large the tiles are, and which ones show."""

from functools import cache
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid

_TILES = ((11, 5), (9, 4), (7, 3), (5, 2), (3, 2), (3, 1), (2, 1))
"""Columns and rows. A character is about twice as high as it is wide."""
_GAP = 3
_SLIM_PANEL, _SLIM_FROM = 22, 30
"""With so many rows, a slim panel is better than tiles of half the height."""
_NARROWEST_PANEL, _WIDEST_PANEL, _LOWEST_PANEL = 27, 46, 12
_GAUGE_COLUMNS = 12
_ROWS_BELOW, _NARROWEST_BELOW, _WIDEST_BELOW = 5, 64, 100


Sizes = tuple[tuple[int, int], ...]
_LOOK_AHEAD = 2
"""Cells kept in view beyond the cursor, so that its neighbours and their clues can be read."""


@cache
def tile_sizes(*, large: bool, half_rows: bool, solid: bool) -> Sizes:
    """The sizes of tile to choose from, largest first.

    Those of even height need `half_rows`. A box, which is not `solid`, needs room for its sides.
    """
    return tuple(
        (width, height)
        for width, height in _TILES
        if height == 1 or (large and (half_rows or height % 2) and (solid or width > 3))
    )


class Box(NamedTuple):
    """A part of the window."""

    left: int
    top: int
    width: int
    height: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height


class Geometry:
    """The layout of a screen with a board. It depends on sizes alone, so no text can move it."""

    def __init__(self, grid: Grid, width: int, height: int, sizes: Sizes = _TILES) -> None:
        self.window = Box(0, 0, width, height)
        self._margin = len(str(grid.height)) + 2 if grid.height > 1 else 1
        self._room = width - self._margin - 1
        self._free = height - 3  # less the bar, the ruler and the key line
        self.columns, self.rows = grid.width, grid.height
        self.scrolls = False
        """Whether rows are hidden. A row above and a row below then carry the marks for that."""
        for self.tile_width, self.tile_height in sizes:
            least = 0 if self._panel_fits() else _ROWS_BELOW + 2 * min(self.tile_height - 1, 1)
            if self.span <= self._room and self.depth + least <= self._free:
                break
        else:
            self._crop(grid, height)
        self.beside = self._panel_fits()
        self.left = self.top = 0
        self.gauges: Box | None = None
        """Where the counter, the clock and the progress go; None for the bar."""
        place = self._place_beside if self.beside else self._place_below
        self.text = place(width, height)

    @property
    def span(self) -> int:
        """The board's width on screen. Narrow tiles share the column between them."""
        return self.columns * self.tile_width + (1 if self.tile_width == 2 else 0)

    @property
    def depth(self) -> int:
        """The board's height on screen. Tiles of even height share the row between them."""
        return self.rows * self.tile_height + 1 - self.tile_height % 2

    @property
    def ruler(self) -> int:
        return self.top - (2 if self.scrolls else 1)

    def _panel_fits(self) -> bool:
        slim = self.tile_height == 2 and self._free >= _SLIM_FROM
        wide = self._room - self.span >= _GAP + (_SLIM_PANEL if slim else _NARROWEST_PANEL)
        return wide and self.rows > 1 and self._free >= _LOWEST_PANEL

    def _crop(self, grid: Grid, height: int) -> None:
        """Show only a part of the board, since the window is too small for it and its text."""
        self.tile_width = 3 if grid.width * 3 <= self._room else 2
        self.columns = min(grid.width, (self._room - 3 + self.tile_width) // self.tile_width)
        text_rows = 0 if self._panel_fits() else 4 if height >= 24 else 2 if height >= 12 else 1
        if self._free - grid.height < min(text_rows, 2):
            self.rows, self.scrolls = self._free - text_rows - 2, True

    def _place_board(self, width: int, beside: int, below: int) -> None:
        """Centre the board together with so many columns beside it and rows below it."""
        self.left = max(self._margin, (width - self.span - beside + self._margin // 2) // 2)
        self.top = 3 if self.scrolls else 2 + max(0, self._free - self.depth - below) // 2

    def _place_beside(self, width: int, height: int) -> Box:
        columns = min(_WIDEST_PANEL, self._room - self.span - _GAP)
        self._place_board(width, _GAP + columns, max(0, 16 - self.depth))
        left, top = self.left + self.span + _GAP, self.top + (1 if self.tile_height > 1 else 0)
        rows = 3 if columns < _NARROWEST_PANEL else 2
        self.gauges = Box(left, top, columns, rows)
        return Box(left, top + rows + 1, columns, height - top - rows - 2)

    def _place_below(self, width: int, height: int) -> Box:
        narrow = self._room - self.span >= 2 + _GAUGE_COLUMNS and self.depth >= 4
        self._place_board(width, 2 + _GAUGE_COLUMNS if narrow else 0, 9)
        centred = max(1, (width - _NARROWEST_BELOW) // 2)
        left = self.left if width - self.left > _NARROWEST_BELOW else centred
        columns, top = min(width - left, _WIDEST_BELOW), self.top + self.depth + self.scrolls
        rows = height - 1 - top
        if rows > _ROWS_BELOW + 1:
            top += 1
        if narrow:
            self.gauges = Box(self.left + self.span + 2, self.top, _GAUGE_COLUMNS, 4)
        elif rows >= _ROWS_BELOW:
            self.gauges = Box(left, top, min(max(self.span, 40), columns), 1)
            top += 2 if rows > _ROWS_BELOW + 2 else 1
        return Box(left, top, columns, height - 1 - top)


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
        ahead = 0 if cursor == self.held else _LOOK_AHEAD
        self._scroll_to(_follow(self.x, x, at.columns, ahead), _follow(self.y, y, at.rows, ahead))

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
