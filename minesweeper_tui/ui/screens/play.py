"""The game itself: what each key does, and the way of a move from the key to the session."""

from collections import deque
from functools import partial
from typing import ClassVar

from minesweeper_tui.engine.game import Action, Outcome
from minesweeper_tui.engine.position import EXPLODED, NUMBERS
from minesweeper_tui.play.clicks import action_at, nearest_actionable, satisfied_by
from minesweeper_tui.play.session import Assist, Prepared, Session, Stopped
from minesweeper_tui.ui.board.advice import HINT_KEY, ODDS_KEY, WHY_KEY, Advice
from minesweeper_tui.ui.board.screen import (
    CURSOR_KEYS,
    MOVE_KEYS,
    BoardPane,
    BoardScreen,
    Panel,
    to_unfinished_number,
)
from minesweeper_tui.ui.board.view import Mark, Odds
from minesweeper_tui.ui.events import Click, Drag, Key, Release
from minesweeper_tui.ui.frame import Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import HELP_KEY, QUIT_KEY, Binding, KeyTable, Model
from minesweeper_tui.ui.playing.mouse import Mouse
from minesweeper_tui.ui.playing.panel import Ending, game_panel
from minesweeper_tui.ui.playing.pause import PauseScreen
from minesweeper_tui.wording.game import deal_notice, undo_notice, why_nothing

MINE = "That would open a mine. Press again to open it anyway."
GUESS = "There is a sure move. Press again to guess anyway."
GUESSED_FLAG = "That flag is a guess, so the guard kept the cells around it covered."
WRONG_FLAG = "A flag here is wrong, so the cells around it stay covered."
_KEPT = "Your last game is kept in the History."
_FLOURISH_FRAME_SECONDS = 0.03
_DOUBLE_CLICK_SECONDS = 0.5
_MOVE_KEYS = {key: each._replace(shown=lambda s: s.playing()) for key, each in MOVE_KEYS.items()}


