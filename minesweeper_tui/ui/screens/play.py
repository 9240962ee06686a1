"""The game itself."""

from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import Dealt
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import Action, Change
from minesweeper_tui.engine.position import NUMBERS
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui import messages
from minesweeper_tui.ui.board.odds import risk_text
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.view import remark_marks
from minesweeper_tui.ui.chrome import KeyHint, draw_keys, draw_message, draw_status
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import fallback_notice, why_nothing

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis
    from minesweeper_tui.ui.coaching import Coach
    from minesweeper_tui.wording.reasons import Remark

_ALWAYS: list[KeyHint] = [(Command.MENU, "menu"), (Command.HELP, "help"), (Command.QUIT, "quit")]
_PLAYING: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal"),
    (Command.FLAG, "flag"),
    (Command.HINT, "hint"),
    *_ALWAYS,
]
_OVER: list[KeyHint] = [
    (Command.UNDO, "undo"),
    (Command.RESTART, "again"),
    (Command.REVIEW, "review"),
    (Command.NEW, "new"),
    *_ALWAYS,
]


def open_screen(model: Model, command: Command) -> None:
    from minesweeper_tui.ui.screens import help, menu, pause, replay

    if command is Command.REVIEW:
        replay.watch_again(model, model.session)
    else:
        screens = {Command.MENU: menu.MenuScreen, Command.HELP: help.HelpScreen}
        model.open(screens.get(command, pause.PauseScreen)())


def _coach(model: Model) -> "Coach":
    from minesweeper_tui.ui.coaching import Coach

    return Coach(model, model.session)


