"""The way of a move from the play screen to the game: the guard, the deal, and what follows."""

from collections import deque
from functools import partial

from minesweeper_tui.deal.options import Dealt
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Change
from minesweeper_tui.engine.position import EXPLODED, NUMBERS
from minesweeper_tui.play.quick import nearest_actionable, satisfied_by
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.advice import Advice
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import draw_text
from minesweeper_tui.ui.chrome import key_text
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.ending import Ending
from minesweeper_tui.ui.playing.mouse import Mouse
from minesweeper_tui.ui.playing.race import race_lines
from minesweeper_tui.wording.game import deal_notice, why_nothing

_GUESS = "There is a sure move. Press again to guess anyway."
_GUESSED_FLAG = "That flag is a guess, so the guard kept the cells around it covered."


class Moves:
    """The moves of one game, and what the panel says of them."""

    def __init__(self, session: Session, pane: BoardPane) -> None:
        self.session, self.pane = session, pane
        self.advice = Advice(pane, session.game.position, session)
        self.mouse = Mouse(session, pane, self.click)
        self.ending: Ending | None = None
        self.note = ""
        self._chords: deque[int] = deque()
        """In quick play, the numbers that the last flag satisfied and that are still to open."""

    @property
    def state(self) -> object:
        """All that its part of the picture depends on."""
        return self.note, self.advice.state, self.ending and self.ending.rank

    def command(self, model: Model, command: Command) -> None:
        session, self.note = self.session, ""
        if command is Command.REVEAL:
            self.click(model, Action.REVEAL, session.cursor)
        elif command is Command.FLAG:
            self.click(model, Action.FLAG, session.cursor)
        elif command is Command.CHORD:
            self._chord(model, session.cursor)
        elif command is Command.NEXT:
            self._go_to_work(model)
        elif command in (Command.UNDO, Command.REDO):
            change = session.step(Action(command))
            self.note = "" if change else f"Nothing to {command}."
            self._changed(model, change, onwards=False)
        else:
            self.advice.command(model, command)

    def click(self, model: Model, action: Action, cell: int) -> None:
        """On a number, a reveal chords, and a flag marks what must be mines."""
        if self.session.game.position.glyphs[cell] in NUMBERS:
            action = Action.FLAG_AROUND if action is Action.FLAG else Action.CHORD
        elif action is Action.FLAG and model.settings.question_marks:
            action = Action.MARK
        self.move(model, action, cell)

    def move(self, model: Model, action: Action, cell: int, warning: str = _GUESS) -> None:
        """The guard gives the `warning` if it holds the move back."""
        game, deal = self.session.game, partial(self._deal, model, action, cell)
        if model.settings.guard and game.started and action in OPENING_ACTIONS and not game.over:
            self.advice.guard(model, game.targets(action, cell), deal, partial(self._warn, warning))
        elif not game.over:
            deal()

    def give_up(self) -> None:
        """Slow work was cancelled or refused, so nothing must start it again unasked."""
        self.advice.odds_on = False
        self._chords.clear()

    def settle(self, model: Model) -> None:
        self.mouse.settle(model)
        while self._chords and not model.task:
            if self.session.game.targets(Action.CHORD, cell := self._chords.popleft()):
                self.move(model, Action.CHORD, cell, _GUESSED_FLAG)
        self.pane.wave = self.ending.wave(model.now) if self.ending else None
        self.advice.settle(model)

    def _chord(self, model: Model, cell: int) -> None:
        """Off a number it is no move at all, so it neither deals nor starts the clock."""
        game = self.session.game
        if game.position.glyphs[cell] in NUMBERS:
            self.move(model, Action.CHORD, cell)
        elif not game.over:
            self.note = "A chord needs a number under the cursor."

    def _go_to_work(self, model: Model) -> None:
        session = self.session
        session.quick |= session.game.started and session.result is None
        if cell := nearest_actionable(session.game.position, session.cursor):
            session.cursor = cell
        elif session.game.started:
            hint = model.keymap.first(Command.HINT)
            self.note = f"No number gives a move on its own now. Press {hint} for a hint."

    def _warn(self, warning: str) -> None:
        self.note = warning
        self._chords.clear()

    def _deal(self, model: Model, action: Action, cell: int) -> None:
        play = partial(self._play, model, action, cell)
        if dealing := self.session.dealing(action, cell):
            model.run("Dealing", dealing, play)
        else:
            play(None)

    def _play(self, model: Model, action: Action, cell: int, dealt: Dealt | None) -> None:
        session, game, asked = self.session, self.session.game, self.session.deal
        session.quick |= model.settings.quick and session.result is None
        change = session.play(action, cell, dealt)
        why = "" if change else why_nothing(game.position, action, cell)
        self.note = why or (deal_notice(asked, session) if dealt else "")
        if model.settings.quick:
            self._chords += satisfied_by(game.position, change.flagged)
        self._changed(model, change)

    def _changed(self, model: Model, change: Change, *, onwards: bool = True) -> None:
        if not change:
            return
        session, game = self.session, self.session.game
        self.pane.show(game, show_mines=model.settings.show_mines)
        self.advice.follow(game.position, onwards=onwards)
        self.ending = Ending(model, session) if game.over else None
        if game.outcome is Outcome.LOST:
            # After a chord the cursor would draw the eye away from the mine.
            session.cursor = game.position.glyphs.index(EXPLODED)
            session.mines_shown |= model.settings.show_mines
            self.advice.judge(model)

    def draw_panel(self, model: Model, frame: Frame, first: list[Line]) -> None:
        """`first` are lines that come before the coach's, though not before a result."""
        advice, at = self.advice, self.pane.geometry
        lines, keys = first + advice.lines(title=not self.ending), advice.keys()
        if self.ending:
            self.ending.draw(frame, at, lines, model.keymap, keys)
        else:
            if not advice.lines():
                lines = race_lines(self.session, at.text) + lines
            draw_text(frame, at.text, lines, key_text(model.keymap, keys))
