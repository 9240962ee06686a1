"""The solver plays, and gives its reasons. It follows the very hints that a player gets."""

from functools import partial

from minesweeper_tui.deal.options import Dealt, Level
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.advice import remark_marks
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, progress
from minesweeper_tui.ui.chrome import KeyHint, draw_keys
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import deal_name
from minesweeper_tui.wording.hints import hinting
from minesweeper_tui.wording.reasons import Remark

_PAUSES = (6.0, 3.0, 1.5, 0.7, 0.3, 0.1, 0.03)
_KEYS: list[KeyHint] = [
    ((Command.UP, Command.DOWN), "speed"),
    (Command.RIGHT, "step"),
    (Command.REVEAL, "pause"),
    (Command.NEW, "new board"),
    (Command.MENU, "back"),
    (Command.QUIT, "quit"),
]
_ENDINGS = {Outcome.WON: "The solver cleared the board.", Outcome.LOST: "The solver hit a mine."}


class WatchScreen(Screen):
    def __init__(self, model: Model, level: Level) -> None:
        self.speed = 2
        self._deal(model, level)

    def _deal(self, model: Model, level: Level) -> None:
        self.session = Session(model.new_session(level).options._replace(win=WinRule.CLEAR))
        self.pane = BoardPane(self.session.game.position, self.session.cursor)
        self.remark = Remark("The solver makes its first reveal.", guess=self.session.cursor)
        self.paused = False
        self.since = model.now

    def command(self, model: Model, command: Command) -> None:
        match command:
            case Command.MENU:
                model.close()
            case Command.NEW:
                self._deal(model, self.session.options.level)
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
        """Do what the remark on show says, then think of the next."""
        session, remark = self.session, self.remark
        for mine in remark.mines:
            if session.game.position.glyphs[mine] != FLAGGED:
                session.play(Action.FLAG, mine)
        for cell in remark.safe:
            session.play(Action.REVEAL, cell)
        if remark.guess is None:
            self._think(model)
        else:
            dealing = session.dealing(Action.REVEAL, remark.guess) or (lambda _: None)
            model.run("Dealing", dealing, partial(self._guess, model, remark.guess))

    def _guess(self, model: Model, cell: int, dealt: Dealt | None) -> None:
        self.session.play(Action.REVEAL, cell, dealt)
        self._think(model)

    def _think(self, model: Model) -> None:
        self.pane.show(self.session.game)
        self.remark = Remark(_ENDINGS.get(self.session.game.outcome, ""))
        if not self.session.game.over:
            work = hinting(self.session)
            model.run("Thinking", lambda _: work(), partial(self._say, model))

    def _say(self, model: Model, remarks: list[Remark]) -> None:
        self.remark = next(each for each in remarks if each.safe or each.mines or each.guess)
        self.session.cursor = self.pane.cursor = self.remark.cells[0]
        self.since = model.now

    def view(self, model: Model, frame: Frame) -> None:
        session = self.session
        state = "Paused" if self.paused else f"Speed {self.speed + 1}"
        at, game = self.pane.geometry, session.game
        self.pane.draw(frame, remark_marks(self.remark))
        self.pane.draw_cursor(frame)
        title = ["The solver plays", deal_name(session), state]
        draw_status(frame, at, title, [counter(game)], progress(game))
        draw_text(frame, at.text, [[(self.remark.text, Style.TEXT)]])
        draw_keys(frame, model.keymap, _KEYS)
