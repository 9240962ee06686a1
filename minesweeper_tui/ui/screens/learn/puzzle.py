"""Puzzles at the player's level, one after another."""

from collections.abc import Callable, Sequence
from functools import partial

from minesweeper_tui.deal.options import Report
from minesweeper_tui.learn.puzzles.making import LEVELS
from minesweeper_tui.learn.series import Series, Wanted
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.ui.chrome import BACK, HELP, QUIT, KeyHint
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Task
from minesweeper_tui.ui.screens.learn.course import learning_today
from minesweeper_tui.ui.screens.learn.drill import DrillScreen, tutor_for

_LEVEL_STEPS = {"+": 1, "=": 1, "-": -1}
_LEVEL: KeyHint = ("+/-", "level")


def open_puzzles(model: Model, first: Wanted | None = None) -> None:
    """Open the puzzle that was asked for, else the unfinished one, else a new one."""
    learning = learning_today(model)
    series = Series(learning, model.store.preferences(), model.random(), first)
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

    model.ahead = None
    model.run("Finding a puzzle", work, pose)


class PuzzleScreen(DrillScreen):
    """The screen of a series of puzzles. Each is stored as it stands after every key."""

    def __init__(self, tutor: Tutor, series: Series) -> None:
        super().__init__(tutor)
        self._series = series
        self._kept: dict[str, str] = {}
        self._wanted: Wanted | None = None
        """The puzzle that is being found ahead."""

    def key(self, model: Model, name: str) -> bool:
        assert self.tutor.exercise.puzzle
        if name not in _LEVEL_STEPS or name in model.keymap.commands:
            return super().key(model, name)
        level = self.tutor.exercise.puzzle.level + _LEVEL_STEPS[name]
        if level in LEVELS:
            self._leave(
                model, partial(self.tutor.choose_level, level, model.today), f"level {level}"
            )
        else:
            self.note = f"The levels go from {LEVELS[0]} to {LEVELS[-1]}."
        return True

    def _go_on(self, model: Model) -> None:
        self._leave(model, lambda: None, "a new one")

    def _leave(self, model: Model, first: Callable[[], None], other: str) -> None:
        """Go on to another puzzle, but ask before one that is begun is given up."""

        def leave() -> None:
            first()
            model.remember(self._series.keep(self.tutor.exercise, drop=True))
            _find(model, self._series, self.tutor, self._show_exercise)

        puzzle, game = self.tutor.exercise.puzzle, self.tutor.exercise.game
        if puzzle and game.position != puzzle.position and not game.over:
            model.ask(f"Give up this puzzle for {other}?", leave)
        else:
            leave()

    def _prepare_next(self, model: Model) -> None:
        """The next puzzle has been found while this one was played."""

    def refused(self, why: str) -> None:
        """Make the series ready to go on, since a cancelled search has ended its run."""
        self.tutor.go_on_with(self._series.run())

    def settle(self, model: Model) -> None:
        super().settle(model)
        if model.task:
            return
        if (kept := self._series.keep(self.tutor.exercise)) != self._kept:
            self._kept = kept
            model.remember(kept)
        if (wanted := self._series.next_wanted(self.tutor.exercise)) != self._wanted:
            self._wanted = wanted
            model.ahead = Task("", partial(self._series.find, wanted), lambda _: None)

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        if self._answered:
            return [_LEVEL, BACK, QUIT]
        keys: list[KeyHint] = [(Command.REVEAL, "reveal"), (Command.FLAG, "flag"), _LEVEL]
        keys += [(Command.SUPPOSE, "what if")]
        keys += [] if self._next_keys() else [(Command.HINT, "hint")]
        return [*keys, BACK, HELP]

    def help_keys(self, model: Model, *, more: bool = False) -> Sequence[KeyHint]:
        return [
            (Command.REVEAL, "reveal a cell"),
            (Command.FLAG, "flag a mine"),
            (Command.HINT, "hint, and read on"),
            (Command.WHY, "explain this cell"),
            (Command.CHORD, "easy moves, from level 3"),
            (Command.SUPPOSE, "mark a what-if: mine, safe"),
            (Command.DELETE, "wipe the what-if marks"),
            ("+/-", "a level up or down"),
        ]

    @property
    def _what_follows(self) -> str:
        return "next puzzle"
