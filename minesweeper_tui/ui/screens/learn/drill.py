"""The screen on which a run of exercises is played."""

from collections.abc import Callable, Sequence

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import UNREVEALED
from minesweeper_tui.learn.exercises import Run
from minesweeper_tui.learn.feedback import Keys, other_key
from minesweeper_tui.learn.puzzles.telling import command_for
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.play.clicks import asked_by
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import draw_status, draw_text
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.ui.chrome import BACK, QUIT, KeyHint, key_text
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.pages import SUPPOSED_MINE, SUPPOSED_SAFE

_MOVES: list[KeyHint] = [(tuple(STEPS), "move"), (Command.REVEAL, "reveal"), (Command.FLAG, "flag")]
_SCRATCH = {
    SUPPOSED_MINE: (SUPPOSED_MINE, Style.SUPPOSED_MINE),
    SUPPOSED_SAFE: (SUPPOSED_SAFE, Style.SUPPOSED_SAFE),
}


def tutor_for(model: Model, run: Run, learning: Learning) -> Tutor:
    first, flag_button = model.keymap.first, "left" if model.settings.left_flags else "right"
    reveal, flag, chord = first(Command.REVEAL), first(Command.FLAG), first(Command.CHORD)
    return Tutor(run, learning, Keys(reveal, flag, first(*STEPS), flag_button, chord))


def begin(model: Model, run: Run, learning: Learning) -> None:
    """Find the first exercise of a run, and open the screen on it."""
    tutor = tutor_for(model, run, learning)

    def show() -> None:
        if tutor.advance(model.today):
            model.open(DrillScreen(tutor))
        else:
            too_large = "Sorry, that position is too large to practise on."
            model.screen.refused(tutor.failure or too_large)

    _look_ahead(model, tutor, show)


def _look_ahead(model: Model, tutor: Tutor, then: Callable[[], None] = lambda: None) -> None:
    model.run("Finding a board", lambda _: tutor.look_ahead(), lambda _: then())


