"""The tutor: what an exercise is, how a run of them is posed and scored, and what is said of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Action, Game
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.course import BY_EAR, CHAPTER_OF, CHAPTERS, LESSONS
from minesweeper_tui.learn.drills import NoDrillError
from minesweeper_tui.learn.schedule import BOX_DAYS, MOMENT_BOXES, RUN, Answer, Card, Learning, Mark
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.solver.knowledge import distance
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.pages import Page, Paragraph, Voice

_SURE = "The numbers prove that move."
SINGLES_FROM = 3
"""The level from which one key plays what single numbers give."""
Run = Iterator["Exercise"]
"""A run of exercises. It is asked for the next only once the last is answered."""


class Keys(NamedTuple):
    """The names of the player's keys, or in line mode of the words to type."""

    reveal: str
    flag: str
    arrows: str = "arrows"
    flag_button: str = "right"
    singles: str = "easy"
    next: str = "tab"
    suppose: str = "!"
    spoken: bool = False
    """Whether cells are named by their coordinates."""

    def adapt(self, text: Sequence[Paragraph]) -> list[Paragraph]:
        """Return a lesson's text with the keys filled in, and fit for the ear if it is spoken."""
        instead = BY_EAR if self.spoken else {}
        said = ([instead.get(line, line).format(keys=self) for line in each] for each in text)
        return [kept for each in said if (kept := list(filter(None, each)))]


TYPED = Keys(reveal="", flag="f", spoken=True)


def other_key(flagging: bool) -> str:
    return "That cell is safe, so reveal it." if flagging else "That cell is a mine, so flag it."


def _progress(before: Card, after: Card) -> Paragraph:
    """Say what a right answer did for the schedule."""
    if after.name == "guess" and after.box <= before.box and after.run <= before.run:
        return ["No other guess wins more often."]
    if after.box <= before.box:
        return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else [_SURE]
    when = in_days(BOX_DAYS[after.box - 1])
    if after.name not in CHAPTERS and after.name not in LESSONS:
        again = f"It comes back {when}, turned or mirrored."
        return [again if after.box < MOMENT_BOXES else "You are done with this position."]
    learnt = "you still know it" if before.box else "you have learnt it"
    return [f"{RUN} in a row: {learnt}.", f"It comes back for practice {when}."]


def status(card: Card, today: int) -> str:
    """Say in a few words where a lesson stands."""
    if card.due_day is None:
        state = f"{card.run} of {RUN} right" if card.right or card.missed else "new"
    elif card.due(today):
        state = "due now"
    else:
        state = f"learnt, again {in_days(card.due_day - today)}"
    return f"weak, {state.removeprefix('learnt, ')}" if card.weak else state


def in_days(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {count(days, 'day')}"


class Reply(NamedTuple):
    """What an exercise says to a move."""

    pages: Sequence[Page] = ()
    remark: str = ""
    right: bool | None = None
    """None while the exercise goes on."""
    mark: Mark | None = None
    """How the answer counts towards the exercise's `subject`, if it does."""
    notes: Sequence[tuple[str, Mark]] = ()
    """Other subjects and their marks, to be stored without a word."""
    command: str = ""
    """The command that passes a solved puzzle on."""
    hardest: tuple[Position, list[Page]] | None = None
    """A solved puzzle's hardest step."""


class Exercise(ABC):
    """One board and one task. The kinds are in `kinds`, and a puzzle is in `series`."""

    title = ""
    """The run gives it."""
    keys = TYPED
    """The tutor gives them."""
    subject: str | None = None
    """What the answer is stored under."""
    card: str | None = None
    """The chapter or lesson whose round the answer is part of."""
    hinted = False
    has_hints = True
    whole_board = False
    """Whether it lasts until the board is clear."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.posed = game.position

    @abstractmethod
    def task(self) -> list[Page]: ...

    @abstractmethod
    def move(self, cell: int, asked: Action) -> Reply:
        """Judge a reveal, chord or flag, and play it if it is accepted."""

    def hint(self, cursor: int) -> list[Page]:
        """Return the pages that argue for a move, if the task has not told them."""
        return []

    def explain(self, cell: int) -> list[Page]:
        """Return the reason for a cell, as only a whole board does."""
        return []

    def play_singles(self) -> Reply:
        return Reply(remark=f"That works only from puzzle level {SINGLES_FROM} up.")

    def read_first(self, cell: int) -> bool:
        """Tell whether the task must be read to its end before a move on this cell is tried."""
        return False

    def start(self) -> int:
        """Return the cell for the cursor to start on. It tells nothing."""
        return self._idle_cell(self.posed.grid.centre, ())

    def _idle_cell(self, near: int, avoid: Collection[int]) -> int:
        """Return an open cell on which one Space too many does no harm."""
        grid = self.posed.grid
        opened = (cell for cell in grid.cells() if self.posed.number(cell) is not None)
        idle = (c for c in opened if c not in avoid and not self.game.targets(Action.CHORD, c))
        return min(idle, key=lambda cell: distance(grid, cell, near), default=grid.centre)

    def voice(self) -> Voice:
        """Return a fresh voice, whose letters start at A."""
        board = self.game.position if self.whole_board else self.posed
        return Voice(board, spoken=self.keys.spoken)


def game_at(position: Position, rng: Random) -> Game:
    """Return a game at this position. Its mines are drawn afresh, so none can be remembered."""
    layout = layout_given(position, {}, rng)
    assert layout is not None
    return session_at(position, layout).game


def titled(title: str, run: Run) -> Run:
    for exercise in run:
        exercise.title = title
        yield exercise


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
        if (subject := self.exercise.subject) is None:
            return [_SURE]
        if self.exercise.hinted and mark is Mark.RIGHT:
            return ["You had a hint, so try the next one without."]
        self._streak = self._streak + 1 if mark is Mark.RIGHT else 0
        chapter = CHAPTER_OF.get(subject)
        card = self.exercise.card or (chapter.name if chapter else subject)
        before = self._learning.of(card)
        self._learning.note(Answer(subject, today, mark))
        return _progress(before, self._learning.of(card))

    def in_a_row(self, today: int) -> str | None:
        """Return a drill's score: `2/3` of a round, or the bare streak if no round is due."""
        if self.exercise.card is None:
            return None
        if not self._in_round:
            return str(self._streak)
        card = self._learning.of(self.exercise.card)
        passed = self.reply.right and not card.can_advance(today)
        return f"{RUN if passed else card.run}/{RUN}"
