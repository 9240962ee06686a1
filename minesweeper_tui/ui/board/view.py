"""The board view: a position as tiles, with its marks and the cursor.

A tile is the picture of one cell. Only the cells in the viewport get one, so a huge board costs no
more to draw than a small one. A narrow tile is two columns wide: a sign or a space, and the glyph.
"""

from collections.abc import Iterable, Mapping

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.position import (
    BLANK,
    EXPLODED,
    FLAGGED,
    NUMBERS,
    UNFLAGGED,
    UNREVEALED,
    Position,
)
from minesweeper_tui.ui.board.labels import draw_labels, pick_out_labels
from minesweeper_tui.ui.board.tiles import OUTSIDE, Strip, Tile, TileSet
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.styles import NUMBER_STYLES, Style

Mark = tuple[str, int]
"""A style, with a sign on the left of the glyph so that colour never carries a meaning alone."""

FATAL: Mark = (">", Style.FATAL)
WRONG_FLAG: Mark = ("x", Style.WRONG_FLAG)
SAFE: Mark = ("+", Style.SAFE)
MINE: Mark = ("*", Style.PROVED_MINE)
GUESS: Mark = ("?", Style.GUESS)


def plain_tile(glyph: int, tone: int, outcome: Outcome = Outcome.UNFINISHED) -> Tile:
    """Return a glyph's tile, in `tone` 0 or 1. The tones alternate, as on a chessboard."""
    face = f" {chr(glyph)} "
    if glyph in NUMBERS:
        return Tile(face, NUMBER_STYLES[NUMBERS.index(glyph)], Style.OPEN + tone)
    if glyph == EXPLODED or (glyph == FLAGGED and outcome is Outcome.LOST):
        # After a loss all else recedes, so that the fatal mine is seen first.
        return Tile(face, Style.MINE, Style.COVERED + tone, raised=True)
    flag = Style.WON if outcome is Outcome.WON else Style.FLAG
    ground = {BLANK: Style.OPEN + tone, FLAGGED: flag}.get(glyph, Style.COVERED + tone)
    return Tile(face, ink=ground, ground=ground, raised=glyph != BLANK)


def marked(tile: Tile, mark: Mark) -> Tile:
    """Return a tile with a mark's sign and style."""
    sign, style = mark
    glyph = tile.face[len(tile.face) // 2]
    return Tile(f"{sign}{glyph}{'<' if mark is FATAL else ' '}", style, style, tile.raised)


class BoardView:
    """The tiles of the cells in view. Callers may change `tiles` before they draw."""

    def __init__(
        self, viewport: Viewport, position: Position, outcome: Outcome, *, solid: bool
    ) -> None:
        """Tiles are `solid` colour where the terminal has enough colours, and else boxes."""
        self.viewport = viewport
        geometry, stride = viewport.geometry, viewport.grid.stride
        self.tile_set = TileSet(geometry.tile_width, geometry.tile_height, solid=solid)
        tones_by_glyph = {}
        for glyph in (*UNREVEALED, EXPLODED, BLANK, *NUMBERS):
            # A narrow tile has its glyph off centre, so two tones would blur which is whose.
            toned = solid and (geometry.tile_width > 2 or glyph in (*UNFLAGGED, EXPLODED))
            tones = (0, 1) if toned else (0, 0)
            tones_by_glyph[glyph] = [plain_tile(glyph, tone, outcome) for tone in tones]
        self.tiles = {
            y * stride + x: tones_by_glyph[position.glyphs[y * stride + x]][(x + y) % 2]
            for y in viewport.ys
            for x in viewport.xs
        }

    def mark(self, marks: Mapping[int, Mark]) -> None:
        for cell in self.tiles.keys() & marks.keys():
            self.tiles[cell] = marked(self.tiles[cell], marks[cell])

    def draw(self, frame: Frame) -> None:
        """Draw the tiles, and the numbers of their rows and columns."""
        viewport, at, stride = self.viewport, self.viewport.geometry, self.viewport.grid.stride
        rows = [[self.tiles[y * stride + x] for x in viewport.xs] for y in viewport.ys]
        outside = [OUTSIDE] * at.columns
        self._put(frame, at.left, at.top, self.tile_set.rows([outside, *rows, outside]))
        if at.tile_width == 2:
            for row, tiles in enumerate(rows, at.top):
                frame.put(at.left + at.span - 1, row, " ", tiles[-1].ground)
        draw_labels(frame, viewport)

    def draw_cursor(self, frame: Frame, cursor: int) -> None:
        """Draw the cursor's tile again, in brackets."""
        spot, tile = self.viewport.spot(cursor), self.tiles.get(cursor)
        if spot is None or tile is None:
            return
        at, stride = self.viewport.geometry, self.viewport.grid.stride
        # A narrow tile borrows the column on its right, unless the next tile has a sign there.
        crowded = at.tile_width == 2 and self.tiles.get(cursor + 1, OUTSIDE).face[0] != " "
        if tile.ground != Style.FATAL:
            face = _bracketed(tile, at.tile_width, crowded)
            style = Style.PRESSED if tile.ground == Style.PRESSED else Style.CURSOR
            tile = Tile(face, style, style, tile.raised, tile.note)
        above, below = (self.tiles.get(cursor + step, OUTSIDE) for step in (-stride, stride))
        left, top = spot[0] - at.tile_width // 2, spot[1] - at.tile_height // 2
        self._put(frame, left, top, self.tile_set.rows([[above], [tile], [below]]))
        if at.tile_width == 2 and not crowded:
            frame.put(left + 2, top, tile.face[2], tile.ground)
        pick_out_labels(frame, self.viewport, cursor)

    def _put(self, frame: Frame, left: int, top: int, strips: Iterable[Strip]) -> None:
        at = self.viewport.geometry
        for row, span in zip(range(top, at.top + at.depth), strips, strict=False):
            frame.put(left, row, *span)


def _bracketed(tile: Tile, width: int, crowded: bool) -> str:
    """Return a tile's face in brackets, or with one arrow where there is no room for two."""
    # Odds such as `.3` fill a narrow tile. The cursor shows `#`, and the panel has its odds.
    left, glyph, right = tuple(" # " if tile.face[0] == "." else tile.face)
    if left == right == " ":
        return f">{glyph} " if crowded else f"[{glyph}]"
    if width > 3:
        return f"[{left}{glyph}] " if right == " " else f"[{tile.face}]"
    return f"{left}{glyph}<"
