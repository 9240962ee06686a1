"""The screens on which a run of exercises, or of puzzles, is found and played."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import UNFLAGGED, UNREVEALED
from minesweeper_tui.learn.puzzles import LEVELS
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.learn.series import PuzzleBoard, Series, Wanted
from minesweeper_tui.learn.tutor import Keys, Reply, Run, Tutor, other_key
from minesweeper_tui.play.clicks import asked_by
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.ui.board.screen import MOVE_KEYS, BoardPane, BoardScreen, Panel, notice_lines
from minesweeper_tui.ui.board.view import Mark
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line, Style
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import BACK_KEY, HELP_KEY, QUIT_KEY, Binding, KeyTable, Model, Screen
from minesweeper_tui.wording.pages import SUPPOSED_MINE, SUPPOSED_SAFE, Page

_IF_MINE, _IF_SAFE = (SUPPOSED_MINE, Style.SUPPOSED_MINE), (SUPPOSED_SAFE, Style.SUPPOSED_SAFE)
T = TypeVar("T")
Then = Callable[[], None]


def tutor_for(model: Model, run: Run, learning: Learning) -> Tutor:
    first, flag_button = model.keymap.first, "left" if model.settings.left_flags else "right"
    reveal, flag, easy = first(Command.REVEAL), first(Command.FLAG), first(Command.EASY)
    to_number, suppose = first(Command.NEXT), first(Command.SUPPOSE)
    keys = Keys(reveal, flag, first(*STEPS), flag_button, easy, to_number, suppose)
    return Tutor(run, learning, keys, model.store.keep_answer)


class _Blank(Screen):
    """Hides the game while something else is being found."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def view(self, model: Model, frame: Frame) -> None:
        """The key line tells what is going on."""

    def refused(self, why: str) -> None:
        self._model.close()
        self._model.screen.refused(why)


def find(model: Model, label: str, work: Callable[[Report], T], then: Callable[[T], None]) -> None:
    """Run a task, with no game in view meanwhile."""

    def show(found: T) -> None:
        if isinstance(model.screen, _Blank):
            model.close()
        then(found)

    if model.screen.shows_board:
        model.open(_Blank(model))
    model.run(label, work, show)


def begin(
    model: Model, run: Run, learning: Learning, then: Then | None = None, usual: float = 0
) -> None:
    """Find the first exercise of a run, and open the screen on it. `then` follows the last."""
    tutor = tutor_for(model, run, learning)

    def show(_: None) -> None:
        if tutor.advance(model.today):
            model.open(DrillScreen(tutor, then, usual))
        elif then and not tutor.failure:
            then()
        else:
            too_large = "Sorry, that position is too large to practise on."
            model.screen.refused(tutor.failure or too_large)

    find(model, "Finding a board", lambda _: tutor.look_ahead(), show)


def learning_today(model: Model) -> Learning:
    return model.store.learning().as_of(model.today)


