"""Judging a move in an exercise: by proof, never by where the mines happen to be."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.coach.cells import example_of, nearest_safe, proof, why
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.verdict import judge_guess
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, UNREVEALED
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.course import CHAPTER_OF, lesson_teaching
from minesweeper_tui.learn.exercises import Exercise
from minesweeper_tui.learn.guessing import GuessDrill, why_worse
from minesweeper_tui.learn.offers import cells_of, offers
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import why_nothing
from minesweeper_tui.wording.hints import cell_pages, hint_pages
from minesweeper_tui.wording.pages import Page, Voice


class Judgement(NamedTuple):
    """How an exercise was answered, and why."""

    right: bool
    pages: Sequence[Page]
    mark: Mark | None = None
    """What to store, if the answer counts."""


class Judge:
    """The judge of one exercise. It plays the moves that it accepts in the exercise's game."""

    def __init__(self, exercise: Exercise, *, spoken: bool = False) -> None:
        self.exercise, self.game, self._spoken = exercise, exercise.game, spoken
        self.position = self.game.position
        """The board as it was posed."""
        self.analysis = analyze(self.position)

    def voice(self) -> Voice:
        """Return a fresh voice, whose letters start at A."""
        return Voice(self.position, spoken=self._spoken)

    def move(self, cell: int, asked: Action) -> Judgement | str:
        """Return a judgement, which ends the exercise, or a remark, after which it goes on."""
        game, glyphs = self.game, self.game.position.glyphs
        if asked is Action.CHORD and glyphs[cell] in UNREVEALED:
            return ""
        move = Move(action_at(game, cell, asked), cell)
        flagged = asked is Action.FLAG
        cells = [c for c in game.targets(move.action, cell) if glyphs[c] in UNFLAGGED]
        unproved = next((c for c in cells if self.analysis.risk(c) != int(flagged)), None)
        if self.exercise.guided:
            # The first cell of a game has no proof, and needs none.
            return self._guided(move, cells, unproved=bool(unproved) and game.started)
        if glyphs[cell] == FLAGGED:
            return feedback.FLAGGED_ALREADY
        if not cells:
            return why_nothing(game.position, move.action, cell)
        if guess := self.exercise.guess:
            return feedback.GUESS_BY_REVEALING if flagged else self._best_guess(guess, cells[0])
        if self.exercise.step is None and not (self.analysis.safe or flagged):
            return self._guess(cells[0], cell)
        if unproved:
            return self._miss(unproved, cell, flagged=flagged)
        game.apply(move)
        return self._proved(cells, cell, flagged=flagged)

    def _guided(self, move: Move, cells: list[int], *, unproved: bool) -> Judgement | str:
        """Play a move only if it is one that the guide asked for. Nothing here is a miss."""
        exercise, game = self.exercise, self.game
        flagged = move.action in (Action.FLAG, Action.FLAG_AROUND)
        if exercise.guess and move.cell in exercise.cells:
            well_done = feedback.well_done(self.voice(), exercise, ())
            return feedback.GUESS_BY_REVEALING if flagged else Judgement(True, [well_done])
        if exercise.guided is Action.CHORD and (move.action is not Action.CHORD or not cells):
            return feedback.ON_THE_NUMBER
        if move.cell in exercise.cells and (unproved or (flagged and not game.started)):
            return feedback.other_key(flagged)
        if cells and not unproved and exercise.cells.issuperset(cells):
            game.apply(move)
            if self._left_to_play() and not game.over:
                return ""
            return Judgement(
                True, [feedback.well_done(self.voice(), exercise, self.analysis.mines)]
            )
        return feedback.elsewhere(self.voice(), self._left_to_play())

    def _left_to_play(self) -> list[int]:
        return sorted(c for c in self.exercise.cells if self.game.position.glyphs[c] in UNFLAGGED)

    def _proved(self, cells: list[int], cursor: int, *, flagged: bool) -> Judgement | str:
        """Judge a move that is sure. In a named drill, an easier idea's move does not count."""
        exercise = self.exercise
        if exercise.step is None and flagged:
            return feedback.PROVED_MINE
        if exercise.step is None or not exercise.cells.isdisjoint(cells):
            return Judgement(True, self._reason(cursor), Mark.RIGHT)
        steps = self._proof_of(cells[0])
        if not exercise.named or self._rank(steps) >= self._drills_rank:
            return Judgement(True, proof_pages(self.voice(), steps, "Why"), Mark.RIGHT)
        return Judgement(True, [feedback.too_easy(self.voice(), exercise), *self._reason(cursor)])

    @property
    def _drills_rank(self) -> int:
        return CHAPTER_OF[str(self.exercise.subject)].number

    @staticmethod
    def _rank(steps: Sequence[Step]) -> int:
        """Return the number of the chapter that teaches a proof."""
        return CHAPTER_OF[lesson_teaching(steps)].number

    def _proof_of(self, cell: int) -> list[Step]:
        """Return the steps that prove a sure cell: by the drill's own idea, if that can."""
        for step in offers(self.position, self.analysis):
            if cell in cells_of(step, self.analysis) and self._rank([step]) == self._drills_rank:
                return [step]
        proved = proof(self.position, self.analysis, cell)
        assert proved is not None
        return proved.steps

    def _best_guess(self, guess: GuessDrill, cell: int) -> Judgement:
        """Judge a guess by the chance of winning that it keeps."""
        reason = guess.argue(self.voice())
        if cell in guess.cells:
            return Judgement(True, reason, Mark.RIGHT)
        voice = self.voice()
        worse = voice.page("Not quite", why_worse(voice, guess, cell))
        return Judgement(False, [worse, *reason], Mark.MISS)

    def _guess(self, cell: int, cursor: int) -> Judgement:
        """Judge a reveal where nothing is sure: it is right unless another was clearly better."""
        right = judge_guess(self.position, self.analysis, cell).better is None
        said = "No other guess was clearly better." if right else "There was a better guess."
        first = Page("Right" if right else "Not quite", [[said]], {})
        return Judgement(right, [first, *self._reason(cursor)])

    def _miss(self, cell: int, cursor: int, *, flagged: bool) -> Judgement:
        """Judge a move that nothing proves: show how it fails, and then give one explanation."""
        voice = self.voice()
        if self.analysis.risk(cell) not in (0, 1):
            layout = example_of(self.position, self.analysis, cell, mine=not flagged)
            first = feedback.miss(voice, cell, layout, flagged=flagged)
            return Judgement(False, [first, *self._reason(cursor)], Mark.MISS)
        first = feedback.blunder(voice, cell, flagged=flagged)
        if self.exercise.step is None:
            reason = cell_pages(voice, why(self.position, cell))
        elif self._rank(steps := self._proof_of(cell)) <= self._drills_rank:
            reason = proof_pages(voice, steps, "Why")
        else:
            first.paragraphs.append([feedback.TOO_HARD])
            reason = self._reason(cursor)
        return Judgement(False, [first, *reason], Mark.MISS)

    def _reason(self, cursor: int) -> list[Page]:
        """Return the pages that argue for the exercise's answer."""
        voice, step = self.voice(), self.exercise.step
        if step:
            return proof_pages(voice, [step], "Why")
        if sure := nearest_safe(self.position, self.analysis, cursor):
            return proof_pages(voice, sure.steps, "Why")
        return hint_pages(voice, hint(self.position, cursor))[1:]
