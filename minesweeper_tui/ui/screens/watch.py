"""The solver plays, and gives its reasons. It follows the very hints that a player gets."""

from collections.abc import Sequence
from functools import partial

from minesweeper_tui.coach.guesses import BestGuess
from minesweeper_tui.coach.hints import Hint, SafeMove, hint
from minesweeper_tui.deal.options import Dealt, Level
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, progress
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.ui.chrome import BACK, QUIT, KeyHint
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.arguments import step_pages, topic
from minesweeper_tui.wording.game import deal_name
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Page, Voice, capital

_PAUSES = (6.0, 3.0, 1.5, 0.7, 0.3, 0.1, 0.03)
_KEYS: list[KeyHint] = [
    ((Command.UP, Command.DOWN), "speed"),
    (Command.RIGHT, "step"),
    (Command.REVEAL, "play or stop"),
    (Command.NEW, "new"),
    BACK,
    QUIT,
]
_ENDINGS = {Outcome.WON: "The solver cleared the board.", Outcome.LOST: "The solver hit a mine."}


class WatchScreen(Screen):
    """The screen on which the solver plays: it shows each step's reasons, and then the move."""

    def __init__(self, model: Model, level: Level) -> None:
        self.speed = 2
        self._new_board(model, level)

    def _new_board(self, model: Model, level: Level) -> None:
        # A seed of its own, or it would show boards that the player may yet play for a time.
        seed = int(model.random().random() * 2**48)
        options = model.new_session(level).options._replace(win=WinRule.CLEAR, seed=seed)
        self.session = Session(options)
        self.pane = BoardPane(self.session.game.position, self.session.cursor)
        self.reader = Reader([Page("", [["The solver makes its first reveal."]], {})])
        self.guess: int | None = self.session.cursor
        """The cell to reveal next, when no cell is proved safe."""
        self.paused = False
        self.since = model.now

    def command(self, model: Model, command: Command) -> None:
        match command:
            case Command.MENU:
                model.close()
            case Command.NEW | Command.NEW_NOW:
                self._new_board(model, self.session.options.level)
            case Command.REVEAL | Command.PAUSE:
                self.paused = not self.paused
            case Command.RIGHT if not self.session.game.over:
                self.paused = True
                self._step(model)
            case Command.UP | Command.DOWN:
                self.speed += 1 if command is Command.UP else -1
                self.speed = max(0, min(self.speed, len(_PAUSES) - 1))

    def refused(self, why: str) -> None:
        self.paused = True

    def next_change(self, model: Model) -> float | None:
        if self.paused or self.session.game.over:
            return None
        return self.since + _PAUSES[self.speed] - model.now

    def settle(self, model: Model) -> None:
        self.pane.fit(model)
        wait = self.next_change(model)
        if wait is not None and wait <= 0 and not model.task:
            self._step(model)

    def _step(self, model: Model) -> None:
        """Read on; or do what has been said, and think of the next move."""
        session, box, self.since = self.session, self.pane.geometry.text, model.now
        if self.reader.has_more(box):
            self.reader.turn(box)
        elif step := self.reader.page.step:
            for mine in step.mines:
                session.play(Action.FLAG, mine)
            for cell in step.safe:
                session.play(Action.REVEAL, cell)
            self._think(model)
        elif self.guess:
            dealing = session.dealing(Action.REVEAL, self.guess) or (lambda _: None)
            model.run("Dealing", dealing, partial(self._reveal_guess, model, self.guess))

    def _reveal_guess(self, model: Model, cell: int, dealt: Dealt | None) -> None:
        self.session.play(Action.REVEAL, cell, dealt)
        self._think(model)

    def _think(self, model: Model) -> None:
        """Show the board as it now is, and find the next move if the game goes on."""
        game, cursor = self.session.game, self.pane.cursor
        self.pane.show(game)
        if game.over:
            self.reader = Reader([Page("", [[_ENDINGS[game.outcome]]], {})])
        else:
            position = game.position
            model.run("Thinking", lambda _: hint(position, cursor), partial(self._show_hint, model))

    def _show_hint(self, model: Model, found: Hint) -> None:
        """Put the reasons for the next move in the panel, and the cursor where they apply."""
        voice, self.since = Voice(self.session.game.position), model.now
        if isinstance(found, SafeMove):
            step = found.steps[0]
            self.reader = Reader(step_pages(voice, step, capital(topic(step))))
            self.pane.cursor = (*step.places, *step.safe, *step.mines)[0]
        elif isinstance(found, BestGuess):
            self.reader = Reader(hint_pages(voice, found, self.session.deal)[1:])
            self.pane.cursor = self.guess = found.cell

    def view(self, model: Model, frame: Frame) -> None:
        session, reader, at = self.session, self.reader, self.pane.geometry
        self.pane.draw(frame, reader.marks(at.text))
        self.pane.draw_cursor(frame)
        state = "Paused" if self.paused else f"Speed {self.speed + 1}"
        title = ["The solver plays", deal_name(session), state]
        draw_status(frame, at, title, [counter(session.game)], progress(session.game))
        heading: list[Line] = [[(reader.page.title, Style.STRONG)]] if reader.page.title else []
        draw_text(frame, at.text, heading + reader.lines(at.text))

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return _KEYS