class PlayScreen(Screen):
    """It lies at the bottom of the stack of screens."""

    shows_board = True

    def __init__(self, model: Model) -> None:
        self.session = session = model.session
        self.pane = BoardPane(session.game.position, session.cursor)
        self.pane.show(session.game)
        self.ending: list[Line] = []
        """The figures and the share code, once the game is over."""
        self.best = False
        self.note = ""
        self.remarks: list[Remark] = []
        """The hint's step on show and those still to come; or, after a loss, the verdict."""
        self.odds_on = False
        self.odds: Analysis | None = None
        self.offer: Session | None = None
        """The game that starts if the player agrees to leave this one."""
        self.opening = None if session.game.log else session.options.start
        """The start cell, until it is revealed."""
        if session.in_progress:
            self.note = "Here is your game, as you left it."

    def wants_mouse(self) -> bool:
        return not self.session.game.over

    def key(self, model: Model, name: str) -> bool:
        offer, self.offer = self.offer, None
        if offer is None:
            return False
        command = model.keymap.commands.get(name)
        if command is Command.YES:
            model.begin(offer)
        return command is not Command.QUIT

    def command(self, model: Model, command: Command) -> None:
        session, over = self.session, self.session.game.over
        if self.pane.steer(command, wrap=model.settings.wrap):
            session.cursor = self.pane.cursor
        elif command is Command.NEW:
            self._leave_for(model, model.new_session(session.options.level))
        elif command is Command.RESTART:
            self._leave_for(model, session.again())
        elif command in (Command.MENU, Command.HELP, Command.REVIEW if over else Command.PAUSE):
            open_screen(model, command)
        elif command in (Command.UNDO, Command.REDO):
            change = session.step(Action(command))
            self.note = "" if change else f"Nothing to {command}."
            self._changed(model, change)
        elif not over:
            self._play_command(model, command)
        elif command is Command.HINT and self.remarks:
            self._remark(self.remarks)

    def _play_command(self, model: Model, command: Command) -> None:
        match command:
            case Command.REVEAL:
                self._reveal(model, self.session.cursor)
            case Command.FLAG:
                self._flag(model, self.session.cursor)
            case Command.HINT if len(self.remarks) > 1:
                self._remark(self.remarks[1:])
            case Command.HINT:
                _coach(model).hint(self._remark)
            case Command.ODDS:
                self.odds_on = not self.odds_on
                self.note = messages.odds_note(self.session, self.pane) if self.odds_on else ""

    def click(self, model: Model, click: Click) -> None:
        if not self.pane.point(click):
            return
        self.offer = None
        self.session.cursor = cell = self.pane.cursor
        if click.button == "left":
            self._reveal(model, cell)
        elif click.button == "right":
            self._flag(model, cell)
        else:
            self.move(model, Action.CHORD, cell)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)
        self.session.cursor = self.pane.cursor

    def refused(self, why: str) -> None:
        self.odds_on, self.note = False, why

    def settle(self, model: Model) -> None:
        session = self.session
        self.pane.cursor = session.cursor
        self.pane.fit(model.width, model.height)
        if self.opening is not None and not model.task:
            cell, self.opening = self.opening, None
            self.move(model, Action.REVEAL, cell)
        if self._wants_odds() and self.odds is None and not model.task:
            _coach(model).odds(self._keep_odds)

    def move(self, model: Model, action: Action, cell: int) -> None:
        if self.session.game.over:
            return
        play = partial(self._play, model, action, cell)
        if dealing := self.session.dealing(action, cell):
            model.run("Dealing", dealing, play)
        else:
            play(None)

    def _play(self, model: Model, action: Action, cell: int, dealt: Dealt | None) -> None:
        session, game, asked = self.session, self.session.game, self.session.deal
        change = session.play(action, cell, dealt)
        why = "" if change else why_nothing(game.position, action, cell)
        self.note = why or fallback_notice(asked, session.deal)
        self._changed(model, change)

    def _changed(self, model: Model, change: Change) -> None:
        session, game, show_mines = self.session, self.session.game, model.settings.show_mines
        if not change:
            return
        self.pane.show(game, show_mines=show_mines)
        # Flagging the mine that a hint has just explained must not lose the rest of that hint.
        explained = self.remarks[0].mines if self.remarks else ()
        if change.opened or not set(change.flagged).issubset(explained):
            self.remarks = []
        if change.opened:
            self.odds = None
        self.ending = messages.ending(session) if game.over else []
        if game.outcome is Outcome.WON:
            model.query(lambda archive: archive.is_best(session), self._keep_best)
        elif game.outcome is Outcome.LOST:
            session.mines_shown |= show_mines
            _coach(model).verdict(self._judged)

    def _keep_best(self, best: bool) -> None:
        # A win that was undone and made again has another time than the record's.
        self.best = best and self.session.result == self.session.current_result()

    def _reveal(self, model: Model, cell: int) -> None:
        self.move(model, Action.CHORD if self._is_number(cell) else Action.REVEAL, cell)

    def _flag(self, model: Model, cell: int) -> None:
        action = Action.MARK if model.settings.question_marks else Action.FLAG
        self.move(model, Action.FLAG_AROUND if self._is_number(cell) else action, cell)

    def _is_number(self, cell: int) -> bool:
        return self.session.game.position.glyphs[cell] in NUMBERS

    def _remark(self, remarks: "list[Remark]") -> None:
        self.remarks, self.note = remarks, ""
        self.pane.bring(remarks[0].cells)
        self.session.cursor = self.pane.cursor

    def _judged(self, remarks: "list[Remark]") -> None:
        self.remarks = remarks

    def _wants_odds(self) -> bool:
        return self.odds_on and not (self.session.game.over or self.session.first_is_safe)

    def _keep_odds(self, odds: "Analysis") -> None:
        self.odds = odds

    def _leave_for(self, model: Model, other: Session) -> None:
        if self.session.in_progress:
            self.offer = other
        else:
            model.begin(other)

    def view(self, model: Model, frame: Frame) -> None:
        session = self.session
        odds = self.odds if self._wants_odds() else None
        draw_status(frame, session, risk_text(odds, session.cursor) if odds else "")
        self.pane.draw(frame, {} if self.note else remark_marks(self.remarks), odds)
        draw_keys(frame, model.keymap, _OVER if session.game.over else _PLAYING)
        draw_message(frame, self.pane.message_top, self._message(model), self.ending)

    def _message(self, model: Model) -> list[Line]:
        session, keymap = self.session, model.keymap
        if self.offer is not None:
            return messages.question(keymap, self.offer.options.seed == session.options.seed)
        notices = [[(notice, Style.BAD)] for notice in model.notices]
        if session.game.over:
            lines = messages.result(session, self.remarks, best=self.best)
            cells = self.remarks[0].cells if self.remarks else ()
            if cells and not self.pane.viewport.spot(cells[0]):
                lines[0].append((f"({keymap.first(Command.HINT)} goes there)", Style.QUIET))
            return lines + notices
        if notices:
            return notices
        if self.note:
            return [[(self.note, Style.TEXT)]]
        if self.remarks:
            return messages.hint(keymap, self.remarks)
        return [] if session.game.log else messages.welcome(keymap, session)
