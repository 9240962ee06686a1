"""The tutor, who poses a run of exercises in order, and keeps the score."""

from collections.abc import Callable

from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.course import CHAPTER_OF
from minesweeper_tui.learn.drills import NoDrillError
from minesweeper_tui.learn.exercise import Exercise, Reply, Run
from minesweeper_tui.learn.feedback import Keys
from minesweeper_tui.learn.schedule import RUN, Answer, Learning, Mark
from minesweeper_tui.wording.pages import Page, Paragraph


class Tutor:
    """For each exercise, `look_ahead` and `advance`, then `score` its replies until `answered`."""

    def __init__(
        self, run: Run, learning: Learning, keys: Keys, keep: Callable[[Answer], None]
    ) -> None:
        """`keep` stores an answer."""
        self.run, self._learning, self._keys, self._keep = run, learning, keys, keep
        self._streak = 0
        self.upcoming: Exercise | None = None
        self.failure = ""
        """Why the run ended early, if it did."""

    def look_ahead(self) -> None:
        """Find the next exercise. This is the only slow call."""
        try:
            self.upcoming = next(self.run, None)
        except NoDrillError as error:
            self.failure = f"Sorry, {error}."

    def stop(self) -> None:
        """Make this exercise the last."""
        self.run = iter(())

    def advance(self, today: int) -> bool:
        """Pose the exercise that was found. Return False if the run is over."""
        self.save()
        found, self.upcoming = self.upcoming, None
        if found is None:
            return False
        self.exercise, found.keys = found, self._keys
        self.reply = Reply()
        """The exercise's latest."""
        self._in_round = self._learning.of(found.card or "").can_advance(today)
        return True

    @property
    def answered(self) -> bool:
        return self.reply.right is not None

    def score(self, reply: Reply, today: int) -> Reply:
        """Count a reply's marks. Return it, with what a right answer did for the schedule."""
        for subject, mark in reply.notes:
            self._learning.note(Answer(subject, today, mark))
        if reply.mark:
            said = self._count(reply.mark, today)
            if reply.right:
                reply = reply._replace(pages=[Page("Right", [said], {}), *reply.pages])
        self.reply = reply
        self.save()
        return reply

    def save(self) -> None:
        """Store what was noted. A run notes its page as it looks ahead, where no store is used."""
        while self._learning.unsaved:
            self._keep(self._learning.unsaved.pop(0))

    def _count(self, mark: Mark, today: int) -> Paragraph:
        """Count an answer, and say what it did for the schedule."""
        subject = self.exercise.subject
        if subject is None:
            return [feedback.SURE]
        if self.exercise.hinted and mark is Mark.RIGHT:
            return [feedback.HINTED]
        self._streak = self._streak + 1 if mark is Mark.RIGHT else 0
        chapter = CHAPTER_OF.get(subject)
        card = self.exercise.card or (chapter.name if chapter else subject)
        before = self._learning.of(card)
        self._learning.note(Answer(subject, today, mark))
        return feedback.progress(before, self._learning.of(card))

    def in_a_row(self, today: int) -> str | None:
        """Return a drill's score: `2/3` of a round, or the bare streak if no round is due."""
        if self.exercise.card is None:
            return None
        if not self._in_round:
            return str(self._streak)
        card = self._learning.of(self.exercise.card)
        passed = self.reply.right and not card.can_advance(today)
        return f"{RUN if passed else card.run}/{RUN}"
