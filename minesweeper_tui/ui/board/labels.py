"""The numbers above and beside the board, and the arrows where more of it lies hidden."""

from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.styles import Style

_RULER_STEP = 5


def draw_labels(frame: Frame, viewport: Viewport) -> None:
    at, every = viewport.geometry, _step(viewport)
    for x in viewport.xs:
        if x % every == 0:
            _column_label(frame, viewport, x, str(x), Style.QUIET)
    for y in viewport.ys:
        _row_label(frame, viewport, y, Style.QUIET)
    for row in range(at.top, at.top + at.depth, 2):
        if viewport.x > 1:
            frame.put(at.left - 1, row, "<", Style.KEY)
        if viewport.xs[-1] < viewport.grid.width:
            frame.put(at.left + at.span, row, ">", Style.KEY)
    if viewport.y > 1:
        frame.put(at.left, at.top - 1, (" ^    " * at.columns)[: at.span], Style.KEY)
    if viewport.ys[-1] < viewport.grid.height:
        frame.put(at.left, at.top + at.depth, (" v    " * at.columns)[: at.span], Style.KEY)


def pick_out_labels(frame: Frame, viewport: Viewport, cursor: int) -> None:
    """Show the cursor's own numbers. A number of the ruler that its column's would touch goes."""
    x, y = viewport.grid.xy(cursor)
    if _step(viewport) > 1:
        near = round(x / _RULER_STEP) * _RULER_STEP
        touching = abs(near - x) * viewport.geometry.tile_width <= len(str(max(near, x)))
        if touching and near in viewport.xs:
            _column_label(frame, viewport, near, " " * len(str(near)), Style.TEXT)
    _column_label(frame, viewport, x, str(x), Style.LABEL)
    _row_label(frame, viewport, y, Style.LABEL)


def _step(viewport: Viewport) -> int:
    """Return how far apart the ruler's numbers are: every column, or every fifth if they touch."""
    return 1 if len(str(viewport.grid.width)) < viewport.geometry.tile_width else _RULER_STEP


def _column_label(frame: Frame, viewport: Viewport, x: int, text: str, style: int) -> None:
    at = viewport.geometry
    glyph = at.left + (x - viewport.x) * at.tile_width + at.tile_width // 2
    frame.put(max(0, glyph + 1 - len(text)), at.ruler, text, style)


def _row_label(frame: Frame, viewport: Viewport, y: int, style: int) -> None:
    at, label = viewport.geometry, str(y)
    if viewport.grid.height > 1:
        row = at.top + (y - viewport.y) * at.tile_height + at.tile_height // 2
        frame.put(at.left - 1 - len(label), row, label, style)
