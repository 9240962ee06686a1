"""Drawing a position: glyphs, labels, marks and the cursor. It costs what the window holds."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.position import BLANK, EXPLODED, FLAGGED, NUMBERS, Position
from minesweeper_tui.formats.grid_text import column_labels
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.styles import NUMBER_STYLES, Style

if TYPE_CHECKING:
    from minesweeper_tui.wording.reasons import Remark


class Mark(NamedTuple):
    """Characters on either side of a glyph, so that colour never carries a meaning alone."""

    left: str
    right: str
    style: Style


FATAL = Mark(">", "<", Style.FATAL)
WRONG_FLAG = Mark("x", "", Style.WRONG_FLAG)

CLUE = Mark("(", ")", Style.CLUE)
SAFE = Mark("+", "+", Style.PROVED_SAFE)
MINE = Mark("*", "*", Style.PROVED_MINE)
GUESS = Mark("?", "?", Style.GUESS)

_STYLES = {
    BLANK: Style.BLANK,
    FLAGGED: Style.FLAG,
    EXPLODED: Style.MINE,
    **dict(zip(NUMBERS, NUMBER_STYLES, strict=True)),
}
_STYLE_OF_GLYPH = bytes(_STYLES.get(glyph, Style.COVERED) for glyph in range(256))


def remark_marks(remarks: "Sequence[Remark]") -> dict[int, Mark]:
    """The marks of the first remark, if there is one."""
    if not remarks:
        return {}
    _, clues, safe, mines, guess, _ = remarks[0]
    groups = (clues, CLUE), (mines, MINE), (safe, SAFE), ([guess] if guess else [], GUESS)
    return {cell: mark for cells, mark in groups for cell in cells}


def loss_marks(game: Game) -> dict[int, Mark]:
    assert game.layout is not None
    glyphs, mines = game.position.glyphs, game.layout.mask
    wrong = {cell: WRONG_FLAG for cell in find_all(glyphs, FLAGGED) if not mines[cell]}
    return wrong | dict.fromkeys(find_all(glyphs, EXPLODED), FATAL)


def draw_board(frame: Frame, viewport: Viewport, position: Position) -> None:
    at, grid = viewport.geometry, viewport.grid
    labels = column_labels(viewport.xs, at.cell_width, grid.width)[-at.label_rows :]
    for row, line in enumerate(labels, at.label_top):
        frame.put(at.left, row, line, Style.QUIET)
    for row, y in enumerate(viewport.ys, at.top):
        first = y * grid.stride + viewport.x
        frame.put(at.left, row, *tiles(position.glyphs[first : first + at.columns], at.cell_width))
        if grid.height > 1:
            _row_label(frame, viewport, y, Style.QUIET)
    _draw_more_marks(frame, viewport)


def draw_marks(
    frame: Frame, viewport: Viewport, position: Position, marks: Mapping[int, Mark], cursor: int
) -> None:
    # Left to right: where narrow cells share a gap, it goes to the cell on its right.
    for cell in sorted(marks):
        _draw_mark(frame, viewport, position, cell, marks[cell])
    own, beside = marks.get(cursor), marks.get(cursor + 1)
    crowded = beside is not None and viewport.geometry.cell_width == 2
    left = own.left if own and not own.right else "["
    right = own.right if own and own.right else "" if crowded and not own else "]"
    mark = FATAL if own is FATAL else Mark(left, right, Style.CURSOR)
    _draw_mark(frame, viewport, position, cursor, mark)
    _pick_out_labels(frame, viewport, cursor)


def _draw_mark(frame: Frame, viewport: Viewport, position: Position, cell: int, mark: Mark) -> None:
    if spot := viewport.spot(cell):
        column, row = spot
        text = f"{mark.left}{chr(position.glyphs[cell])}{mark.right}"
        frame.put(column - 1, row, text.ljust(viewport.geometry.cell_width), mark.style)


def tiles(glyphs: bytes, cell_width: int) -> tuple[str, bytes]:
    gap = " " * (cell_width - 1)
    text = f" {gap.join(glyphs.decode())} "
    styles = b"".join(bytes([style]) * cell_width for style in glyphs.translate(_STYLE_OF_GLYPH))
    return text, styles + styles[-1:]


def _row_label(frame: Frame, viewport: Viewport, y: int, style: Style) -> None:
    at, label = viewport.geometry, str(y)
    frame.put(at.left - 1 - len(label), at.top + y - viewport.y, label, style)


def _pick_out_labels(frame: Frame, viewport: Viewport, cursor: int) -> None:
    spot = viewport.spot(cursor)
    if spot is None:
        return
    at, (x, y) = viewport.geometry, viewport.grid.xy(cursor)
    bottom = at.label_top + at.label_rows - 1
    if len(str(viewport.grid.width)) < at.cell_width:
        frame.put(spot[0] + 1 - len(str(x)), bottom, str(x), Style.CURSOR)
    else:
        # Two digits at most: each costs some 40 bytes for every step of the cursor.
        for place, digit in enumerate(str(x)[::-1][: min(2, at.label_rows)]):
            frame.put(spot[0], bottom - place, digit, Style.CURSOR)
    if viewport.grid.height > 1:
        _row_label(frame, viewport, y, Style.CURSOR)


def _draw_more_marks(frame: Frame, viewport: Viewport) -> None:
    """Arrows along each side where more of the board lies hidden."""
    at, grid = viewport.geometry, viewport.grid
    for row in range(at.top, at.top + at.rows, 2):
        if viewport.x > 1:
            frame.put(at.left - 1, row, "<", Style.KEY)
        if viewport.xs[-1] < grid.width:
            frame.put(at.left + at.span, row, ">", Style.KEY)
    if viewport.y > 1:
        frame.put(at.left, at.top - 1, (" ^    " * at.columns)[: at.span], Style.KEY)
    if viewport.ys[-1] < grid.height:
        frame.put(at.left, at.top + at.rows, (" v    " * at.columns)[: at.span], Style.KEY)
