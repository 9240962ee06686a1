"""The screen on which a run of exercises is played."""

from minesweeper_tui.coach.hints import SafeMove, hint
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import UNREVEALED
from minesweeper_tui.learn import feedback as words
from minesweeper_tui.learn.exercises import Exercise, Run
from minesweeper_tui.learn.judge import Judge, Judgement
from minesweeper_tui.learn.patterns import COURSE
from minesweeper_tui.learn.schedule import RUN, Answer, Learning, Mark
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import Gauge, draw_status, draw_text
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.ui.chrome import KeyHint, draw_keys, key_text
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.help import HelpScreen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.arguments import step_pages, topic
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Page, Voice, capital

_KEYS: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal"),
    (Command.FLAG, "flag"),
    (Command.HINT, "hint"),
    (Command.NEW, "skip"),
    (Command.MENU, "back"),
    (Command.QUIT, "quit"),
]


def begin(model: Model, run: Run, learning: Learning) -> None:
    def show(first: Exercise | None) -> None:
        if first:
            model.open(DrillScreen(model, first, run, learning))
        else:
            model.screen.refused("Sorry, that position is too large to practise on.")

    model.run("Finding a board", lambda _: next(run, None), show)


class DrillScreen(Screen):
    """It closes when the run is over."""

    def __init__(self, model: Model, first: Exercise, run: Run, learning: Learning) -> None:
        self.run, self.learning = run, learning
        self.streak = 0
        """Right answers in a row, on this screen."""
        self._pose(model, first)

    def _pose(self, model: Model, exercise: Exercise | None) -> None:
        if exercise is None:
            model.close()
            return
        self.exercise, self.game = exercise, exercise.game
        self.position = position = self.game.position
        """As it was posed."""
        self.judge = Judge(exercise)
        self.pane = BoardPane(position, exercise.cursor or self._home())
        self.reader = Reader(self._guide(model) if exercise.guided else self._task())
        self.right: bool | None = None
        self.helped = False
        self.note = ""
        self.upcoming: Exercise | None = None
        subject = exercise.subject
        self.counts = subject in COURSE and self.learning.of(str(subject)).open(model.today)
        """Whether the answer is part of a run towards the pattern's next box."""

    def _home(self) -> int:
        """An open cell, so that one Space too many does no harm.

        In a lesson it is near the move, and off the letters. In a drill it tells nothing.
        """
        grid, step = self.position.grid, self.exercise.step
        goal, lettered = grid.centre, set[int]()
        if self.exercise.guided and step:
            goal, lettered = min(self.exercise.cells), set(step.places)
        x, y = grid.xy(goal)

        def remoteness(cell: int) -> int:
            column, row = grid.xy(cell)
            return abs(column - x) + abs(row - y)

        idle = (
            cell
            for cell in grid.cells()
            if self.position.number(cell) is not None
            and cell not in lettered
            and not self.game.targets(Action.CHORD, cell)
        )
        return min(idle, key=remoteness, default=grid.centre)

    def _task(self) -> list[Page]:
        task = words.task(self.exercise.step, sure=bool(self.judge.analysis.safe))
        return [Page("Your move", [*self.exercise.intro, task], {})]

    def _guide(self, model: Model) -> list[Page]:
        exercise, voice, step = self.exercise, Voice(self.position), self.exercise.step
        reveal, flag = model.keymap.first(Command.REVEAL), model.keymap.first(Command.FLAG)
        if step is None:
            arrows = model.keymap.first(*STEPS)
            move = words.first_move(voice, list(exercise.cells), arrows, reveal)
            return [voice.page("The rules", *exercise.intro, *move)]
        title = capital(topic(step) if len(step.places) > 1 or step.counter else "one number")
        pages = step_pages(voice, step, title)
        pages[0].paragraphs[:0] = exercise.intro
        if step.pattern and not step.counter:
            # The title has named the pattern already.
            pages[-1].paragraphs.pop()
        pages[-1].paragraphs.append(
            words.your_move(voice, step, reveal, flag, chord=exercise.guided is Action.CHORD)
        )
        return pages

    @property
    def _reading(self) -> bool:
        """Space reads on through a lesson, and through the reason for a miss."""
        telling = self.right is False or (self.right is None and self.exercise.guided is not None)
        return telling and self.reader.has_more(self.pane.geometry.text)

    def key(self, model: Model, name: str) -> bool:
        return self.pane.key(name, model.keymap)

    def command(self, model: Model, command: Command) -> None:
        self.note = ""
        if self.pane.steer(command, wrap=model.settings.wrap):
            return
        if command is Command.MENU:
            model.close()
        elif command is Command.HELP:
            model.open(HelpScreen())
        elif command in (Command.HINT, Command.WHY) or (
            command is Command.REVEAL and self._reading
        ):
            self._read_on()
        elif command in (Command.NEW, Command.REVEAL) and self.right is not None:
            model.notices = []
            self._pose(model, self.upcoming)
        elif command is Command.NEW:
            model.run(
                "Finding a board", lambda _: next(self.run, None), lambda e: self._pose(model, e)
            )
        elif command in (Command.REVEAL, Command.FLAG) and self.right is None:
            self._move(model, flag=command is Command.FLAG)

    def click(self, model: Model, click: Click) -> None:
        self.note = ""
        on_board = self.right is None and self.pane.point(click)
        if on_board and (not self._reading or self.pane.cursor in self.exercise.cells):
            self._move(model, flag=click.button == "right")
        elif self.right is not None or self._reading:
            self.command(model, Command.REVEAL)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)

    def refused(self, why: str) -> None:
        # The search for the next board was cut off, so the run cannot go on.
        self.run = iter(())

    def settle(self, model: Model) -> None:
        self.pane.fit(model)

    def _read_on(self) -> None:
        box = self.pane.geometry.text
        told = self.right is not None or self.exercise.guided or self.helped
        if told or self.reader.has_more(box):
            self.reader.turn(box)
            return
        step, self.helped = self.exercise.step, True
        found = SafeMove([step], []) if step else hint(self.position, self.pane.cursor)
        self.reader = Reader(hint_pages(Voice(self.position), found)[1:] or self.reader.pages)

    def _move(self, model: Model, *, flag: bool) -> None:
        judgement = self.judge.move(self.pane.cursor, flag=flag)
        played, self.pane.position = self.game.position != self.pane.position, self.game.position
        if isinstance(judgement, Judgement):
            self._answered(model, judgement)
            return
        self.note = judgement
        if played and self.exercise.guided:
            self.reader = Reader(self.reader.pages[-1:])
            self.reader.to_end(self.pane.geometry.text)

    def _record(self, model: Model, mark: Mark) -> list[str]:
        """Store an answer, and say what it did. One that a hint gave away does not count."""
        subject = self.exercise.subject
        if subject is None:
            return [words.SURE]
        if self.helped and mark is Mark.RIGHT:
            return ["With a hint it does not count. Try the next one alone."]
        self.streak = self.streak + 1 if mark is Mark.RIGHT else 0
        answer, before = Answer(subject, model.today, mark), self.learning.of(subject)
        self.learning.add(answer)
        model.writes.append(lambda archive: archive.keep_answer(answer))
        return words.right(before, self.learning.of(subject), own=self.exercise.step is None)

    def _answered(self, model: Model, judgement: Judgement) -> None:
        """The next board is found while the player reads."""
        right, pages, mark = judgement
        if mark is not None:
            said = self._record(model, mark)
            pages = [Page("Right", [said], {}), *pages] if right else pages
        self.right, self.reader = right, Reader(pages)
        model.run("Finding a board", lambda _: next(self.run, None), self._keep)

    def _keep(self, upcoming: Exercise | None) -> None:
        self.upcoming = upcoming

    def view(self, model: Model, frame: Frame) -> None:
        at, page, glyphs = self.pane.geometry, self.reader.page, self.game.position.glyphs
        marks = self.reader.marks(at.text)
        if self.right is None:
            marks = {
                c: m
                for c, m in marks.items()
                if glyphs[c] in UNREVEALED or glyphs[c] == self.position.glyphs[c]
            }
        self.pane.draw(frame, marks)
        self.pane.draw_cursor(frame)
        draw_status(frame, at, [self.exercise.title], self._gauges(model), None)
        verdict = {True: Style.GOOD, False: Style.BAD, None: Style.STRONG}[self.right]
        heading: Line = [(page.title, Style.STRONG if self.reader.index else verdict)]
        lines = [heading, *self.reader.lines(at.text)]
        if self.note:
            lines = [[(self.note, Style.STRONG)], *lines[1:]]
        if self.right is not None:
            # An answer is when the store is written, and so when it can fail.
            notices: list[Line] = [[(notice, Style.BAD)] for notice in model.notices]
            lines[1:1] = [] if self.reader.index else notices
        draw_text(frame, at.text, lines, key_text(model.keymap, self._next_keys()))
        draw_keys(frame, model.keymap, _KEYS)

    def _gauges(self, model: Model) -> list[Gauge]:
        gauges, subject = [("Mines", str(self.game.mines_left))], self.exercise.subject
        if subject in COURSE:
            progress = self.learning.of(str(subject))
            passed = self.right and not progress.open(model.today)
            run = f"{RUN if passed else progress.run}/{RUN}" if self.counts else str(self.streak)
            gauges.append(("In a row", run))
        return gauges

    def _onwards(self) -> str:
        if self.upcoming is None:
            return "finish"
        return "next" if self.upcoming.title == self.exercise.title else "next lesson"

    def _next_keys(self) -> list[KeyHint]:
        more = self.reader.has_more(self.pane.geometry.text)
        if self._reading:
            return [(Command.REVEAL, "read on")]
        keys: list[KeyHint] = []
        if self.right is not None:
            keys.append((Command.REVEAL, self._onwards()))
        if more:
            keys.append((Command.HINT, "why" if self.right and not self.reader.index else "more"))
        return keys
