"""The game itself."""

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, NUMBERS, Position
from minesweeper_tui.play.options import Deal
from minesweeper_tui.play.session import Session
from minesweeper_tui.play.words import mines_shown, won_by
from minesweeper_tui.ui.board_view import FATAL, WRONG_FLAG, Mark, draw_board, draw_marks
from minesweeper_tui.ui.chrome import KeyHint, draw_keys, draw_message, draw_status
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.navigation import destination
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.screens.menu import MenuScreen
from minesweeper_tui.ui.screens.pause import PauseScreen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.ui.viewport import Viewport

_WHEEL_CELLS = 3
_ALWAYS: list[KeyHint] = [(Command.MENU, "menu"), (Command.HELP, "help"), (Command.QUIT, "quit")]
_PLAYING: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal"),
    (Command.FLAG, "flag"),
    *_ALWAYS,
]
_OVER: list[KeyHint] = [(Command.RESTART, "same board"), (Command.NEW, "new board"), *_ALWAYS]


def begin(model: Model, session: Session) -> None:
    """Put a game on the screen, in place of whatever was there."""
    model.session = session
    screen = PlayScreen(session)
    model.screens = [screen]
    if session.options.start is not None and not session.game.log:
        screen.move(Action.REVEAL, session.options.start)


class PlayScreen(Screen):
    shows_board = True

    def __init__(self, session: Session) -> None:
        self.session = session
        self.viewport = Viewport(session.grid)
        self.message: list[Line] = []
        self.offer: Session | None = None
        """The game that starts if the player agrees to leave this one."""
        self.shown = session.game.position

    def key(self, model: Model, name: str) -> bool:
        offer, self.offer = self.offer, None
        if offer is None:
            return False
        command = model.keymap.commands.get(name)
        if command is Command.YES:
            begin(model, offer)
        return command is not Command.QUIT

    def command(self, model: Model, command: Command) -> None:
        session = self.session
        cursor = destination(session.game.position, session.cursor, command)
        if cursor is not None:
            session.cursor = cursor
            return
        match command:
            case Command.REVEAL:
                self._reveal(session.cursor)
            case Command.FLAG:
                self._flag(session.cursor)
            case Command.NEW:
                options = session.options.fresh(session.options.level, model.next_seed())
                self._leave_for(model, Session(options))
            case Command.RESTART:
                self._leave_for(model, session.again())
            case Command.PAUSE if not session.game.over:
                model.open(PauseScreen())
            case Command.MENU:
                model.open(MenuScreen(model, begin))
            case Command.HELP:
                model.open(HelpScreen())

    def click(self, model: Model, click: Click) -> None:
        cell = self.viewport.cell_at(click.column, click.row)
        if cell is None:
            return
        self.offer = None
        self.session.cursor = cell
        self.viewport.hold(cell)
        if click.button == "left":
            self._reveal(cell)
        elif click.button == "right":
            self._flag(cell)
        else:
            self.move(Action.CHORD, cell)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        dx, dy = wheel.dx * _WHEEL_CELLS, wheel.dy * _WHEEL_CELLS
        if self.viewport.geometry.rows == self.session.grid.height:
            dx, dy = dx + dy, 0
        self.session.cursor = self.viewport.scroll(dx, dy, self.session.cursor)

    def settle(self, model: Model) -> None:
        self.viewport.follow(self.session.cursor, model.width, model.height)

    def move(self, action: Action, cell: int) -> None:
        game = self.session.game
        if game.over:
            return
        change = self.session.play(action, cell)
        self.shown = mines_shown(game) if game.outcome is Outcome.LOST else game.position
        self.message = [] if change else _why_nothing(game.position, action, cell)

    def _reveal(self, cell: int) -> None:
        self.move(Action.CHORD if self._is_number(cell) else Action.REVEAL, cell)

    def _flag(self, cell: int) -> None:
        self.move(Action.FLAG_AROUND if self._is_number(cell) else Action.FLAG, cell)

    def _is_number(self, cell: int) -> bool:
        return self.session.game.position.glyphs[cell] in NUMBERS

    def _leave_for(self, model: Model, other: Session) -> None:
        if self.session.in_progress:
            self.offer = other
        else:
            begin(model, other)

    def view(self, model: Model, frame: Frame) -> None:
        session, game = self.session, self.session.game
        draw_status(frame, session)
        draw_board(frame, self.viewport, self.shown)
        draw_marks(
            frame, self.viewport, self.shown, loss_marks(game, self.viewport), session.cursor
        )
        draw_keys(frame, model.keymap, _OVER if game.over else _PLAYING)
        draw_message(frame, self.viewport.geometry.message_top, self._message(model))

    def _message(self, model: Model) -> list[Line]:
        session, keymap = self.session, model.keymap
        if self.offer is not None:
            what = (
                "Start this board again?"
                if self.offer.options.seed == session.options.seed
                else "Leave this game for a new board?"
            )
            answer = f"{keymap.first(Command.YES)} for yes, any other key to play on."
            return [[(what, Style.STRONG), (answer, Style.TEXT)]]
        if session.game.over:
            return _result(session)
        if session.game.log:
            return self.message
        safe = "" if session.deal in (None, Deal.RANDOM) else " The first one is always safe."
        return [[(f"Press {keymap.first(Command.REVEAL)} to reveal a cell.{safe}", Style.QUIET)]]


def loss_marks(game: Game, viewport: Viewport) -> dict[int, Mark]:
    if game.outcome is not Outcome.LOST or game.layout is None:
        return {}
    glyphs, mines = game.position.glyphs, game.layout.mask
    return {
        cell: FATAL if mines[cell] else WRONG_FLAG
        for cell in viewport.cells()
        if glyphs[cell] == (EXPLODED if mines[cell] else FLAGGED)
    }


def _result(session: Session) -> list[Line]:
    game = session.game
    if game.outcome is Outcome.WON:
        return [[("You win!", Style.GOOD), (won_by(game), Style.TEXT)]]
    fatal = game.grid.name(game.position.glyphs.find(EXPLODED))
    return [[("You lose:", Style.BAD), (f"{fatal} was a mine.", Style.TEXT)]]


def _why_nothing(position: Position, action: Action, cell: int) -> list[Line]:
    if position.glyphs[cell] == FLAGGED:
        return [[("The flag protects this cell.", Style.QUIET)]]
    number, flags = position.number(cell), len(position.around(cell, b"F"))
    if action is Action.CHORD and number and flags != number:
        text = (
            f"This {number} has {flags} flag{'s' * (flags != 1)} around it; a chord needs {number}."
        )
        return [[(text, Style.QUIET)]]
    return []
