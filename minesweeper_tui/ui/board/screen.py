"""What every screen with a board shares: its pane, the cursor keys, the wheel and the key table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.grid import MAX_SIDE, Grid, find_all
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, UNFLAGGED, Position
from minesweeper_tui.play.clicks import unfinished_numbers
from minesweeper_tui.ui.board.geometry import Geometry, Viewport, tile_sizes
from minesweeper_tui.ui.board.panel import Gauge, draw_status, draw_text
from minesweeper_tui.ui.board.tiles import Tile, TileSet
from minesweeper_tui.ui.board.view import FATAL, WRONG_FLAG, BoardView, Mark, Odds
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.events import Click, Drag, Release, Wheel
from minesweeper_tui.ui.frame import Frame, Line, Style
from minesweeper_tui.ui.keys import ALIASES, EDGES, JUMPS, STEPS, Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model, Screen
from minesweeper_tui.wording.game import with_mines

_WHEEL_CELLS, _BROUGHT = 3, 20
_DIGITS, _MOST_DIGITS = frozenset("0123456789"), 4
_ZERO = "0", Command.EDGE_LEFT
_MOST_JUMPS = 99
ALL_ROWS = 10**9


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
        viewport, self._fade, solid = self.viewport, model.settings.fade, model.solid_tiles
        large = model.settings.large_cells
        sizes = tile_sizes(large=large, half_rows=not model.line_gaps, solid=solid)
        viewport.follow(self.cursor, model.width, model.height, sizes)
        at = viewport.geometry
        self._tile_set = TileSet(at.tile_width, at.tile_height, solid, model.unicode)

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


class Panel(NamedTuple):
    """What a screen shows round its board."""

    title: Sequence[str]
    gauges: Sequence[Gauge]
    lines: Sequence[Line]
    keys: Sequence[KeyHint] = ()
    """The keys that lead on from the text, and so stand under it."""
    done: float | None = None
    """How full the meter is, if there is one."""


def notice_lines(model: Model) -> list[Line]:
    """Return what the player must be told, such as that games cannot be saved."""
    return [[(notice, Style.BAD)] for notice in model.notices]


def _towards(grid: Grid, cell: int, dx: int, dy: int) -> int:
    """Return the cell so far from another, or the last one before the edge."""
    x, y = grid.xy(cell)
    return grid.cell(max(1, min(x + dx, grid.width)), max(1, min(y + dy, grid.height)))


def _step(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    pane, dx, dy = screen.pane, dx * screen.count, dy * screen.count
    grid = pane.position.grid
    if model.settings.wrap:
        x, y = grid.xy(pane.cursor)
        pane.cursor = grid.cell((x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1)
    else:
        pane.cursor = _towards(grid, pane.cursor, dx, dy)


def _to_edge(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    pane = screen.pane
    pane.cursor = _towards(pane.position.grid, pane.cursor, dx * MAX_SIDE, dy * MAX_SIDE)


def _jump(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    """Go to the next covered, unflagged cell that way, if there is one."""
    pane, cell, jumps = screen.pane, screen.pane.cursor, screen.count
    while jumps and (following := _towards(pane.position.grid, cell, dx, dy)) != cell:
        cell = following
        if pane.position.glyphs[cell] in UNFLAGGED:
            pane.cursor, jumps = cell, jumps - 1


def to_unfinished_number(screen: "BoardScreen", model: Model, *, forwards: bool = True) -> None:
    pane, wanted = screen.pane, unfinished_numbers(screen.pane.position)
    for _ in range(min(screen.count, _MOST_JUMPS)):
        if forwards:
            choices = wanted.find(1, pane.cursor + 1), wanted.find(1)
        else:
            choices = wanted.rfind(1, 0, pane.cursor), wanted.rfind(1)
        pane.cursor = next((cell for cell in choices if cell >= 0), pane.cursor)


def _each_way(go: Callable[..., None], help: str, *commands: Command) -> KeyTable:
    ways = STEPS | JUMPS | EDGES
    return {each: Binding(partial(go, *ways[each]), help, more=True) for each in commands}


CURSOR_KEYS: KeyTable = {
    **_each_way(_step, "move", *STEPS),
    Command.NEXT: Binding(to_unfinished_number, "to an unfinished number", more=True),
    Command.PREVIOUS: Binding(
        partial(to_unfinished_number, forwards=False), "to an unfinished number", more=True
    ),
    **_each_way(_jump, "to the next covered cell", *JUMPS),
    **_each_way(_to_edge, "to the left, right edge", Command.EDGE_LEFT, Command.EDGE_RIGHT),
    **_each_way(_to_edge, "to the top, bottom", Command.EDGE_UP, Command.EDGE_DOWN),
}
"""The keys of every board screen, unless its own table gives them another meaning."""

MOVE_KEYS: KeyTable = {each: CURSOR_KEYS[each]._replace(short="move", more=False) for each in STEPS}
"""The arrows, for a table that wants them on the key line and on Help's first page."""


