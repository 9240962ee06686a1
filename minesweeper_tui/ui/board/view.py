"""The board view: a position as tiles, with its labels, marks, odds and cursor.

A tile is the picture of one cell. Only the cells in the viewport get one, so a huge board costs no
more to draw than a small one. A narrow tile is two columns wide: a sign or a space, and the glyph.
"""

from bisect import bisect
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

from minesweeper_tui.engine import position as glyphs
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.position import Position
from minesweeper_tui.ui.board.geometry import Viewport
from minesweeper_tui.ui.board.tiles import OUTSIDE, Strip, Tile, TileSet
from minesweeper_tui.ui.frame import NUMBER_STYLES, RISK_STYLES, TIE, Frame, Line, Style
from minesweeper_tui.wording.game import percent

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis

_RULER_STEP = 5
Mark = tuple[str, int]
"""A style, with a sign on the left of the glyph so that colour never carries a meaning alone."""

FATAL: Mark = (">", Style.FATAL)
WRONG_FLAG: Mark = ("x", Style.WRONG_FLAG)
SAFE: Mark = ("+", Style.SAFE)
MINE: Mark = ("*", Style.PROVED_MINE)
WRONG_NUMBER: Mark = ("x", Style.TOO_MANY)
_SHADES = (0.1, 0.2, 0.35, 0.5, 0.7)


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


def plain_tile(
    glyph: int, tone: int, outcome: Outcome = Outcome.UNFINISHED, *, drawn_large: bool = False
) -> Tile:
    """Return a glyph's tile, in `tone` 0 or 1. The tones alternate, as on a chessboard."""
    face, opened, covered = f" {chr(glyph)} ", Style.OPEN + tone, Style.COVERED + tone
    if glyph in glyphs.NUMBERS:
        return Tile(face, NUMBER_STYLES[glyphs.NUMBERS.index(glyph)], opened)
    if glyph == glyphs.BLANK:
        return Tile(face, opened, opened)
    if glyph == glyphs.FLAGGED:
        ink = Style.WON_LETTER if outcome is Outcome.WON else Style.FLAG_LETTER
        return Tile(face, ink, Style.FLAGGED, raised=True)
    if glyph == glyphs.EXPLODED:
        return Tile(face, Style.MINE, covered if drawn_large else Style.MINE, raised=True)
    # Unlike the `#`, a player's own question mark must be seen.
    return Tile(face, covered if glyph == glyphs.COVERED else Style.POLE, covered, raised=True)


class BoardView:
    """The tiles of the cells in view. Callers may change `tiles` before they draw."""

    def __init__(
        self, viewport: Viewport, tile_set: TileSet, position: Position, outcome: Outcome
    ) -> None:
        self.viewport, self.tile_set, self._position = viewport, tile_set, position
        stride, tones_by_glyph = viewport.grid.stride, {}
        pictures = tile_set.large and tile_set.solid
        for glyph in (*glyphs.UNREVEALED, glyphs.EXPLODED, glyphs.BLANK, *glyphs.NUMBERS):
            # A narrow tile has its glyph off centre, so two tones would blur which is whose.
            toned = tile_set.solid and (tile_set.width > 2 or glyph in glyphs.UNREVEALED)
            tones = (0, 1) if toned else (0, 0)
            tones_by_glyph[glyph] = [
                plain_tile(glyph, tone, outcome, drawn_large=pictures) for tone in tones
            ]
        self.tiles = {
            y * stride + x: tones_by_glyph[position.glyphs[y * stride + x]][(x + y) % 2]
            for y in viewport.ys
            for x in viewport.xs
        }

    def weigh_numbers(self, *, fade: bool) -> None:
        """Mark the numbers that have too many flags, and fade those that have no work left."""
        position = self._position
        for cell, tile in self.tiles.items():
            if number := position.number(cell):
                if len(position.around(cell, b"F")) > number:
                    self.mark(cell, WRONG_NUMBER)
                elif fade and not position.around(cell, glyphs.UNFLAGGED + b"M"):
                    self.tiles[cell] = tile._replace(ink=Style.FADED)

    def mark(self, cell: int, mark: Mark) -> None:
        """Give a tile a mark's sign and style. A large number keeps its own, but for a corner."""
        (sign, style), tile, glyph = mark, self.tiles[cell], self._position.glyphs[cell]
        face = f"{sign}{chr(glyph)}{'<' if mark is FATAL else ' '}"
        if self.tile_set.large and glyph in glyphs.NUMBERS:
            ink = NUMBER_STYLES[glyphs.NUMBERS.index(glyph)]
            self.tiles[cell] = Tile(face, ink, tile.ground, corner=style)
        else:
            self.tiles[cell] = Tile(face, style, style, tile.raised)

    def draw(self, frame: Frame) -> None:
        """Draw the tiles, and the numbers of their rows and columns."""
        viewport, at, stride = self.viewport, self.viewport.geometry, self.viewport.grid.stride
        rows = [[self.tiles[y * stride + x] for x in viewport.xs] for y in viewport.ys]
        outside = [OUTSIDE] * at.columns
        _put(frame, at.left, at.top, self.tile_set.rows([outside, *rows, outside]))
        if at.tile_width == 2:
            for row, tiles in enumerate(rows, at.top):
                frame.put(at.left + at.span - 1, row, " ", tiles[-1].ground)
        draw_labels(frame, viewport)

    def draw_cursor(self, frame: Frame, cursor: int) -> None:
        """Draw the cursor's tile again: in a frame if it is large, and else in brackets."""
        spot, tile = self.viewport.spot(cursor), self.tiles.get(cursor)
        if spot is None or tile is None:
            return
        at, stride = self.viewport.geometry, self.viewport.grid.stride
        # A narrow tile borrows the column on its right, unless the next tile has a sign there.
        crowded = at.tile_width == 2 and self.tiles.get(cursor + 1, OUTSIDE).face[0] != " "
        if self.tile_set.large:
            tile = tile._replace(framed=True)
        elif tile.ground != Style.FATAL:
            face = _bracketed(tile, at.tile_width, crowded)
            style = Style.PRESSED if tile.ground == Style.PRESSED else Style.CURSOR
            tile = Tile(face, style, style, tile.raised, tile.note)
        above, below = (self.tiles.get(cursor + step, OUTSIDE) for step in (-stride, stride))
        left, top = spot[0] - at.tile_width // 2, spot[1] - at.tile_height // 2
        _put(frame, left, top, self.tile_set.rows([[above], [tile], [below]]))
        if at.tile_width == 2 and not crowded:
            frame.put(left + 2, top, tile.face[2], tile.ground)
        pick_out_labels(frame, self.viewport, cursor)


