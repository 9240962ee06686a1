"""The way of a move, from Space or `f` to the game."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import EXPLODED, NUMBERS
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.play.session import Prepared, Session, Stopped
from minesweeper_tui.ui.advice import Advice
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.ending import Ending
from minesweeper_tui.ui.playing.quick import QuickPlay
from minesweeper_tui.wording.game import deal_notice, why_nothing

MINE = "That would open a mine. Press again to open it anyway."
GUESS = "There is a sure move. Press again to guess anyway."
GUESSED_FLAG = "That flag is a guess, so the guard kept the cells around it covered."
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
        self.quick = QuickPlay(session)
        self._read_by = 0.0
        """The earliest time by which the last warning can have been read."""

    def click(self, model: Model, asked: Action, cell: int) -> None:
        """Press by mouse. The second half of a double click overrules no warning."""
        if model.now < self._read_by:
            self.session.stopped = None
        self.press(model, asked, cell)

    def press(self, model: Model, asked: Action, cell: int) -> None:
        """Reveal or flag a cell, by key or mouse. On a number, that acts on its neighbours."""
        self.note, game = "", self.session.game
        action = action_at(game, cell, asked, question_marks=model.settings.question_marks)
        if not game.over:
            self.play(model, action, cell)

    @property
    def dared(self) -> bool:
        """Whether the press just before would have opened a known mine."""
        return self.session.stopped is not None and self.session.stopped.mine

    def play(self, model: Model, action: Action, cell: int, *, by_itself: bool = False) -> None:
        """Make a move. The guard and the deal can be slow, so they run aside, as a task."""
        session, promised = self.session, self.session.deal

        def make_move(prepared: Prepared) -> None:
            if isinstance(prepared, Stopped):
                session.play(action, cell, prepared)
                self._warn(model, mine=prepared.mine, by_itself=by_itself)
                return
            if model.settings.quick:
                session.use_quick_play()
            change = session.play(action, cell, prepared)
            self.quick.follow(model, change)
            # A deal can fall short of its promise, such as no guessing, and then it says so.
            if prepared and (notice := deal_notice(promised, session)):
                self.note = notice
            if change:
                self._show(model)
            else:
                self.note = why_nothing(session.game.position, action, cell) or self.note

        guard, called_mine = model.settings.guard, self.advice.calls_mine
        if work := session.prepare(action, cell, guard=guard, called_mine=called_mine):
            model.run("Thinking" if session.game.started else "Dealing", work, make_move)
        else:
            make_move(None)

    def _warn(self, model: Model, *, mine: bool, by_itself: bool) -> None:
        self._read_by = model.now + _DOUBLE_CLICK_SECONDS
        self.quick.stop()
        if not by_itself:
            self.note = MINE if mine else GUESS
        elif mine:
            # Quick play's chord was no try of the player's.
            self.note, self.session.stopped = WRONG_FLAG, None
        else:
            self.note = GUESSED_FLAG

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
            if not self.session.game.over:
                self.play(model, Action.CHORD, cell, by_itself=True)
        self.pane.flourish = self.ending.flourish(model.now) if self.ending else None
        self.advice.settle(model)
