"""The tutor, who leads a player through a run of exercises. It takes moves and gives pages."""

from collections.abc import Sequence

from minesweeper_tui.coach.hints import SafeMove, hint
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.drills import NoDrillError
from minesweeper_tui.learn.exercises import Exercise, Run
from minesweeper_tui.learn.feedback import Keys
from minesweeper_tui.learn.judge import Judge
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.learn.schedule import RUN, Answer, Learning, Mark
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Page, Paragraph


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
        self._run = iter(())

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
        self.position = judge.position
        """The board as it was posed."""
        self.pages: Sequence[Page] = (
            feedback.guide(judge.voice(), exercise, self._keys)
            if exercise.guided
            else [feedback.task(exercise, sure=bool(judge.analysis.safe))]
        )
        """What there is to read now: the task, a hint, or the verdict."""
        self.right: bool | None = None
        """None until the exercise is answered."""
        self._hinted = False
        self._in_round = self._learning.of(exercise.subject or "").can_advance(today)
        return True

    def hint(self, cursor: int) -> bool:
        """Turn the pages into the answer's argument. Return False if that was told already."""
        if self.right is not None or self.exercise.guided or self._hinted:
            return False
        step, self._hinted = self.exercise.step, True
        found = SafeMove([step], []) if step else hint(self.position, cursor)
        self.pages = hint_pages(self._judge.voice(), found)[1:] or self.pages
        return True

    def move(self, cell: int, asked: Action, today: int) -> str:
        """Judge a reveal, chord or flag. If the exercise goes on, return a remark on it, if any."""
        judgement = self._judge.move(cell, asked)
        if isinstance(judgement, str):
            return judgement
        self.right, self.pages = judgement.right, judgement.pages
        if judgement.mark:
            said = self._score(judgement.mark, today)
            if self.right:
                self.pages = [Page("Right", [said], {}), *self.pages]
        return ""

    def _score(self, mark: Mark, today: int) -> Paragraph:
        """Count an answer, and say what it did for the schedule."""
        subject = self.exercise.subject
        if subject is None:
            return [feedback.SURE]
        if self._hinted and mark is Mark.RIGHT:
            return [feedback.HINTED]
        self._streak = self._streak + 1 if mark is Mark.RIGHT else 0
        answer, before = Answer(subject, today, mark), self._learning.of(subject)
        self._learning.add(answer)
        self.unsaved.append(answer)
        return feedback.progress(before, self._learning.of(subject))

    def in_a_row(self, today: int) -> str | None:
        """Return a drill's score: `2/3` of a round, or the bare streak if no round is due."""
        subject = self.exercise.subject
        if subject is None or subject not in LESSONS:
            return None
        if not self._in_round:
            return str(self._streak)
        card = self._learning.of(subject)
        passed = self.right and not card.can_advance(today)
        return f"{RUN if passed else card.run}/{RUN}"

    @property
    def what_follows(self) -> str:
        """A name for the way on from an answer."""
        if self.upcoming is None:
            return "finish"
        return "next" if self.upcoming.title == self.exercise.title else "next lesson"
