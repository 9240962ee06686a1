"""Puzzles at the player's level, one after another."""

from collections.abc import Callable
from typing import ClassVar

from minesweeper_tui.deal.options import Report
from minesweeper_tui.learn.puzzles import LEVELS
from minesweeper_tui.learn.series import PuzzleBoard, Series, Wanted
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.ui.board.screen import BACK_KEY, HELP_KEY, QUIT_KEY
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model
from minesweeper_tui.ui.screens.course import find, learning_today
from minesweeper_tui.ui.screens.exercise import DrillScreen, tutor_for


def open_puzzles(model: Model, first: Wanted | None = None, level: int | None = None) -> None:
    """Open the puzzle that was asked for, else the unfinished one, else a new one."""
    learning = learning_today(model)
    series = Series(learning, model.store.preferences(), model.random(), first)
    if level:
        series.choose(level)
    tutor = tutor_for(model, series.run(), learning)
    _find(model, series, tutor, lambda: model.open(PuzzleScreen(tutor, series)))


def _find(model: Model, series: Series, tutor: Tutor, then: Callable[[], None]) -> None:
    """Find and pose the next puzzle."""

    def work(report: Report) -> None:
        series.report = report
        tutor.look_ahead()

    def pose(_: None) -> None:
        tutor.advance(model.today)
        then()

    find(model, "Finding a puzzle", work, pose)


def _worded(command: Command, help: str, short: str = "") -> KeyTable:
    """Return a key of the drills, in the words that suit a puzzle."""
    return {command: DrillScreen.KEYS[command]._replace(help=help, short=short)}


def _level_key(step: int, help: str = "a level up or down", short: str = "level") -> Binding:
    return Binding(lambda screen, model: screen.change_level(model, step), help, short)


class PuzzleScreen(DrillScreen):
    """The screen of a series of puzzles. Each is stored as it stands after every key."""

    exercise: PuzzleBoard
    what_follows = "next puzzle"
    KEYS: ClassVar[KeyTable] = {
        **_worded(Command.REVEAL, "reveal a cell", "reveal"),
        **_worded(Command.FLAG, "flag a mine", "flag"),
        "+": _level_key(1),
        "=": _level_key(1, "", ""),
        "-": _level_key(-1),
        **_worded(Command.SUPPOSE, "mark a what-if: mine, safe", "what if"),
        **_worded(Command.DELETE, "wipe the what-if marks"),
        **_worded(Command.HINT, "hint, and read on", "hint"),
        **_worded(Command.WHY, "explain this cell"),
        **_worded(Command.CHORD, "one-number moves, level 3 up"),
        **_worded(Command.NEW, ""),
        **_worded(Command.NEW_NOW, ""),
        Command.MENU: BACK_KEY._replace(more=True),
        Command.HELP: HELP_KEY._replace(shown=DrillScreen.asking),
        Command.QUIT: QUIT_KEY._replace(shown=lambda screen: not screen.asking()),
    }

    def __init__(self, tutor: Tutor, series: Series) -> None:
        super().__init__(tutor)
        self._series = series

    def change_level(self, model: Model, step: int) -> None:
        if (level := self.exercise.puzzle.level + step) in LEVELS:
            self._go_on(model, level)
        else:
            self.note = f"The levels go from {LEVELS[0]} to {LEVELS[-1]}."

    def _go_on(self, model: Model, level: int | None = None) -> None:
        """Go on to another puzzle, but ask before one that is begun is given up."""

        def leave() -> None:
            if level:
                self._series.choose(level)
            model.remember(self._series.keep(self.exercise, drop=True))
            _find(model, self._series, self.tutor, self._pose)

        game = self.exercise.game
        if game.position != self.exercise.puzzle.position and not game.over:
            other = f"level {level}" if level else "a new one"
            model.ask(f"Give up this puzzle for {other}?", leave)
        else:
            leave()

    def _prepare_next(self, model: Model) -> None:
        """The player may yet choose another level, so the next puzzle is found on request."""

    def refused(self, why: str) -> None:
        """Make the series ready to go on, since a cancelled search has ended its run."""
        self.tutor.run = self._series.run()

    def settle(self, model: Model) -> None:
        super().settle(model)
        if not model.task:
            model.remember(self._series.keep(self.exercise))