class DrillScreen(BoardScreen):
    """Shows each exercise's board and pages, and passes on the moves, until the run is over."""

    what_follows = "next"

    def __init__(self, tutor: Tutor, then: Then | None = None, usual: float = 0) -> None:
        """`then` follows the run. Answers are timed if there are `usual` seconds to beat."""
        self.tutor, self._then, self._usual = tutor, then, usual
        self._pose()

    def _pose(self) -> None:
        exercise = self.exercise = self.tutor.exercise
        self.pane, self.note = BoardPane(exercise.posed, exercise.start()), ""
        self.pane.show(exercise.game)
        self._task, self._hardest = exercise.task(), self.tutor.reply.hardest
        self._supposed: dict[int, Mark] = {}
        """The player's what-if marks."""
        self._posed_at: float | None = None
        self._read(self._task)

    def settle(self, model: Model) -> None:
        if self._posed_at is None:
            self._posed_at = model.now
        super().settle(model)

    def _read(self, pages: Sequence[Page]) -> None:
        self.reader = Reader(pages)
        self._spoken_of = self.pane.position

    def asking(self) -> bool:
        return not self.tutor.answered

    def _clearing(self) -> bool:
        return self.asking() and self.exercise.whole_board

    def _searching(self) -> bool:
        return self.asking() and self.exercise.has_hints

    def has_more(self) -> bool:
        return self.reader.has_more(self.pane.geometry.text)

    def _must_read(self) -> bool:
        return self.exercise.read_first(self.pane.cursor) and self.has_more()

    def command(self, model: Model, command: Command | str) -> None:
        self.note = ""  # it stands in place of the page's heading
        super().command(model, command)

    def click(self, model: Model, click: Click) -> None:
        self.note = ""
        if self.asking() and self.pane.point(click) and not self._must_read():
            game, cell, left_flags = self.exercise.game, self.pane.cursor, model.settings.left_flags
            self._move(model, asked_by(click.button, game, cell, left_flags=left_flags))
        elif not self.tutor.reply.right and self.has_more():
            self._read_on(model)
        elif self.tutor.answered:
            self.go_on(model)

    def refused(self, why: str) -> None:
        # The search for the next board was cut off, so the run cannot go on.
        self.tutor.run = iter(())

    def _reveal(self, model: Model) -> None:
        if self.tutor.answered:
            self.go_on(model)
        elif self._must_read():
            self.note = f"Press {model.keymap.first(Command.HINT)} to read on."
        else:
            self._move(model, Action.REVEAL)

    def _move(self, model: Model, asked: Action) -> None:
        if asked is Action.REVEAL and self.reader.calls_mine(self.pane.cursor, asked=False):
            self.note = other_key(flagging=False)
        else:
            self._follow(model, self.exercise.move(self.pane.cursor, asked))

    def _play_singles(self, model: Model) -> None:
        self._follow(model, self.exercise.play_singles())

    def _follow(self, model: Model, reply: Reply) -> None:
        """Show what a move has done. A hint stays until it is played out."""
        reply, before = self.tutor.score(reply, model.today), self.pane.position
        self.note, self._hardest = reply.remark, reply.hardest
        if reply.right and self._usual and self._posed_at is not None:
            self.note = f"Right in {model.now - self._posed_at:.1f} s. Usually {self._usual:.1f} s."
        self.pane.show(self.exercise.game)
        if reply.pages:
            self._read(reply.pages)
        elif self.pane.position != before:
            if self.reader.pages is self._task:
                self.reader.to_end(self.pane.geometry.text)
            elif not self.reader.follow(before, self.pane.position):
                self._task = self.exercise.task()  # a large board's changes with play
                self._read(self._task)
        if self.tutor.answered:
            self._look_ahead(model, self.tutor.save)  # while the player reads

    def _look_ahead(self, model: Model, then: Then) -> None:
        model.run("Finding a board", lambda _: self.tutor.look_ahead(), lambda _: then())

    def go_on(self, model: Model) -> None:
        """Go to the next exercise. After an answer it has been found already."""
        if self.tutor.answered:
            model.notices = []
            self._advance(model)
        else:
            self._look_ahead(model, lambda: self._advance(model))

    def _advance(self, model: Model) -> None:
        if self.tutor.advance(model.today):
            self._pose()
            return
        model.close()
        if self.tutor.failure:
            model.screen.refused(self.tutor.failure)
        elif self._then:
            self._then()

    def _read_on(self, model: Model) -> None:
        """Turn the page. Past the end of a task comes its hint, and of a solve its hardest step."""
        at_end = not self.has_more()
        if at_end and self._hardest:
            (position, pages), self._hardest = self._hardest, None
            self.pane = BoardPane(position, self.pane.cursor)
            self._read(pages)
        elif at_end and self.asking() and (hint := self.exercise.hint(self.pane.cursor)):
            self._read(hint)
        else:
            self.reader.turn(self.pane.geometry.text)

    def _explain(self, model: Model) -> None:
        self._read(self.exercise.explain(self.pane.cursor))

    def _suppose(self, model: Model) -> None:
        """Mark a cell as a supposed mine, then as supposed safe, and then not at all."""
        if (before := self._supposed.pop(self.pane.cursor, None)) != _IF_SAFE:
            self._supposed[self.pane.cursor] = _IF_SAFE if before else _IF_MINE
        self._read(self._task)  # or a hint's marks would hide the player's own

    def _wipe(self, model: Model) -> None:
        self._supposed.clear()

    def _scratch(self) -> dict[int, Mark]:
        glyphs = self.pane.position.glyphs
        return {cell: mark for cell, mark in self._supposed.items() if glyphs[cell] in UNFLAGGED}

    def marks(self) -> Mapping[int, Mark]:
        marks = self.reader.marks(self.pane.geometry.text)
        if self.tutor.answered:
            return marks
        # A cell loses its mark once it is revealed.
        now, then = self.pane.position.glyphs, self._spoken_of.glyphs
        marks = {c: mark for c, mark in marks.items() if now[c] in UNREVEALED or now[c] == then[c]}
        return marks or self._scratch()

    def panel(self, model: Model) -> Panel:
        shown = self.pane.position
        gauges = [("Mines", str(shown.mines - shown.glyphs.count(b"F")))]
        if score := self.tutor.in_a_row(model.today):
            gauges.append(("In a row", score))
        keys: list[KeyHint] = []
        if self.has_more() or self._hardest:
            keys.append((Command.HINT, "read on" if self.has_more() else "see its hardest step"))
        if self.tutor.answered:
            keys.append((Command.REVEAL, self.what_follows))
        title = [*filter(None, [self.exercise.title, self.tutor.reply.command])]
        return Panel(title, gauges, self._lines(model), keys)

    def _lines(self, model: Model) -> list[Line]:
        style, notices = Style.STRONG, list[Line]()
        if self.asking() and self._scratch() and not (self.note or self.reader.page.marks):
            again, wipe = map(model.keymap.first, (Command.SUPPOSE, Command.UNDO))
            said = (
                "You have supposed that ! cells are mines, and that - cells are safe.",
                "If a number then has too many mines or too few, one of your marks is wrong.",
                f"Press {again} to change a mark, or {wipe} to take them all back.",
            )
            return [[("What if?", style)], [(" ".join(said), Style.TEXT)]]
        if self.tutor.answered and not self.reader.index:
            style = Style.GOOD if self.tutor.reply.right else Style.BAD
            # An answer is when the store is written, and so when it can fail.
            notices = notice_lines(model)
        heading: Line = [(self.note or self.reader.page.title, style)]
        return [heading, *notices, *self.reader.lines(self.pane.geometry.text)]

    def _offers_hint(self) -> bool:
        """The keys that lead on stand under the text, where a reader looks, not on the key line."""
        return self._searching() and not self.has_more()

    KEYS: ClassVar[KeyTable] = {
        **{k: v._replace(shown=lambda self: self.asking()) for k, v in MOVE_KEYS.items()},
        Command.REVEAL: Binding(_reveal, "reveal a cell", "reveal", shown=asking),
        Command.FLAG: Binding(partial(_move, asked=Action.FLAG), "flag a mine", "flag", asking),
        Command.CHORD: Binding(partial(_move, asked=Action.CHORD), when=asking),
        Command.SUPPOSE: Binding(_suppose, "mark a what-if: mine, safe", when=_searching),
        Command.UNDO: Binding(_wipe, "undo your what-if marks", when=_searching),
        Command.HINT: Binding(_read_on, "hint, and read on", "hint", shown=_offers_hint),
        Command.WHY: Binding(_explain, "explain this cell", when=_clearing, more=True),
        Command.EASY: Binding(_play_singles, when=_clearing),
        Command.NEW: Binding(
            lambda self, m: self.go_on(m), "skip this board", "skip", shown=asking
        ),
        Command.NEW_NOW: Binding(lambda self, model: self.go_on(model)),
        Command.MENU: BACK_KEY,
        Command.HELP: HELP_KEY._replace(shown=asking),
        Command.QUIT: QUIT_KEY._replace(more=True),
    }