def _put(frame: Frame, left: int, top: int, strips: Iterable[Strip]) -> None:
    for row, strip in enumerate(strips, top):
        frame.put(left, row, *strip)


def _bracketed(tile: Tile, width: int, crowded: bool) -> str:
    """Return a tile's face in brackets, or with one arrow where there is no room for two."""
    # Odds such as `.3` fill a narrow tile. The cursor shows `#`, and the panel has its odds.
    left, glyph, right = tuple(" # " if tile.face[0] == "." else tile.face)
    if left == right == " ":
        return f">{glyph} " if crowded else f"[{glyph}]"
    if width > 3:
        return f"[{left}{glyph}] " if right == " " else f"[{tile.face}]"
    return f"{left}{glyph}<"


class Odds:
    """An analysis as the board and the panel show it."""

    def __init__(self, analysis: "Analysis") -> None:
        self.analysis = analysis
        self.open_field = analysis.interior_risk if analysis.known.interior() else None
        """The one risk of all the cells that touch no number."""

    def shade(self, view: BoardView, position: Position, marked_cells: Container[int]) -> None:
        for cell, tile in view.tiles.items():
            risk, glyph = self.analysis.risk(cell), position.glyphs[cell]
            if cell in marked_cells:
                continue
            if glyph == glyphs.FLAGGED and risk == 0:
                view.mark(cell, WRONG_FLAG)
            elif glyph in glyphs.UNFLAGGED and risk in (0, 1):
                sign, style = mark = MINE if risk else SAFE
                view.mark(cell, mark)
                if view.tile_set.width == 2:  # with no space between tiles, the sign is alone
                    view.tiles[cell] = Tile(f" {sign} ", style, style, raised=True)
            elif glyph in glyphs.UNFLAGGED and risk and cell in self.analysis.frontier:
                view.tiles[cell] = _figured(tile, risk, view)

    def lines(self, cursor: int, tile_width: int) -> list[Line]:
        """The key to the map, and the figures that are not on it."""
        risk = self.analysis.risk(cursor)
        here = ", by cell" if risk is None else f" here: {self._figure(risk)}"
        head: Line = [(f"Chance of a mine{here}", Style.STRONG)]
        key: Line = [SAFE, (f"{TIE}safe  ", Style.QUIET), MINE, (f"{TIE}mine", Style.QUIET)]
        if tile_width == 2:
            key += [("  ", Style.QUIET), (".3", RISK_STYLES[2]), (" about 3 in 10", Style.QUIET)]
        if self.open_field is None:
            return [head, key]
        field = f"Away from the numbers: {self._figure(self.open_field)}"
        return [head, [(field, Style.TEXT)], key]

    def _figure(self, risk: float) -> str:
        if risk in (0, 1):
            return percent(risk)
        return percent(risk, 1) if self.analysis.exact else f"about {percent(risk)}"


def _figured(tile: Tile, risk: float, view: BoardView) -> Tile:
    """Put a risk on a tile: never as a lone digit, which could be taken for a clue."""
    style, figure = RISK_STYLES[bisect(_SHADES, risk)], f"{min(99, max(1, round(risk * 100))):2}%"
    if view.tile_set.has_room_for_note:
        return Tile(tile.face, style, style, raised=True, note=figure)
    if view.tile_set.width == 2:
        figure = f".{min(9, max(1, round(risk * 10)))} "
    return Tile(figure, style, style, raised=True)
