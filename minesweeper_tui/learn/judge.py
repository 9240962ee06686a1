"""Judging a move in an exercise: by proof, never by where the mines happen to be."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.coach.cells import example_of, nearest_safe, why
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.verdict import judge_guess
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, UNREVEALED
from minesweeper_tui.learn import feedback as words
from minesweeper_tui.learn.exercises import Exercise
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import why_nothing
from minesweeper_tui.wording.hints import cell_pages, hint_pages
from minesweeper_tui.wording.pages import Page, Voice, opening_with


class Judgement(NamedTuple):
    """How an exercise was answered, and why."""

    right: bool
    pages: Sequence[Page]
    mark: Mark | None = None
    """What to store, if the answer counts."""


class Judge:
    """The judge of one exercise. It plays the moves that it accepts in the exercise's game."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.game = exercise, exercise.game
        self.position = self.game.position
        """As it was posed."""
        self.analysis = analyze(self.position)

    def move(self, cell: int, *, flag: bool) -> Judgement | str:
        """A judgement ends the exercise. Otherwise it goes on, with this remark, if any."""
        game, exercise = self.game, self.exercise
        on_number = game.position.glyphs[cell] not in UNREVEALED
        actions = (Action.CHORD, Action.FLAG_AROUND) if on_number else (Action.REVEAL, Action.FLAG)
        move = Move(actions[flag], cell)
        cells = [c for c in game.targets(move.action, cell) if game.position.glyphs[c] in UNFLAGGED]
        first = exercise.guided and not game.started
        wrong = next((c for c in cells if self.analysis.risk(c) != flag and not first), None)
        if exercise.guided is Action.CHORD and (move.action is not Action.CHORD or not cells):
            return words.ON_THE_NUMBER
        if exercise.guided and (wrong or not cells or not exercise.cells.issuperset(cells)):
            return words.other_key(flag) if wrong and cell in exercise.cells else words.ON_A_MARK
        if game.position.glyphs[cell] == FLAGGED:
            return words.FLAGGED_ALREADY
        if not cells:
            return why_nothing(game.position, move.action, cell)
        if exercise.step is None and not (self.analysis.safe or flag or first):
            return self._guess(cells[0], cell)
        if wrong:
            return self._miss(wrong, cell, flagged=flag)
        game.apply(move)
        return self._followed() if exercise.guided else self._played(cells, cell, flagged=flag)

    def _followed(self) -> Judgement | str:
        exercise, glyphs = self.exercise, self.game.position.glyphs
        if not self.game.over and any(glyphs[c] in UNFLAGGED for c in exercise.cells):
            return ""
        voice, mines = Voice(self.position), self.analysis.mines
        return Judgement(True, [words.well_done(voice, exercise.outro, exercise.shape, mines)])

    def _played(self, cells: list[int], cursor: int, *, flagged: bool) -> Judgement | str:
        step = self.exercise.step
        if step is None and flagged:
            return words.PROVED_MINE
        if step and self.exercise.cells.isdisjoint(cells):
            said = Page("", [words.beside_the_point(step)], {})
            head, *rest = opening_with(said, self._reason(cursor))
            return Judgement(True, [head._replace(title="Right"), *rest])
        return Judgement(True, self._reason(cursor), Mark.RIGHT)

    def _guess(self, cell: int, cursor: int) -> Judgement:
        right = judge_guess(self.position, self.analysis, cell).better is None
        said = "No other guess was clearly better." if right else "There was a better guess."
        first = Page("Right" if right else "Not quite", [[said]], {})
        return Judgement(right, [first, *self._reason(cursor)])

    def _miss(self, cell: int, cursor: int, *, flagged: bool) -> Judgement:
        voice, step = Voice(self.position), self.exercise.step
        if self.analysis.risk(cell) not in (0, 1):
            layout = example_of(self.position, self.analysis, cell, mine=not flagged)
            pages = [words.miss(voice, cell, layout, flagged=flagged), *self._reason(cursor)]
        else:
            pages = [words.blunder(voice, cell, flagged=flagged)]
            if step is None or cell not in (*step.safe, *step.mines):
                pages += cell_pages(voice, why(self.position, cell))
            if step:
                pages += self._reason(cursor)
        return Judgement(False, pages, Mark.MISS)

    def _reason(self, cursor: int) -> list[Page]:
        voice, step = Voice(self.position), self.exercise.step
        if step:
            return proof_pages(voice, [step], "Why")
        if sure := nearest_safe(self.position, self.analysis, cursor):
            return proof_pages(voice, sure.steps, "Why")
        return hint_pages(voice, hint(self.position, cursor))[1:]