def open_puzzles(model: Model, first: Wanted | None = None, level: int | None = None) -> None:
    """Open the puzzle that was asked for, else the unfinished one, else a new one."""
    learning = learning_today(model)
    series = Series(learning, model.store.preferences(), model.random(), first)
    if level:
        series.choose(level)
    tutor = tutor_for(model, series.run(), learning)
    _find_puzzle(model, series, tutor, lambda: model.open(PuzzleScreen(tutor, series)))


def _find_puzzle(model: Model, series: Series, tutor: Tutor, then: Then) -> None:
    """Find and pose the next puzzle."""

    def work(report: Report) -> None:
        series.report = report
        tutor.look_ahead()

    def pose(_: None) -> None:
        tutor.advance(model.today)
        then()

    find(model, "Finding a puzzle", work, pose)


def _level_key(step: int, help: str = "puzzle level up or down", short: str = "level") -> Binding:
    return Binding(lambda self, model: self.change_level(model, step), help, short)


class PuzzleScreen(DrillScreen):
    """The screen of a series of puzzles. Each is stored as it stands after every key."""

    exercise: PuzzleBoard
    what_follows = "next puzzle"
    _SHARED = DrillScreen.KEYS
    KEYS: ClassVar[KeyTable] = {
        **{key: each for key, each in _SHARED.items() if key not in (*STEPS, *Screen.KEYS)},
        Command.SUPPOSE: _SHARED[Command.SUPPOSE]._replace(short="what if"),
        Command.EASY: _SHARED[Command.EASY]._replace(help="easy moves, from level 3 up"),
        Command.NEW: _SHARED[Command.NEW]._replace(short=""),
        "+": _level_key(1),
        "=": _level_key(1, "", ""),
        "-": _level_key(-1),
        Command.MENU: BACK_KEY._replace(more=True),
        Command.QUIT: QUIT_KEY._replace(shown=lambda self: not self.asking(), more=True),
    }

    def __init__(self, tutor: Tutor, series: Series) -> None:
        super().__init__(tutor)
        self._series = series

    def change_level(self, model: Model, step: int) -> None:
        if (level := self.exercise.puzzle.level + step) in LEVELS:
            self.go_on(model, level)
        else:
            self.note = f"Puzzle levels go from {LEVELS[0]} to {LEVELS[-1]}."

    def go_on(self, model: Model, level: int | None = None) -> None:
        """Go on to another puzzle, but ask before one that is begun is given up."""

        def leave() -> None:
            if level:
                self._series.choose(level)
            model.remember(self._series.keep(self.exercise, drop=True))
            _find_puzzle(model, self._series, self.tutor, self._pose)

        game = self.exercise.game
        if game.position != self.exercise.puzzle.position and not game.over:
            other = f"puzzle level {level}" if level else "a new one"
            model.ask(f"Give this one up for {other}?", leave)
        else:
            leave()

    def _look_ahead(self, model: Model, then: Then) -> None:
        """The player may yet choose another level, so the next puzzle is found on request."""

    def refused(self, why: str) -> None:
        """Make the series ready to go on, since a cancelled search has ended its run."""
        self.tutor.run = self._series.run()

    def settle(self, model: Model) -> None:
        super().settle(model)
        if not model.task:
            model.remember(self._series.keep(self.exercise))
