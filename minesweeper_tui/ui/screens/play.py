"""The game itself: what each key does, and what the screen shows."""

from typing import TYPE_CHECKING

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, progress
from minesweeper_tui.ui.chrome import KeyHint, draw_keys
from minesweeper_tui.ui.events import Click, Drag, Key, Release, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import clock_text, title

if TYPE_CHECKING:
    from minesweeper_tui.ui.playing.moves import Moves

_FLOURISH_FRAME = 0.03
_NEW, _AGAIN = "Leave this game for a new board?", "Start this board again?"
_ON_THE_BOARD = (
    *(Command.REVEAL, Command.FLAG, Command.CHORD, Command.UNDO, Command.REDO),
    *(Command.HINT, Command.WHY, Command.ODDS),
)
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


class PlayScreen(Screen):
    """It lies at the bottom of the stack of screens."""

    shows_board = True

    def __init__(self, model: Model) -> None:
        self.session = session = model.session
        self.pane = BoardPane(session.game.position, session.cursor)
        self.pane.show(session.game)
        resumed = session.resumed and session.in_progress
        self.note = "Here is your game, as you left it." if resumed else model.opening_note
        model.opening_note = ""
        self.opening = None if session.game.log else session.options.start
        """The start cell, until it is revealed."""
        self.moves: Moves | None = None
        if session.rival:
            self._moves()
        self._drawn: tuple[object, Frame] = None, Frame(0, 0)

    def _moves(self) -> "Moves":
        from minesweeper_tui.ui.playing.moves import Moves

        self.moves = self.moves or Moves(self.session, self.pane)
        return self.moves

    def key(self, model: Model, name: str) -> bool:
        if self.moves and self.moves.mouse.interrupt(model, Key(name)):
            return True
        taken = self.pane.key(name, model.keymap)
        self.session.cursor = self.pane.cursor
        return taken

    def command(self, model: Model, command: Command) -> None:
        session = self.session
        quick_tab = command is Command.NEXT and model.settings.quick and session.in_progress
        if quick_tab or command in _ON_THE_BOARD:
            self.note = self.pane.prefix.typed = ""
            self._moves().command(model, command)
        elif self.pane.steer(command, wrap=model.settings.wrap):
            session.cursor = self.pane.cursor
        elif command is Command.NEW:
            self._leave_for(model, model.new_session(session.options.level), _NEW)
        elif command is Command.RESTART:
            self._leave_for(model, session.again(), _AGAIN)
        else:
            self._open(model, command)

    def _open(self, model: Model, command: Command) -> None:
        from minesweeper_tui.ui.screens.opening import open_screen

        open_screen(model, command, self.moves.advice.pattern if self.moves else None)

    def _leave_for(self, model: Model, other: Session, question: str) -> None:
        if self.session.worth_keeping:
            model.ask(question, lambda: model.begin(other))
        else:
            model.begin(other)

    def click(self, model: Model, click: Click) -> None:
        self.note = self.pane.prefix.typed = ""
        on_button = self._drawn[1].style_at(click.column, click.row) == Style.BUTTON
        if on_button and click.button == "left":
            self.command(model, Command.NEW)
        else:
            self._moves().mouse.press(model, click)

    def drag(self, model: Model, drag: Drag) -> None:
        self._moves().mouse.drag(drag)

    def release(self, model: Model, release: Release) -> None:
        self._moves().mouse.release(model, release)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)
        self.session.cursor = self.pane.cursor

    def refused(self, why: str) -> None:
        self.note = why
        if self.moves:
            self.moves.give_up()

    def next_change(self, model: Model) -> float | None:
        if self.pane.wave is not None:
            return _FLOURISH_FRAME
        deadline = self.moves.mouse.deadline if self.moves else None
        return None if deadline is None else deadline - model.now

    def settle(self, model: Model) -> None:
        if self.opening is not None and not model.task:
            cell, self.opening = self.opening, None
            self._moves().move(model, Action.REVEAL, cell)
        if self.moves:
            self.moves.settle(model)
        self.pane.cursor = self.session.cursor
        self.pane.fit(model)

    def view(self, model: Model, frame: Frame) -> None:
        # Most keys move only the cursor, so the rest is kept from frame to frame.
        state = (
            (self.pane.state, int(self.session.clock.seconds), model.keymap, *model.notices),
            (self.note, model.question, self.moves and self.moves.state, model.settings.quick),
        )
        if state != self._drawn[0]:
            self._drawn = state, Frame(frame.width, frame.height)
            self._draw(model, self._drawn[1])
        frame.copy(self._drawn[1])
        self.pane.draw_cursor(frame)
        if typed := self.pane.prefix.typed:
            frame.put(frame.width - len(typed) - 2, frame.height - 1, f" {typed} ", Style.STRONG)

    def _draw(self, model: Model, frame: Frame) -> None:
        session, game, moves, at = self.session, self.session.game, self.moves, self.pane.geometry
        marks, odds = (moves.advice.marks(), moves.advice.odds) if moves else ({}, None)
        self.pane.draw(frame, marks, odds)
        gauges = counter(game), ("Time", clock_text(session.clock.seconds))
        timed = ["timed as quick play"] if session.quick else []
        mode = ["quick play"] if model.settings.quick else timed
        draw_status(
            frame, at, title(session) + mode, gauges, None if session.rival else progress(game)
        )
        if model.question:
            draw_text(frame, at.text, [[(model.question.text, Style.STRONG)]])
        elif moves and (game.log or moves.note or moves.advice.lines()):
            moves.draw_panel(model, frame, self._news(model, self.note or moves.note))
        else:
            draw_text(frame, at.text, self._news(model, self.note) or self._welcome(model))
        draw_keys(frame, model.keymap, _OVER if game.over else _PLAYING)

    def _news(self, model: Model, note: str) -> list[Line]:
        lines: list[Line] = [[(notice, Style.BAD)] for notice in model.notices]
        return [*lines, [(note, Style.TEXT)]] if note else lines

    def _welcome(self, model: Model) -> list[Line]:
        if self.session.game.log:
            return []
        reveal = model.keymap.first(Command.REVEAL)
        if model.newcomer:
            text = f"Reveal every cell that hides no mine. Press {reveal} to begin."
            return [[(text, Style.STRONG)]]
        safe = " The first one is always safe." if self.session.first_is_safe else ""
        return [[(f"Press {reveal} to reveal a cell.{safe}", Style.QUIET)]]