class CountingScreen(Screen):
    """A board or a list that takes counts, `gg` and `G`, as vi does."""

    typed = ""
    """Keys that wait for another: a count, or the first `g` of `gg`."""
    count = 1
    """The number that was typed before the command in hand, as in `5j`."""

    def go_to_row(self, model: Model, row: int) -> None:
        """Go to a row, counted from 1, or to the last if there are fewer."""
        raise NotImplementedError

    def key(self, model: Model, name: str) -> bool:
        """Take part of a count, `gg` or `G`. A key that the player has bound keeps its command."""
        command, letter = model.keymap.commands.get(name), ALIASES.get(name, name)
        typed, self.typed = self.typed, ""
        digits = typed.rstrip("g")
        self.count = int(typed) if typed.isdigit() else 1
        if (letter, command) == ("G", Command.EDGE_DOWN):
            self.go_to_row(model, int(digits or ALL_ROWS))
        elif (letter, command) == ("g", None) and typed.endswith("g"):
            self.go_to_row(model, int(digits or 1))
        elif (letter, command) == ("g", None):
            self.typed = typed + "g"
        elif name in _DIGITS and (command is None or (digits and (name, command) == _ZERO)):
            self.typed = (digits + name).lstrip("0")[:_MOST_DIGITS]
        else:
            return bool(typed) and name == "esc"
        return True


class BoardScreen(CountingScreen):
    """A board with a cursor and a panel. A subclass gives the `KEYS`, `marks` and `panel`."""

    def __init_subclass__(cls) -> None:
        cls.KEYS = {**cls.KEYS, **{k: each for k, each in CURSOR_KEYS.items() if k not in cls.KEYS}}

    def __init__(self, pane: BoardPane) -> None:
        self.pane = pane

    def marks(self) -> Mapping[int, Mark]:
        return {}

    def odds(self) -> Odds | None:
        return None

    def panel(self, model: Model) -> Panel:
        raise NotImplementedError

    def go_to_row(self, model: Model, row: int) -> None:
        grid = self.pane.position.grid
        self.pane.cursor = grid.cell(grid.xy(self.pane.cursor)[0], min(row, grid.height))

    def key(self, model: Model, name: str) -> bool:
        """Take part of a count, or a character that the table names, if it is not bound."""
        if super().key(model, name):
            return True
        if named := len(name) == 1 and name in self.KEYS and name not in model.keymap.commands:
            self.command(model, name)
        return named

    def command(self, model: Model, command: Command | str) -> None:
        """Do what the table says. A note stays while the cursor moves."""
        if command not in CURSOR_KEYS:
            self.note = ""
        super().command(model, command)

    def click(self, model: Model, click: Click) -> None:
        self.note = self.typed = ""
        self.pane.point(click)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)

    def settle(self, model: Model) -> None:
        self.pane.fit(model)

    def view(self, model: Model, frame: Frame) -> None:
        panel, at = self.panel(model), self.pane.geometry
        self.pane.draw(frame, self.marks(), self.odds())
        draw_status(frame, at, panel.title, panel.gauges, panel.done)
        if model.question:
            draw_text(frame, at.text, [[(model.question.text, Style.STRONG)]])
        else:
            draw_text(frame, at.text, panel.lines, key_text(model.keymap, panel.keys))
        if typed := self.typed:
            frame.put(frame.width - len(typed) - 2, 0, f" {typed} ", Style.BAR_TITLE)
