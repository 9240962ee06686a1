"""What is due, in five boxes of ever more days, and where the player stands in the puzzles."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, Chapter
from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.puzzles import LEVELS
from minesweeper_tui.records.standings import streaks

CLEAN_SOLVES = 3
"""So many in a row go up a level."""
_SOLVED, _MISSED, _PAGE = "puzzle", "puzzle-miss", " page "
BOX_DAYS = (1, 3, 7, 21, 60)
RUN = 3
"""Right answers in a row that take an idea to its next box. A moment needs just one."""
_RECENT, _WEAK_MISSES = 10, 3
MOMENT_BOXES = 3


def solve_subject(level: int) -> str:
    """Return the subject of a clean solve, or of a miss, at a level."""
    return f"{_SOLVED} {level}"


SOLVES = {solve_subject(level): level for level in LEVELS}
_CHOICES = {f"puzzle-level {level}": level for level in LEVELS}
"""Earlier releases stored a level that was chosen. It stands, so that nobody is put back."""


def miss_subject(position: Position, cell: int) -> str:
    """Return the subject of a guess that comes back in practice. It holds the position and cell."""
    x, y = position.grid.xy(cell)
    return " ".join([_MISSED, str(position.mines), *position.rows(), "at", str(x), str(y)])


def missed_position(subject: str) -> tuple[Position, int | None] | None:
    """Return the position that a subject holds, if any, and its cell. Older ones have no cell."""
    board, _, place = subject.partition(" at ")
    with suppress(ValueError):
        kind, mines, rows = board.split(" ", 2)
        if kind == _MISSED:
            position, (x, _, y) = Position.from_text(rows, int(mines)), place.partition(" ")
            return position, position.grid.cell(int(x), int(y)) if place else None
    return None


class Rung(NamedTuple):
    """A player's puzzle level, their clean solves in a row, and the easiest level among those."""

    level: int = LEVELS[0]
    run: int = 0
    easiest: int = LEVELS[-1]

    def after(self, subject: str, *, right: bool) -> "Rung":
        """Return the rung after an answer. A harder puzzle can only help, an easier one not."""
        if subject in _CHOICES:
            return Rung(_CHOICES[subject])
        level = SOLVES.get(subject, 0)
        if level == self.level and not right:
            return Rung(max(level - 1, LEVELS[0]))
        if level < self.level or not right:
            return self
        easiest = min(level, self.easiest)
        if self.run + 1 >= CLEAN_SOLVES and self.level < LEVELS[-1]:
            return Rung(min(easiest + 1, LEVELS[-1]))
        return Rung(self.level, self.run + 1, easiest)


class Mark(StrEnum):
    """How an exercise went. The values are stored."""

    RIGHT = "right"
    MISS = "miss"


class Answer(NamedTuple):
    """One answer to a lesson's drill or to a moment. `day` is the local date, from 1970."""

    subject: str
    day: int
    mark: Mark


class Card(NamedTuple):
    """Where a chapter, a lesson or a moment stands in the schedule. Box 0 is not learnt yet."""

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

    def can_advance(self, today: int) -> bool:
        """Whether right answers today would take it to the next box."""
        return not self.box or self.due(today)

    def after(self, answer: Answer, run: int = RUN) -> "Card":
        """Return the card after an answer, where `run` right ones in a row move it up a box.

        A miss goes back to the first box. Practice before the day is due moves nothing up.
        """
        new = self._replace(recent=(*self.recent, answer.mark)[-_RECENT:])
        if answer.mark is Mark.MISS:
            new = new._replace(run=0, missed=self.missed + 1)
            if self.box == 0:
                return new
            still_due = self.box == 1 and self.due(answer.day)
            due = self.due_day if still_due else answer.day + BOX_DAYS[0]
            return new._replace(box=1, due_day=due)
        new = new._replace(right=self.right + 1)
        if not self.can_advance(answer.day):
            return new
        if self.run + 1 < run:
            return new._replace(run=self.run + 1)
        box = min(self.box + 1, len(BOX_DAYS))
        return new._replace(box=box, run=0, due_day=answer.day + BOX_DAYS[box - 1], recent=())