class PlayScreen(BoardScreen):
    """The screen on which a game is played. A move goes from `press` to `_try` to `_play`.

    Other screens are imported when their key is pressed, since the first frame needs none.
    """

    shows_board = True

    def __init__(self, model: Model) -> None:
        self.session = session = model.session
        super().__init__(BoardPane(session.game.position, session.cursor))
        self.pane.show(session.game)
        self.advice = Advice(self.pane, session.game.position, session)
        self.mouse = Mouse(session, self.pane, self._press_by_mouse)
        self.ending: Ending | None = None
        """The result, once a move has ended the game."""
        resumed = session.resumed and session.in_progress
        self.note = "Here is your game, as you left it." if resumed else model.opening_note
        model.opening_note = ""
        self._start = None if session.game.log else session.options.start
        """The cell that is to be revealed for the player, as on a daily board."""
        self._satisfied: deque[int] = deque()
        """In quick play, the numbers that got their last flag, and are still to be chorded."""
        self._read_by = 0.0
        """The earliest time by which the last warning can have been read."""

    def playing(self) -> bool:
        return not self.session.game.over

    def won(self) -> bool:
        return self.session.game.outcome is Outcome.WON

    def lost(self) -> bool:
        return self.session.game.outcome is Outcome.LOST

    @property
    def dared(self) -> bool:
        """Whether the press just before would have opened a known mine."""
        return self.session.stopped is not None and self.session.stopped.mine

    # Moves

    def press(self, model: Model, asked: Action) -> None:
        """Reveal or flag the cursor's cell. On a number, that acts on its neighbours."""
        self.note, game, cell = "", self.session.game, self.pane.cursor
        action = action_at(game, cell, asked, question_marks=model.settings.question_marks)
        self._try(model, action, cell)

    def _press_by_mouse(self, model: Model, asked: Action) -> None:
        """The second half of a double click overrules no warning."""
        if model.now < self._read_by:
            self.session.stopped = None
        self.press(model, asked)

    def _chord(self, model: Model) -> None:
        """Chord, and nothing else. Off a number it is no move."""
        if self.session.game.position.glyphs[self.pane.cursor] in NUMBERS:
            self.press(model, Action.CHORD)
        else:
            self.note = "A chord needs a number under the cursor."

    def _try(self, model: Model, action: Action, cell: int, *, by_itself: bool = False) -> None:
        """Try a move. The guard and the deal can be slow, so they run aside, as a task."""
        session, guard = self.session, model.settings.guard
        if session.game.over:
            return
        play = partial(self._play, model, action, cell, by_itself=by_itself)
        if work := session.prepare(action, cell, guard=guard, called_mine=self.advice.calls_mine):
            model.run("Thinking" if session.game.started else "Dealing", work, play)
        else:
            play(None)

    def _play(
        self, model: Model, action: Action, cell: int, prepared: Prepared, *, by_itself: bool
    ) -> None:
        session, promised = self.session, self.session.deal
        if isinstance(prepared, Stopped):
            session.play(action, cell, prepared)
            self._warn(model, mine=prepared.mine, by_itself=by_itself)
            return
        if model.settings.quick:
            session.use_quick_play()
        change = session.play(action, cell, prepared)
        if model.settings.quick:
            self._satisfied += satisfied_by(session.game.position, change.flagged)
        # A deal can fall short of its promise, such as no guessing, and then it says so.
        if prepared and (notice := deal_notice(promised, session)):
            self.note = notice
        if change:
            self._show(model)
        else:
            self.note = why_nothing(session.game.position, action, cell) or self.note

    def _warn(self, model: Model, *, mine: bool, by_itself: bool) -> None:
        self._read_by = model.now + _DOUBLE_CLICK_SECONDS
        self._satisfied.clear()
        if not by_itself:
            self.note = MINE if mine else GUESS
        elif mine:
            # Quick play's chord was no try of the player's.
            self.note, self.session.stopped = WRONG_FLAG, None
        else:
            self.note = GUESSED_FLAG

    def _step(self, model: Model, action: Action) -> None:
        """Undo or redo."""
        if self.session.step(action):
            self.pane.cursor = self.session.cursor
            self._show(model, undone=True)
            if action is Action.UNDO:
                self.note = undo_notice(self.session) or self.note
        else:
            self.note = f"Nothing to {action}."

    def _show(self, model: Model, *, undone: bool = False) -> None:
        """Bring the board, the advice and the result up to date with the game."""
        session, game = self.session, self.session.game
        self.pane.show(game, show_mines=model.settings.show_mines)
        self.advice.follow(game.position, onwards=not undone)
        self.ending = Ending(model, session) if game.over else None
        if self.ending and self.ending.worst:
            _, self.pane.cursor = self.ending.worst
        if self.lost():
            # After a chord the cursor would draw the eye away from the mine.
            self.pane.cursor = game.position.glyphs.index(EXPLODED)
            session.mines_shown |= model.settings.show_mines
            self.advice.judge(model)

    def _next(self, model: Model) -> None:
        """Go to the next unfinished number or, in quick play, to the nearest that gives a move."""
        session = self.session
        if not (model.settings.quick and session.in_progress):
            to_unfinished_number(self, model)
            return
        cell, self.note = nearest_actionable(session.game.position, self.pane.cursor), ""
        self.pane.cursor = cell or self.pane.cursor
        if session.game.started:
            session.use_quick_play()
            if not cell:
                hint = model.keymap.first(Command.HINT)
                self.note = f"No number gives a move on its own now. Press {hint} for a hint."

    # Other games and other screens

    def _new_now(self, model: Model) -> None:
        if self.session.finishes and self.session.result:
            from minesweeper_tui.ui.screens.course import after_game

            after_game(model)
        else:
            self._leave_for(model, model.new_session(self.session.options.level))

    def _new_word(self) -> str:
        if self.session.finishes and not self.playing():
            return "go on"
        return "new" if self.playing() else "new game"

    def _new(self, model: Model) -> None:
        if self.session.worth_keeping:
            model.ask("Leave this game for a new one?", partial(self._new_now, model), Command.NEW)
        else:
            self._new_now(model)

    def _restart(self, model: Model) -> None:
        restart = partial(self._leave_for, model, self.session.again())
        if self.session.worth_keeping:
            model.ask("Start this board again?", restart, Command.RESTART)
        else:
            restart()

    def _leave_for(self, model: Model, other: Session) -> None:
        model.opening_note = _KEPT if self.session.worth_keeping else ""
        model.begin(other)

    def _menu(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.menu import MenuScreen

        model.open(MenuScreen())

    def _review(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.replay import watch_again

        watch_again(model, self.session)

    def _study(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.study import study_game

        self.session.assist(Assist.STUDY)
        study_game(model, self.session.game, self.pane.cursor)
        model.screen.shows_board = True  # so the clock runs on

    def _share(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.sharing import share

        share(model, self.session)

    def _train(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.course import train_on

        if self.advice.steps:
            train_on(model, self.advice.steps)

    def _try_again(self, model: Model) -> None:
        from minesweeper_tui.ui.screens.course import try_again

        before, fatal = self.session.game.before_last_move()
        try_again(model, before, fatal.cell)

    # After a game, the key line shows six keys at most.
    KEYS: ClassVar[KeyTable] = {
        **CURSOR_KEYS,
        **_MOVE_KEYS,
        Command.NEXT: CURSOR_KEYS[Command.NEXT]._replace(run=_next),
        Command.REVEAL: Binding(
            partial(press, asked=Action.REVEAL), "reveal a cell", "reveal", playing
        ),
        Command.FLAG: Binding(partial(press, asked=Action.FLAG), "flag a mine", "flag", playing),
        Command.CHORD: Binding(_chord, "chord, never reveal a #", when=playing, more=True),
        "5 then arrow": Binding(None, "move five times", more=True),
        "left click": Binding(None, "reveal", more=True),
        "right click": Binding(None, "flag", more=True),
        "both buttons": Binding(None, "chord", more=True),
        Command.ODDS: ODDS_KEY,
        Command.RESTART: Binding(_restart, "same board again", more=True),
        Command.SHARE: Binding(_share, "share this board", "share", shown=won, more=True),
        Command.TRAIN: Binding(
            _train,
            "practise what a hint shows",
            more=True,
            short="practise this",
            shown=lambda self: self.lost() and bool(self.advice.train_keys()),
        ),
        Command.REVIEW: Binding(
            _review, "review a finished game", "review", lambda self: not self.playing(), more=True
        ),
        Command.UNDO: Binding(
            partial(_step, action=Action.UNDO), "undo a move", "take it back", shown=lost
        ),
        Command.REDO: Binding(partial(_step, action=Action.REDO), "redo a move", more=True),
        Command.HINT: HINT_KEY._replace(shown=lambda self: self.playing() or self.advice.has_more),
        Command.WHY: WHY_KEY,
        Command.NEW: Binding(_new, "new game", _new_word),
        Command.NEW_NOW: Binding(_new_now, "new game, at once", more=True),
        Command.PAUSE: Binding(
            lambda _, model: model.open(PauseScreen()), "pause", when=playing, more=True
        ),
        Command.STUDY: Binding(_study, "study this position", more=True),
        Command.TAKE_UP: Binding(_try_again, "retry the losing move", when=lost, more=True),
        Command.MENU: Binding(_menu, "menu", "menu"),
        Command.HELP: HELP_KEY._replace(shown=lambda self: not self.lost()),
        Command.QUIT: QUIT_KEY._replace(shown=lambda self: not self.lost(), more=True),
    }

    # Events

    def key(self, model: Model, name: str) -> bool:
        """A key first ends any click in hand. Only the same press again overrules a warning."""
        if self.dared and model.keymap.commands.get(name) not in (Command.REVEAL, Command.CHORD):
            self.note, self.session.stopped = "", None
        return self.mouse.interrupt(model, Key(name)) or super().key(model, name)

    def click(self, model: Model, click: Click) -> None:
        self.note = self.typed = ""
        self.mouse.press(model, click)

    def drag(self, model: Model, drag: Drag) -> None:
        self.mouse.drag(drag)

    def release(self, model: Model, release: Release) -> None:
        """End a click. One on the key line's `new` answers the question that its press raised."""
        question = model.question
        if question and question.again is Command.NEW and release.row == model.height - 1:
            model.question = None
            question.then()
        else:
            self.mouse.release(model, release)

    def refused(self, why: str) -> None:
        """Say that slow work was cancelled, and stop whatever would start it again unasked."""
        self.note, self.advice.odds_on = why, False
        self._satisfied.clear()

    def settle(self, model: Model) -> None:
        """Do what follows by itself: a first reveal, quick play's chords, the odds."""
        self.session.assists_allowed = model.settings.assists
        if self._start is not None and not model.task:
            start, self._start = self._start, None
            self._try(model, Action.REVEAL, start)
        self.mouse.settle(model)
        while self._satisfied and not model.task:
            number = self._satisfied.popleft()
            if self.session.game.targets(Action.CHORD, number):
                self._try(model, Action.CHORD, number, by_itself=True)
        self.pane.flourish = self.ending.flourish(model.now) if self.ending else None
        self.advice.settle(model)
        self.session.cursor = self.pane.cursor
        super().settle(model)

    def next_change(self, model: Model) -> float | None:
        """Return the seconds to the next frame of a win's flourish, or to a click's timeout."""
        if self.pane.flourish is not None:
            return _FLOURISH_FRAME_SECONDS
        return None if self.mouse.deadline is None else self.mouse.deadline - model.now

    # Drawing

    def marks(self) -> dict[int, Mark]:
        return self.advice.marks()

    def odds(self) -> Odds | None:
        return self.advice.odds

    def panel(self, model: Model) -> Panel:
        note: Line = [(self.note, Style.BAD if self.dared else Style.TEXT)] if self.note else []
        return game_panel(model, self.advice, self.ending, note)
