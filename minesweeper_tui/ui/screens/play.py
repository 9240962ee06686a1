"""The game itself: what each key does, and what the screen shows."""

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.events import Click, Drag, Key, Release, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.playing.mouse import Mouse
from minesweeper_tui.ui.playing.moves import Moves
from minesweeper_tui.ui.playing.panel import HELP_KEYS, draw_panel, key_line
from minesweeper_tui.ui.styles import Style

_FLOURISH_FRAME_SECONDS = 0.03
_KEPT = "Your last game is kept in the History."


class PlayScreen(Screen):
    """The screen on which a game is played.

    The `pane` is the board on the screen, with its cursor. `moves` makes the moves.
    """

    shows_board = True

    def __init__(self, model: Model) -> None:
        self.session = session = model.session
        self.pane = BoardPane(session.game.position, session.cursor)
        self.pane.show(session.game)
        self.moves = Moves(session, self.pane)
        self.mouse = Mouse(session, self.pane, self.moves.click)
        resumed = session.resumed and session.in_progress
        self.moves.note = "Here is your game, as you left it." if resumed else model.opening_note
        model.opening_note = ""
        self._start = None if session.game.log else session.options.start
        """The cell that is to be revealed for the player, as on a daily board."""

    def command(self, model: Model, command: Command) -> None:
        """Do what a key stands for."""
        session, moves = self.session, self.moves
        if moves.dared and command not in (Command.REVEAL, Command.CHORD):
            moves.note, session.stopped = "", None
        if command is Command.NEXT and model.settings.quick and session.in_progress:
            self.pane.prefix.typed = ""
            moves.note = moves.quick.go_to_move(model)
        elif self.pane.steer(command, wrap=model.settings.wrap):
            session.cursor = self.pane.cursor
        else:
            self._act(model, command)

    def _act(self, model: Model, command: Command) -> None:
        session, moves = self.session, self.moves
        moves.note = ""
        match command:
            case Command.REVEAL:
                moves.press(model, Action.REVEAL, session.cursor)
            case Command.FLAG:
                moves.press(model, Action.FLAG, session.cursor)
            case Command.CHORD:
                moves.chord(model, session.cursor)
            case Command.UNDO | Command.REDO:
                moves.undo_or_redo(model, Action(command))
            case Command.HINT | Command.WHY | Command.ODDS:
                moves.advice.command(model, command)
            case Command.NEW if session.worth_keeping:
                model.ask("Leave this game for a new one?", lambda: self._new(model), again=command)
            case Command.NEW | Command.NEW_NOW:
                self._new(model)
            case Command.RESTART if session.worth_keeping:
                model.ask("Start this board again?", lambda: self._restart(model), again=command)
            case Command.RESTART:
                self._restart(model)
            case _:
                # Imported late, since loading the other screens would double the start-up time.
                from minesweeper_tui.ui.screens.opening import open_screen

                open_screen(model, command, moves.advice.steps)

    def _new(self, model: Model) -> None:
        self._leave_for(model, model.new_session(self.session.options.level))

    def _restart(self, model: Model) -> None:
        self._leave_for(model, self.session.again())

    def _leave_for(self, model: Model, other: Session) -> None:
        model.opening_note = _KEPT if self.session.worth_keeping else ""
        model.begin(other)

    def key(self, model: Model, name: str) -> bool:
        """Take a key that is no command: one that ends a click, or the 5 of `5j`."""
        if self.mouse.interrupt(model, Key(name)):
            return True
        taken = self.pane.key(name, model.keymap)
        self.session.cursor = self.pane.cursor
        return taken

    def click(self, model: Model, click: Click) -> None:
        self.moves.note = self.pane.prefix.typed = ""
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

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)
        self.session.cursor = self.pane.cursor

    def refused(self, why: str) -> None:
        """Say that slow work was cancelled, and stop whatever would start it again unasked."""
        self.moves.note = why
        self.moves.advice.odds_on = False
        self.moves.quick.stop()

    def settle(self, model: Model) -> None:
        """Catch up after every event: do what follows by itself, and scroll to the cursor."""
        if self._start is not None and not model.task:
            start, self._start = self._start, None
            self.moves.play(model, Action.REVEAL, start)
        self.mouse.settle(model)
        self.moves.settle(model)
        self.pane.cursor = self.session.cursor
        self.pane.fit(model)

    def next_change(self, model: Model) -> float | None:
        """Return the seconds to the next frame of a win's flourish, or to a click's timeout."""
        if self.pane.flourish is not None:
            return _FLOURISH_FRAME_SECONDS
        return None if self.mouse.deadline is None else self.mouse.deadline - model.now

    def is_still(self) -> bool:
        """Tell whether a step of the cursor can reuse the last picture."""
        return not (self.moves.advice.odds_on or self.mouse.held or self.pane.flourish is not None)

    def key_line(self, model: Model) -> list[KeyHint]:
        return key_line(self.moves)

    def help_keys(self, model: Model) -> list[KeyHint]:
        return HELP_KEYS

    def view(self, model: Model, frame: Frame) -> None:
        self.pane.draw(frame, self.moves.advice.marks(), self.moves.advice.odds)
        draw_panel(model, frame, self.moves)

    def view_cursor(self, frame: Frame) -> None:
        self.pane.draw_cursor(frame)
        if typed := self.pane.prefix.typed:
            frame.put(frame.width - len(typed) - 2, 0, f" {typed} ", Style.BAR_TITLE)