class DrillScreen(Screen):
    """Shows a tutor's board and pages, and passes on the player's moves, until the run is over."""

    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        self._show_exercise()

    def _show_exercise(self) -> None:
        tutor = self.tutor
        self.pane = BoardPane(tutor.position, tutor.exercise.cursor or self._idle_cell())
        self.pane.show(tutor.exercise.game)
        self.reader = Reader(tutor.pages)
        self.note = ""

    def _advance(self, model: Model) -> None:
        if self.tutor.advance(model.today):
            self._show_exercise()
            return
        model.close()
        if self.tutor.failure:
            model.screen.refused(self.tutor.failure)

    def _idle_cell(self) -> int:
        """Return an open cell for the cursor to start on, so that one Space too many does no harm.

        In a lesson it is near the move, and off the letters. In a drill it tells nothing.
        """
        exercise, position = self.tutor.exercise, self.tutor.position
        grid = position.grid
        goal, lettered = grid.centre, set[int]()
        if exercise.guided and exercise.step:
            goal, lettered = min(exercise.cells), set(exercise.step.places)
        x, y = grid.xy(goal)

        def distance(cell: int) -> int:
            column, row = grid.xy(cell)
            return abs(column - x) + abs(row - y)

        idle = (
            cell
            for cell in grid.cells()
            if position.number(cell) is not None
            and cell not in lettered
            and not exercise.game.targets(Action.CHORD, cell)
        )
        return min(idle, key=distance, default=grid.centre)

    @property
    def _answered(self) -> bool:
        return self.tutor.right is not None

    @property
    def _reading(self) -> bool:
        """Whether a guide, or the reason for a miss, has more to read."""
        must_read = not self.tutor.right if self._answered else bool(self.tutor.exercise.guided)
        return must_read and self.reader.has_more(self.pane.geometry.text)

    @property
    def _on_the_move(self) -> bool:
        """Whether the cursor is on a cell that the exercise is about."""
        return self.pane.cursor in self.tutor.exercise.cells

    def key(self, model: Model, name: str) -> bool:
        return self.pane.key(name, model.keymap)

    def command(self, model: Model, command: Command) -> None:
        self.note = ""
        if self.pane.steer(command, wrap=model.settings.wrap):
            return
        if command is Command.MENU:
            model.close()
        elif command is Command.WHY and self.tutor.explain(self.pane.cursor):
            self.reader = Reader(self.tutor.pages)
        elif command is Command.HINT:
            self._read_on()
        elif command in (Command.NEW, Command.NEW_NOW) or (
            command is Command.REVEAL and self._answered
        ):
            self._go_on(model)
        elif command is Command.REVEAL and self._reading and not self._on_the_move:
            self.note = f"Press {model.keymap.first(Command.HINT)} to read on."
        elif not self._answered:
            self._play(model, command)

    def _go_on(self, model: Model) -> None:
        """Go to the next exercise. After an answer it has been found already."""
        if self._answered:
            model.notices = []
            self._advance(model)
        else:
            _look_ahead(model, self.tutor, lambda: self._advance(model))

    def _play(self, model: Model, command: Command) -> None:
        clearing = self.tutor.exercise.clearing
        if command in (Command.REVEAL, Command.FLAG):
            self._move(model, Action.FLAG if command is Command.FLAG else Action.REVEAL)
        elif clearing and command is Command.CHORD:
            self._follow(model, self.tutor.play_singles(model.today))
        elif clearing and command is Command.SUPPOSE:
            clearing.suppose(self.pane.cursor)
            self.tutor.back_to_task()  # or a hint's marks would hide the player's own
            self.reader = Reader(self.tutor.pages)
        elif clearing and command is Command.DELETE:
            clearing.wipe()

    def click(self, model: Model, click: Click) -> None:
        self.note = ""
        on_board = not self._answered and self.pane.point(click)
        exercise, cell = self.tutor.exercise, self.pane.cursor
        if on_board and (not self._reading or self._on_the_move):
            left_flags = model.settings.left_flags
            self._move(model, asked_by(click.button, exercise.game, cell, left_flags=left_flags))
        elif not self.tutor.right and self.reader.has_more(self.pane.geometry.text):
            self._read_on()
        elif self._answered:
            self.command(model, Command.REVEAL)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)

    def refused(self, why: str) -> None:
        # The search for the next board was cut off, so the run cannot go on.
        self.tutor.stop()

    def settle(self, model: Model) -> None:
        self.pane.fit(model)
        while self.tutor.unsaved:
            model.store.keep_answer(self.tutor.unsaved.pop(0))

    def _read_on(self) -> None:
        """Turn the page. Past the end of a task comes its hint."""
        box = self.pane.geometry.text
        if not self.reader.has_more(box) and self.tutor.hint(self.pane.cursor):
            self.reader = Reader(self.tutor.pages)
            if self._answered:  # a puzzle's hardest step has a board of its own
                self.pane = BoardPane(self.tutor.position, self.pane.cursor)
        else:
            self.reader.turn(box)

    def _move(self, model: Model, asked: Action) -> None:
        if asked is Action.REVEAL and self.reader.calls_mine(self.pane.cursor, asked=False):
            self.note = other_key(flagging=False)
        else:
            self._follow(model, self.tutor.move(self.pane.cursor, asked, model.today))

    def _follow(self, model: Model, remark: str) -> None:
        """Show what a move has done."""
        tutor, before, self.note = self.tutor, self.pane.position, remark
        self.pane.show(tutor.exercise.game)
        if self._answered:
            self.reader = Reader(tutor.pages)
            self._prepare_next(model)
        elif tutor.exercise.clearing:
            played = self.pane.position != before
            stopped = tutor.pages is not self.reader.pages
            if played and not stopped and not self.reader.follow(before, self.pane.position):
                tutor.back_to_task()
            if tutor.pages is not self.reader.pages:
                self.reader = Reader(tutor.pages)
        elif tutor.exercise.guided and self.pane.position != before:
            self.reader = Reader(tutor.pages[-1:])
            self.reader.to_end(self.pane.geometry.text)

    def _prepare_next(self, model: Model) -> None:
        """Find the next exercise while the player reads."""
        _look_ahead(model, self.tutor)

    def view(self, model: Model, frame: Frame) -> None:
        tutor, at = self.tutor, self.pane.geometry
        marks = self.reader.marks(at.text)
        if not self._answered:
            # A cell loses its mark once it is revealed.
            now, posed = self.pane.position.glyphs, tutor.position.glyphs
            marks = {c: m for c, m in marks.items() if now[c] in UNREVEALED or now[c] == posed[c]}
        if tutor.exercise.clearing and not (marks or self._answered):
            marks = {cell: _SCRATCH[sign] for cell, sign in tutor.exercise.clearing.scratch.items()}
        self.pane.draw(frame, marks)
        shown = self.pane.position
        gauges = [("Mines", str(shown.mines - shown.glyphs.count(b"F")))]
        if score := tutor.in_a_row(model.today):
            gauges.append(("In a row", score))
        puzzle = tutor.exercise.puzzle
        share = [command_for(puzzle)] if puzzle and self._answered else []
        draw_status(frame, at, [tutor.exercise.title, *share], gauges, None)
        draw_text(frame, at.text, self._lines(model), key_text(model.keymap, self._next_keys()))

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        """The keys that lead on stand under the text, where a reader looks, and so not here."""
        keys = [] if self._answered else [*_MOVES, (Command.HINT, "hint"), (Command.NEW, "skip")]
        in_panel = [command for command, _ in self._next_keys()]
        in_panel += [Command.HINT] if self.tutor.exercise.guided else []  # a guide is the hint
        return [*(key for key in keys if key[0] not in in_panel), BACK, QUIT]

    def help_keys(self, model: Model, *, more: bool = False) -> Sequence[KeyHint]:
        return [
            *_MOVES,
            (Command.HINT, "hint, and read on"),
            (Command.NEW, "skip this board"),
            BACK,
        ]

    def _lines(self, model: Model) -> list[Line]:
        if model.question:
            return [[(model.question.text, Style.STRONG)]]
        style, notices = Style.STRONG, list[Line]()
        if self._answered and not self.reader.index:
            style = Style.GOOD if self.tutor.right else Style.BAD
            # An answer is when the store is written, and so when it can fail.
            notices = [[(notice, Style.BAD)] for notice in model.notices]
        heading: Line = [(self.note or self.reader.page.title, style)]
        lines = [heading, *notices, *self.reader.lines(self.pane.geometry.text)]
        clearing = self.tutor.exercise.clearing
        if (
            clearing
            and clearing.scratch
            and not (self.note or self._answered or self.reader.page.marks)
        ):
            again, wipe = map(model.keymap.first, (Command.SUPPOSE, Command.DELETE))
            safe = f"Press {again} again to suppose it safe, or {wipe} to wipe these marks."
            return [[("What if?", style)], [(f"A ! cell is supposed a mine. {safe}", Style.TEXT)]]
        return lines

    @property
    def _what_follows(self) -> str:
        return "next" if self.tutor.upcoming else "finish"

    def _next_keys(self) -> list[KeyHint]:
        keys: list[KeyHint] = []
        if self.reader.has_more(self.pane.geometry.text):
            keys.append((Command.HINT, "read on"))
        elif self.tutor.has_hardest_step:
            keys.append((Command.HINT, "see its hardest step"))
        if self._answered:
            keys.append((Command.REVEAL, self._what_follows))
        return keys
