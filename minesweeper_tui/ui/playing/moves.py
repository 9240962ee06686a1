"""The way of a move, from Space or `f` to the game."""

from minesweeper_tui.deal.options import Dealt
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action
from minesweeper_tui.engine.position import EXPLODED, NUMBERS
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.advice import Advice
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.ending import Ending
from minesweeper_tui.ui.playing.guard import GUESS, GUESSED_FLAG, Guard
from minesweeper_tui.ui.playing.quick import QuickPlay
from minesweeper_tui.wording.game import deal_notice, why_nothing

MINE = "That would open a mine. Press again to open it anyway."
WRONG_FLAG = "A flag here is wrong, so the cells around it stay covered."
_DOUBLE_CLICK_SECONDS = 0.5


class Moves:
    """The moves of the game on the screen. A move goes from `press` to `play` to `_show`."""

    def __init__(self, session: Session, pane: BoardPane) -> None:
        self.session, self.pane = session, pane
        self.note = ""
        """What the panel says of the last key, such as why it did nothing."""
        self.ending: Ending | None = None
        """The result, once a move has ended the game."""
        self.advice = Advice(pane, session.game.position, session)
        self.guard = Guard(session)
        self.quick = QuickPlay(session)
        self.dared: list[int] = []
        """The cells, with a known mine among them, that the press just before would have opened."""
        self._read_by = 0.0
        """The earliest time by which the last warning can have been read."""

    def click(self, model: Model, asked: Action, cell: int) -> None:
        """Press by mouse. The second half of a double click overrules no warning."""
        if model.now < self._read_by:
            self.dared = []
            self.guard.warn([])
        self.press(model, asked, cell)

    def press(self, model: Model, asked: Action, cell: int) -> None:
        """Reveal or flag a cell, by key or mouse. On a number, that acts on its neighbours."""
        self.note, game = "", self.session.game
        action = action_at(game, cell, asked, question_marks=model.settings.question_marks)
        dared, self.dared = self.dared, []
        if self._opens_known_mine(action, cell) and (cells := game.targets(action, cell)) != dared:
            self._warn(model, MINE)
            self.dared = cells
            self.guard.warn(cells)
        else:
            self._guarded(model, action, cell, GUESS)

    def _warn(self, model: Model, warning: str) -> None:
        self.note, self._read_by = warning, model.now + _DOUBLE_CLICK_SECONDS

    def _opens_known_mine(self, action: Action, cell: int) -> bool:
        """Tell whether a move would open a cell that the screen is calling a mine."""
        game = self.session.game
        opening = action in OPENING_ACTIONS and not game.over
        return opening and any(map(self.advice.calls_mine, game.targets(action, cell)))

    def play(self, model: Model, action: Action, cell: int) -> None:
        """Make a move. Laying the mines for it can be slow, so that runs aside, as a task."""
        session, promised = self.session, self.session.deal

        def make_move(dealt: Dealt | None) -> None:
            if model.settings.quick:
                session.use_quick_play()
            change = session.play(action, cell, dealt)
            self.quick.follow(model, change)
            # A deal can fall short of its promise, such as no guessing, and then it says so.
            if dealt and (notice := deal_notice(promised, session)):
                self.note = notice
            if change:
                self._show(model)
            else:
                self.note = why_nothing(session.game.position, action, cell) or self.note

        if lay_mines := session.dealing(action, cell):
            model.run("Dealing", lay_mines, make_move)
        else:
            make_move(None)

    def _show(self, model: Model, *, undone: bool = False) -> None:
        """Bring the board, the advice and the result up to date with the game."""
        session, game = self.session, self.session.game
        self.pane.show(game, show_mines=model.settings.show_mines)
        self.advice.follow(game.position, onwards=not undone)
        self.ending = Ending(model, session) if game.over else None
        if game.outcome is Outcome.LOST:
            # After a chord the cursor would draw the eye away from the mine.
            session.cursor = game.position.glyphs.index(EXPLODED)
            session.mines_shown |= model.settings.show_mines
            self.advice.judge(model)

    def chord(self, model: Model, cell: int) -> None:
        """Chord, and nothing else. Off a number it is no move, so it starts no clock."""
        if self.session.game.position.glyphs[cell] in NUMBERS:
            self.press(model, Action.CHORD, cell)
        elif not self.session.game.over:
            self.note = "A chord needs a number under the cursor."

    def undo_or_redo(self, model: Model, action: Action) -> None:
        if self.session.step(action):
            self._show(model, undone=True)
        else:
            self.note = f"Nothing to {action}."

    def settle(self, model: Model) -> None:
        """Carry on with what follows a move by itself: quick play's chords, and the odds."""
        while not model.task and (cell := self.quick.next_chord()):
            if self._opens_known_mine(Action.CHORD, cell):
                self.note = WRONG_FLAG
                self.quick.stop()
            else:
                self._guarded(model, Action.CHORD, cell, GUESSED_FLAG)
        self.pane.flourish = self.ending.flourish(model.now) if self.ending else None
        self.advice.settle(model)

    def _guarded(self, model: Model, action: Action, cell: int, warning: str) -> None:
        """Play a move, unless the guard is on and stops it with this warning."""

        def stopped() -> None:
            self._warn(model, warning)
            self.quick.stop()

        if not self.session.game.over:
            self.guard.check(model, action, cell, lambda: self.play(model, action, cell), stopped)
