"""What the modes may ask of the stored games, and the values that come back."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from minesweeper_tui.coach.learn.moments import Lessons
from minesweeper_tui.deal.options import Level, Options
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.results import Assist, Result
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.progress import Progress
from minesweeper_tui.records.schedule import Answer, Learning


class Entry(NamedTuple):
    """A line of the history."""

    number: int
    when: str
    level: Level
    deal: str
    outcome: Outcome
    """How the game first ended. Undo does not change it."""
    ms: int
    assisted: bool
    playable: bool
    result: Result | None
    """None if its moves cannot be read, or if it is unfinished and no grades were asked for."""
    grade: str | None


class Order(StrEnum):
    """How the history is sorted. The best come first, and wins before losses."""

    NEWEST = "newest"
    OLDEST = "oldest"
    TIME = "time"
    BBBV = "3bv"
    SPEED = "speed"
    EFFICIENCY = "efficiency"


class Selection(NamedTuple):
    """A part of the history. None means all."""

    level: Level | None = None
    outcome: Outcome | None = None
    order: Order = Order.NEWEST
    limit: int | None = None
    skip: int = 0
    graded: bool = False
    """Whether to work out the grades that are not stored, and unfinished games' figures."""


class Standing(NamedTuple):
    """The record for one level and deal. Times are those of unassisted wins."""

    level: Level
    deal: str
    played: int
    won: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: float | None
    recent_ms: Sequence[int]


class Statistics(NamedTuple):
    standings: Sequence[Standing]
    daily_streak: int
    best_daily_streak: int

    @property
    def played(self) -> int:
        return sum(standing.played for standing in self.standings)

    @property
    def won(self) -> int:
        return sum(standing.won for standing in self.standings)


class Rank(NamedTuple):
    """A time's place among the unassisted wins of its level and deal."""

    place: int
    of: int
    best_ms: int


class Archive(Protocol):
    def rank(self, session: Session) -> Rank | None:
        """Save a game, and say where its time stands, if it has one that counts."""

    def study(self, number: int, assist: Assist) -> Session:
        """A copy of a game, to look into. If it is unfinished, that counts as this assist."""

    def reopen(self, number: int) -> Session:
        """A game to play on, unless another window has it."""

    def daily(self, options: Options) -> Session:
        """The unfinished game on this daily board, else a new one."""

    def history(self, selection: Selection) -> Sequence[Entry]: ...

    def delete(self, number: int | None) -> int:
        """Delete a game, or with None all that are not being played. Says how many went."""

    def progress(self, standing: Standing) -> Progress: ...

    def statistics(self, today: int) -> Statistics: ...

    def load(self, number: int) -> Session: ...

    def learning(self) -> Learning: ...

    def keep_answer(self, answer: Answer) -> None: ...

    def unreviewed(self, limit: int) -> Sequence[tuple[int, Session]]:
        """The latest finished games whose lessons are not yet stored, with their numbers."""

    def keep_lessons(self, found: Sequence[Lessons]) -> None: ...

    def preferences(self) -> dict[str, str]: ...

    def save_text(self, path: str, text: str) -> str:
        """Write a new file of the player's own, and give its full path."""
