"""The part that screens share: a board that is drawn, scrolled, and pointed at."""

from collections.abc import Mapping, Sequence

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, Position
from minesweeper_tui.ui.board.geometry import Geometry, tile_sizes
from minesweeper_tui.ui.board.odds import Odds
from minesweeper_tui.ui.board.tiles import Tile, TileSet
from minesweeper_tui.ui.board.view import FATAL, WRONG_FLAG, BoardView, Mark
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.events import Click, Drag, Release, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import with_mines

_WHEEL_CELLS, _BROUGHT = 3, 20


class BoardPane:
    """A position on the screen, with a cursor. What a move does is up to the screen."""

    def __init__(self, position: Position, cursor: int) -> None:
        self.position = position
        self.cursor = cursor
        self.viewport = Viewport(position.grid)
        self.flourish: float | None = None
        """How far a win's flourish has crossed the board, from 0 to 1."""
        self.pressed: frozenset[int] = frozenset()
        """The cells that the mouse holds down."""
        self._outcome = Outcome.UNFINISHED
        self._loss: Mapping[int, Mark] = {}
        self._tile_set, self._fade = TileSet(2, 1, solid=True), True
        self._drawn: tuple[object, BoardView, Frame] | None = None
        """All that the last board was made from, with its tiles and its picture."""

    @property
    def geometry(self) -> Geometry:
        return self.viewport.geometry

    def show(self, game: Game, *, show_mines: bool = True) -> None:
        """Show a game as it stands. A loss shows the mines, and a win shows them as flags."""
        self.position, self._outcome, self._loss = game.position, game.outcome, {}
        if game.outcome is Outcome.WON:
            self.position = with_mines(game, FLAGGED)
        elif game.over and game.layout:
            glyphs, mines = game.position.glyphs, game.layout.mask
            self._loss = dict.fromkeys(find_all(glyphs, EXPLODED), FATAL)
            if show_mines:
                self.position = with_mines(game, EXPLODED)
                self._loss |= {c: WRONG_FLAG for c in find_all(glyphs, FLAGGED) if not mines[c]}

    def point(self, click: Click | Drag | Release) -> bool:
        """Put the cursor under the mouse, and say whether that is on the board."""
        if cell := self.viewport.cell_at(click.column, click.row):
            self.cursor = self.viewport.held = cell
        return cell is not None

    def scroll(self, wheel: Wheel) -> None:
        dx, dy = wheel.dx * _WHEEL_CELLS, wheel.dy * _WHEEL_CELLS
        if not self.geometry.scrolls:
            dx, dy = dx + dy, 0
        self.cursor = self.viewport.scroll(dx, dy, self.cursor)

    def bring(self, cells: Sequence[int]) -> None:
        """Scroll to cells that are out of view, and take the cursor along."""
        if not all(map(self.viewport.spot, cells[:_BROUGHT])):
            self.cursor = cells[0]
            self.viewport.centre_on(self.cursor)

    def fit(self, model: Model) -> None:
        """Fit the window, and scroll to the cursor."""
        viewport, self._fade = self.viewport, model.settings.fade
        sizes = tile_sizes(large=model.settings.large_cells, half_rows=not model.line_gaps)
        viewport.follow(self.cursor, model.width, model.height, sizes)
        at = viewport.geometry
        self._tile_set = TileSet(at.tile_width, at.tile_height, model.solid_tiles, model.unicode)

    def draw(self, frame: Frame, marks: Mapping[int, Mark], odds: Odds | None = None) -> None:
        """Draw the board first on a frame. Its tiles are drawn anew only if they may differ."""
        viewport, size = self.viewport, (frame.width, frame.height)
        place = size, viewport.x, viewport.y, viewport.geometry, self._tile_set, self._fade
        look = place, self.position, self._outcome, self._loss, self.pressed, self.flourish
        if self._drawn is None or self._drawn[0] != (look, marks, odds):
            view, board = self._view(marks, odds), Frame(*size)
            view.draw(board)
            self._drawn = (look, dict(marks), odds), view, board
        _, view, board = self._drawn
        frame.text, frame.styles = board.text[:], board.styles[:]
        view.draw_cursor(frame, self.cursor)

    def _view(self, marks: Mapping[int, Mark], odds: Odds | None) -> BoardView:
        view = BoardView(self.viewport, self._tile_set, self.position, self._outcome)
        view.weigh_numbers(fade=self._fade and self._outcome is not Outcome.WON)
        if odds:
            odds.shade(view, self.position, marks)
        for cell, mark in {**marks, **self._loss}.items():
            if cell in view.tiles:
                view.mark(cell, mark)
        for cell in self.pressed & view.tiles.keys():
            view.tiles[cell] = Tile(view.tiles[cell].face, Style.PRESSED, Style.PRESSED)
        if self.flourish is not None:
            self._draw_flourish(view, self.flourish)
        return view

    def _draw_flourish(self, view: BoardView, wave: float) -> None:
        """A band of light that runs from the top left corner to the bottom right."""
        viewport, at = self.viewport, self.geometry
        band = max(2, (at.columns + at.rows) // 6)
        front = viewport.x + viewport.y + wave * (at.columns + at.rows + band)
        for cell, tile in view.tiles.items():
            if front - band <= sum(viewport.grid.xy(cell)) < front:
                view.tiles[cell] = tile._replace(ink=Style.FLOURISH, ground=Style.FLOURISH)
