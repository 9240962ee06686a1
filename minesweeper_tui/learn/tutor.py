"""The tutor, who leads a player through a run of exercises. It takes moves and gives pages."""

from collections.abc import Sequence

from minesweeper_tui.coach.hints import SafeMove, hint
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.course import CHAPTER_OF
from minesweeper_tui.learn.drills import NoDrillError
from minesweeper_tui.learn.exercises import Exercise, Run
from minesweeper_tui.learn.feedback import Keys
from minesweeper_tui.learn.judge import Judge
from minesweeper_tui.learn.puzzles.making import Puzzle
from minesweeper_tui.learn.puzzles.progress import choice_subject, miss_subject, solve_subject
from minesweeper_tui.learn.puzzles.telling import SINGLES_FROM, Stop, hardest, ideas, stops_of
from minesweeper_tui.learn.schedule import RUN, Answer, Learning, Mark
from minesweeper_tui.wording.arguments import step_pages
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Page, Paragraph, Voice


class Tutor:
    """Poses exercises, gives hints and keeps the score.

    For each exercise call `look_ahead` and `advance`, and then `move` until `right` is not None.
    """

    def __init__(self, run: Run, learning: Learning, keys: Keys, *, spoken: bool = False) -> None:
        self._run, self._learning, self._keys, self._spoken = run, learning, keys, spoken
        self._streak = 0
        self.upcoming: Exercise | None = None
        self.failure = ""
        """Why the run ended early, if it did."""
        self.unsaved: list[Answer] = []
        """Answers for the caller to take and store."""

    def look_ahead(self) -> None:
        """Find the next exercise. This is the only slow call."""
        try:
            self.upcoming = next(self._run, None)
        except NoDrillError as error:
            self.failure = f"Sorry, {error}."

    def stop(self) -> None:
        """Make this exercise the last."""
        self.go_on_with(iter(()))

    def go_on_with(self, run: Run) -> None:
        self._run = run

    def advance(self, today: int) -> bool:
        """Pose the exercise that was found. Return False if the run is over."""
        found, self.upcoming = self.upcoming, None
        if found is None:
            return False
        self.exercise = exercise = found._replace(
            intro=feedback.adapted(found.intro, self._keys, spoken=self._spoken),
            outro=feedback.adapted(found.outro, self._keys, spoken=self._spoken),
        )
        self._judge = judge = Judge(exercise, spoken=self._spoken)
        self._clearing = exercise.clearing
        if self._clearing:
            self._clearing.spoken = self._spoken
        self._stops: list[Stop] = []
        self.position = judge.position
        """The board that the pages speak of."""
        self.right: bool | None = True if exercise.closing else None
        """None until the exercise is answered."""
        self.pages: Sequence[Page]
        """What there is to read now: the task, a hint, or the verdict."""
        if exercise.closing:
            self.pages = [Page(exercise.closing, list(exercise.intro), {})]
        elif exercise.guided:
            self.pages = feedback.guide(judge.voice(), exercise, self._keys)
        else:
            self.back_to_task()
        self._hinted = False
        self._in_round = self._learning.of(exercise.card or "").can_advance(today)
        return True

    def back_to_task(self) -> None:
        self.pages = [feedback.task(self.exercise, sure=bool(self._judge.analysis.safe))]

    def explain(self, cell: int) -> bool:
        """Turn the pages into a cell's reason, as only a whole board allows."""
        if self._clearing is None or self.right:
            return False
        self._show(self._clearing.explain(cell))
        return True

    def _show(self, pages: Sequence[Page]) -> None:
        self.pages, self.position = pages, self.exercise.game.position

    def hint(self, cursor: int) -> bool:
        """Turn the pages into the answer's argument. Return False if that was told already."""
        if self._stops:
            self.position, its_step = hardest(self._stops)
            voice = Voice(self.position, spoken=self._spoken)
            self.pages = step_pages(voice, its_step, "Hardest step")
            self._stops = []
            return True
        if self.right is not None or self.exercise.guided or self._hinted:
            return False
        if self._clearing:
            self._show(self._clearing.hint(cursor))
            return True
        step, self._hinted = self.exercise.step, True
        if guess := self.exercise.guess:
            self.pages = guess.argue(self._judge.voice())
            return True
        found = SafeMove([step], []) if step else hint(self.position, cursor)
        self.pages = hint_pages(self._judge.voice(), found)[1:] or self.pages
        return True

    def move(self, cell: int, asked: Action, today: int) -> str:
        """Judge a reveal, chord or flag. If the exercise goes on, return a remark on it, if any."""
        if self._clearing:
            return self._clear(self._clearing.move(cell, asked), today)
        judgement = self._judge.move(cell, asked)
        if isinstance(judgement, str):
            return judgement
        self.right, self.pages = judgement.right, judgement.pages
        if judgement.mark:
            said = self._score(judgement.mark, today)
            if self.right:
                self.pages = [Page("Right", [said], {}), *self.pages]
        return ""

    @property
    def has_singles(self) -> bool:
        """Whether one key may play what single numbers give."""
        return self.exercise.puzzle is not None and self.exercise.puzzle.level >= SINGLES_FROM

    @property
    def has_hardest_step(self) -> bool:
        """Whether `hint` would show the hardest step of the puzzle just solved."""
        return bool(self._stops)

    def play_singles(self, today: int) -> str:
        if self._clearing and self.has_singles:
            return self._clear(self._clearing.play_singles(), today)
        return f"That works in puzzles, from level {SINGLES_FROM} up."

    def choose_level(self, level: int, today: int) -> None:
        self._note(choice_subject(level), Mark.RIGHT, today)

    def _clear(self, outcome: list[Page] | str, today: int) -> str:
        """Follow a move on a whole board."""
        clearing, puzzle = self._clearing, self.exercise.puzzle
        assert clearing is not None
        if puzzle and clearing.first_miss:
            self._note(solve_subject(puzzle.level), Mark.MISS, today)
            self._note(miss_subject(clearing.first_miss), Mark.MISS, today)
            clearing.first_miss = None
        if not isinstance(outcome, str):
            self._show(outcome)
            return ""
        if self.exercise.game.over:
            self.right = True
            said = self._solved(puzzle, clearing, today) if puzzle else [[feedback.CLEARED]]
            self._show([Page("Solved" if puzzle else "Well done", said, {})])
            if self.exercise.subject:
                self._note(self.exercise.subject, Mark.RIGHT, today)
        return outcome

    def _solved(self, puzzle: Puzzle, clearing: Clearing, today: int) -> list[Paragraph]:
        """Count a solved puzzle, and return its last words."""
        before, self._stops = self._learning.rung, stops_of(puzzle)
        if not (clearing.hinted or clearing.missed):
            self._note(solve_subject(puzzle.level), Mark.RIGHT, today)
        return [feedback.solved(clearing, before, self._learning.rung), ideas(self._stops)]

    def _note(self, subject: str, mark: Mark, today: int) -> None:
        self._learning.add(answer := Answer(subject, today, mark))
        self.unsaved.append(answer)

    def _score(self, mark: Mark, today: int) -> Paragraph:
        """Count an answer, and say what it did for the schedule."""
        subject = self.exercise.subject
        if subject is None:
            return [feedback.SURE]
        if self._hinted and mark is Mark.RIGHT:
            return [feedback.HINTED]
        self._streak = self._streak + 1 if mark is Mark.RIGHT else 0
        chapter = CHAPTER_OF.get(subject)
        card = self.exercise.card or (chapter.name if chapter else subject)
        before = self._learning.of(card)
        self._note(subject, mark, today)
        return feedback.progress(before, self._learning.of(card))

    def in_a_row(self, today: int) -> str | None:
        """Return a drill's score: `2/3` of a round, or the bare streak if no round is due."""
        if self.exercise.card is None:
            return None
        if not self._in_round:
            return str(self._streak)
        card = self._learning.of(self.exercise.card)
        passed = self.right and not card.can_advance(today)
        return f"{RUN if passed else card.run}/{RUN}"
