"""When a pattern, or a moment of the player's own, is due again: five boxes, of ever more days."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.patterns import COURSE

BOX_DAYS = (1, 3, 7, 21, 60)
RUN = 3
"""Right answers in a row that take a pattern to its next box. A moment needs just one."""
_RECENT, _WEAK_MISSES = 10, 3
_MOMENTS_DUE = 10
MOMENT_BOXES = 3


class Mark(StrEnum):
    """How an exercise went. The values are stored."""

    RIGHT = "right"
    MISS = "miss"


class Answer(NamedTuple):
    """`subject` is a pattern's name or a moment's, and `day` counts from 1970 in UTC."""

    subject: str
    day: int
    mark: Mark


class Card(NamedTuple):
    """Box 0 is for what is not learnt yet."""

    name: str
    box: int = 0
    due_day: int | None = None
    run: int = 0
    right: int = 0
    missed: int = 0
    recent: tuple[Mark, ...] = ()

    @property
    def weak(self) -> bool:
        return self.recent.count(Mark.MISS) >= _WEAK_MISSES

    def due(self, today: int) -> bool:
        return self.due_day is not None and self.due_day <= today

    def open(self, today: int) -> bool:
        """Whether right answers would move it on."""
        return not self.box or self.due(today)

    def after(self, answer: Answer, run: int = RUN) -> "Card":
        """A miss goes back to the first box. Practice before the day is due moves nothing on."""
        new = self._replace(recent=(*self.recent, answer.mark)[-_RECENT:])
        if answer.mark is Mark.MISS:
            new = new._replace(run=0, missed=self.missed + 1)
            if self.box == 0:
                return new
            due = (
                self.due_day if self.box == 1 and self.due(answer.day) else answer.day + BOX_DAYS[0]
            )
            return new._replace(box=1, due_day=due)
        new = new._replace(right=self.right + 1)
        if not self.open(answer.day):
            return new
        if self.run + 1 < run:
            return new._replace(run=self.run + 1)
        box = min(self.box + 1, len(BOX_DAYS))
        return new._replace(box=box, run=0, due_day=answer.day + BOX_DAYS[box - 1])


class Learning:
    """All that the answers so far add up to."""

    def __init__(self, answers: Iterable[Answer], moments: Sequence[Moment]) -> None:
        self.moments = moments
        """The newest first."""
        self._progress: dict[str, Card] = {}
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        run = RUN if answer.subject in COURSE else 1
        self._progress[answer.subject] = self.of(answer.subject).after(answer, run)

    def of(self, subject: str) -> Card:
        return self._progress.get(subject) or Card(subject)

    @property
    def patterns(self) -> list[Card]:
        return list(map(self.of, COURSE))

    def next_lesson(self, after: str | None = None) -> str | None:
        """A player who has skipped ahead is not sent back."""
        later = self.patterns[COURSE.index(after) + 1 :] if after else self.patterns
        return next((each.name for each in later if not each.box), None)

    def patterns_due(self, today: int) -> list[str]:
        return [each.name for each in self.patterns if each.due(today)]

    def moments_due(self, today: int) -> list[Moment]:
        """A moment is done with once it has been answered rightly on three days."""
        own = ((moment, self.of(moment.subject)) for moment in self.moments)
        due = [moment for moment, each in own if each.box < MOMENT_BOXES and each.open(today)]
        return due[:_MOMENTS_DUE]
