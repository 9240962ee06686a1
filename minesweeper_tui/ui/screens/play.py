"""The game itself."""

from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import Dealt
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Change
from minesweeper_tui.engine.position import EXPLODED, NUMBERS
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, progress
from minesweeper_tui.ui.chrome import KeyHint, draw_keys, key_text
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import (
    clock_text,
    deal_notice,
    title,
    why_nothing,
)

if TYPE_CHECKING:
    from minesweeper_tui.ui.advice import Advice
    from minesweeper_tui.ui.ending import Ending

_FLOURISH_FRAME = 0.03
_ALWAYS: list[KeyHint] = [(Command.MENU, "menu"), (Command.HELP, "help"), (Command.QUIT, "quit")]
_PLAYING: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal"),
    (Command.FLAG, "flag"),
    (Command.HINT, "hint"),
    *_ALWAYS,
]
_AFTER_LOSS: list[KeyHint] = [(Command.RETRY, "try that again")]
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
        self.advice: Advice | None = None
        self.ending: Ending | None = None
        self.offer: Session | None = None
        """The game that starts if the player agrees to leave this one."""
        self.opening = None if session.game.log else session.options.start
        """The start cell, until it is revealed."""
        self._drawn: tuple[object, Frame] = None, Frame(0, 0)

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
        session = self.session
        if self.pane.steer(command, wrap=model.settings.wrap):
            session.cursor = self.pane.cursor
        elif command is Command.REVEAL:
            self._reveal(model, session.cursor)
        elif command is Command.FLAG:
            self._flag(model, session.cursor)
        elif command is Command.NEW:
            self._leave_for(model, model.new_session(session.options.level))
        elif command is Command.RESTART:
            self._leave_for(model, session.again())
        elif command in (Command.UNDO, Command.REDO):
            change = session.step(Action(command))
            self.note = "" if change else f"Nothing to {command}."
            self._changed(model, change, onwards=False)
        elif command in (Command.HINT, Command.WHY, Command.ODDS):
            self.note = ""
            self._advice().command(model, command)
        else:
            self._open(model, command)

    def _open(self, model: Model, command: Command) -> None:
        from minesweeper_tui.ui.screens.opening import open_screen

        open_screen(model, command, self.advice.pattern if self.advice else None)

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
        self.note = why
        if self.advice:
            self.advice.odds_on = False

    def next_change(self, model: Model) -> float | None:
        return None if self.pane.wave is None else _FLOURISH_FRAME

    def settle(self, model: Model) -> None:
        self.pane.cursor = self.session.cursor
        self.pane.wave = self.ending.wave(model.now) if self.ending else None
        self.pane.fit(model)
        if self.opening is not None and not model.task:
            cell, self.opening = self.opening, None
            self.move(model, Action.REVEAL, cell, self.note)
        if self.advice:
            self.advice.settle(model)

    def move(self, model: Model, action: Action, cell: int, note: str = "") -> None:
        game, play = self.session.game, partial(self._deal, model, action, cell, note)
        if model.settings.guard and game.started and action in OPENING_ACTIONS and not game.over:
            self._advice().guard(model, game.targets(action, cell), play, self._warn)
        elif not game.over:
            play()

    def _warn(self) -> None:
        self.note = "There is a sure move. Press again to guess anyway."

    def _deal(self, model: Model, action: Action, cell: int, note: str) -> None:
        play = partial(self._play, model, action, cell, note)
        if dealing := self.session.dealing(action, cell):
            model.run("Dealing", dealing, play)
        else:
            play(None)

    def _reveal(self, model: Model, cell: int) -> None:
        self.move(model, Action.CHORD if self._is_number(cell) else Action.REVEAL, cell)

    def _flag(self, model: Model, cell: int) -> None:
        action = Action.MARK if model.settings.question_marks else Action.FLAG
        self.move(model, Action.FLAG_AROUND if self._is_number(cell) else action, cell)

    def _is_number(self, cell: int) -> bool:
        return self.session.game.position.glyphs[cell] in NUMBERS

    def _play(
        self, model: Model, action: Action, cell: int, note: str, dealt: Dealt | None
    ) -> None:
        session, game, asked = self.session, self.session.game, self.session.deal
        change = session.play(action, cell, dealt)
        why = "" if change else why_nothing(game.position, action, cell)
        self.note = why or (deal_notice(asked, session) if dealt else "") or note
        self._changed(model, change)

    def _changed(self, model: Model, change: Change, *, onwards: bool = True) -> None:
        if not change:
            return
        self.pane.show(self.session.game, show_mines=model.settings.show_mines)
        self.ending = None
        if self.advice:
            self.advice.follow(self.session.game.position, onwards=onwards)
        if self.session.game.over:
            self._end(model)

    def _end(self, model: Model) -> None:
        from minesweeper_tui.ui.ending import Ending

        session = self.session
        self.ending = Ending(model, session)
        if session.game.outcome is Outcome.LOST:
            # After a chord the cursor would draw the eye away from the mine.
            session.cursor = session.game.position.glyphs.index(EXPLODED)
            session.mines_shown |= model.settings.show_mines
            self._advice().judge(model)

    def _advice(self) -> "Advice":
        from minesweeper_tui.ui.advice import Advice

        self.advice = self.advice or Advice(self.pane, self.session.game.position, self.session)
        return self.advice

    def _leave_for(self, model: Model, other: Session) -> None:
        if self.session.in_progress:
            self.offer = other
        else:
            model.begin(other)

    def view(self, model: Model, frame: Frame) -> None:
        # Most keys move only the cursor, so the rest is kept from frame to frame.
        state = (
            (self.pane.state, int(self.session.clock.seconds), model.keymap, *model.notices),
            (self.note, self.offer, self.advice and self.advice.state),
            self.ending and self.ending.rank,
        )
        if state != self._drawn[0]:
            self._drawn = state, Frame(frame.width, frame.height)
            self._draw(model, self._drawn[1])
        frame.copy(self._drawn[1])
        self.pane.draw_cursor(frame)

    def _draw(self, model: Model, frame: Frame) -> None:
        session, game, advice, at = self.session, self.session.game, self.advice, self.pane.geometry
        self.pane.draw(frame, advice.marks() if advice else {}, advice.odds if advice else None)
        gauges = counter(game), ("Time", clock_text(session.clock.seconds))
        draw_status(frame, at, title(session), gauges, progress(game))
        lines, keys = self._message(model)
        if self.ending:
            self.ending.draw(frame, at, lines, key_text(model.keymap, keys))
        else:
            draw_text(frame, at.text, lines, key_text(model.keymap, keys))
        draw_keys(frame, model.keymap, _OVER if game.over else _PLAYING)

    def _message(self, model: Model) -> tuple[list[Line], list[KeyHint]]:
        if self.offer is not None:
            again = self.offer.options.seed == self.session.options.seed
            what = "Start this board again?" if again else "Leave this game for a new board?"
            how = f" {model.keymap.first(Command.YES)} for yes, any other key to play on."
            return [[(what, Style.STRONG), (how, Style.TEXT)]], []
        lines: list[Line] = [[(notice, Style.BAD)] for notice in model.notices]
        keys = self.advice.keys() if self.advice else []
        if self.note and not self.ending:
            lines.append([(self.note, Style.TEXT)])
        lines += self.advice.lines(title=not self.ending) if self.advice else []
        if self.ending:
            return lines, [
                *keys,
                *([] if self.ending.won else _AFTER_LOSS),
                (Command.NEW, "new game"),
            ]
        return lines or self._welcome(model), keys

    def _welcome(self, model: Model) -> list[Line]:
        if self.session.game.log:
            return []
        reveal = model.keymap.first(Command.REVEAL)
        if model.newcomer:
            text = f"Reveal every cell that hides no mine. Press {reveal} to begin."
            return [[(text, Style.STRONG)]]
        safe = " The first one is always safe." if self.session.first_is_safe else ""
        return [[(f"Press {reveal} to reveal a cell.{safe}", Style.QUIET)]]