class Learning:
    """A player's cards, worked out from all their answers, and what is due."""

    def __init__(self, answers: Iterable[Answer], moments: Sequence[Moment] = ()) -> None:
        self.moments = moments
        """The moments of the player's own games, the newest first."""
        self.rung = Rung()
        self.unsaved: list[Answer] = []
        """What was noted, until the tutor stores it."""
        self._answers: list[Answer] = []
        self._pages: dict[str, int] = {}
        self._cards: dict[str, Card] = {}
        for answer in answers:
            self.add(answer)

    def as_of(self, today: int) -> "Learning":
        """Return this with any answers from the future dated back, as a wrong clock leaves them.

        Their true dates are lost. So they go back far enough for all they earned to be due.
        Tomorrow is no wrong clock: it is the date in another time zone, such as an old store's UTC.
        """
        latest = max((answer.day for answer in self._answers), default=today)
        if latest <= today + 1:
            return self
        back = latest - today + BOX_DAYS[-1]
        dated = (a._replace(day=a.day - back) if a.day > today else a for a in self._answers)
        return Learning(sorted(dated, key=lambda answer: answer.day), self.moments)

    def add(self, answer: Answer) -> None:
        """Count an answer. One to a lesson's drill counts for its chapter too."""
        self._answers.append(answer)
        self.rung = self.rung.after(answer.subject, right=answer.mark is Mark.RIGHT)
        name, _, page = answer.subject.partition(_PAGE)
        if page.isdecimal():
            self._pages[name] = int(page)
        chapter = CHAPTER_OF.get(answer.subject)
        for name in {answer.subject, chapter.name} if chapter else {answer.subject}:
            self._cards[name] = self.of(name).after(answer, RUN if chapter else 1)

    def note(self, answer: Answer) -> None:
        """Count a new answer."""
        self.add(answer)
        self.unsaved.append(answer)

    def page(self, chapter: Chapter) -> int:
        """Return how many of a chapter's pages are behind. After the last it is 0 again."""
        return self._pages.get(chapter.name, 0)

    def turn_to(self, chapter: Chapter, page: int, today: int) -> None:
        self.note(Answer(f"{chapter.name}{_PAGE}{page}", today, Mark.RIGHT))

    def answers_on(self, day: int) -> list[Answer]:
        return [answer for answer in self._answers if answer.day == day]

    def pages_on(self, day: int) -> int:
        return sum(_PAGE in answer.subject for answer in self.answers_on(day))

    def day_streak(self, today: int) -> int:
        """Return the days in a row with an answer. It lasts until today is over."""
        return streaks({answer.day for answer in self._answers}, today)[0]

    def of(self, subject: str) -> Card:
        return self._cards.get(subject) or Card(subject)

    def done(self, chapter: Chapter) -> bool:
        return self.of(chapter.tick).right > 0

    def only_game_left(self, chapter: Chapter) -> bool:
        return bool(self.of(chapter.name).box) and not (self.page(chapter) or self.done(chapter))

    def next_chapter(self, taught: str = "") -> Chapter | None:
        """Return the first chapter that is not done, looking on from the one just `taught`."""
        chapters, place = [*CHAPTERS.values()], CHAPTERS[taught].number if taught in CHAPTERS else 1
        return next((c for c in chapters[place - 1 :] + chapters if not self.done(c)), None)

    def tick_chapters(
        self, wins: Callable[[Level], Iterable[tuple[str, str | None]]]
    ) -> list[Answer]:
        """Tick each learnt chapter whose game is among the `wins`, and return the new ticks."""
        ticks = [
            Answer(each.tick, 0, Mark.RIGHT)
            for each in CHAPTERS.values()
            if self.of(each.name).box
            and not self.done(each)
            and any(each.goal.is_met_by(*win) for win in wins(each.goal.level))
        ]
        for tick in ticks:
            self.add(tick)
        return ticks

    def ideas_due(self, today: int) -> list[Chapter]:
        return [each for each in CHAPTERS.values() if self.of(each.name).due(today)]

    def puzzle_misses_due(self, today: int) -> list[tuple[str, Position, int | None]]:
        """Return the positions that were missed in puzzles and are to be practised, by subject."""
        return [
            (subject, *missed)
            for subject in self._cards
            if self._comes_back(subject, today) and (missed := missed_position(subject))
        ]

    def _comes_back(self, subject: str, today: int) -> bool:
        """Tell whether a position is due. Right answers on three days retire it."""
        return self.of(subject).box < MOMENT_BOXES and self.of(subject).can_advance(today)

    def moments_due(self, today: int) -> list[Moment]:
        """Return the moments to practise: losses, then needless guesses, then pauses.

        A pause counts only at a real stop.
        """
        due = [
            moment
            for moment in self.moments
            if self._comes_back(moment.subject, today)
            and not (moment.pause_ms and moment.pattern == "basics")
        ]
        return sorted(due, key=lambda moment: (not moment.fatal, bool(moment.pause_ms)))
