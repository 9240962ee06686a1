"""What the interface may ask of the stored games."""

from collections.abc import Sequence
from typing import Protocol

from minesweeper_tui.deal.options import Options
from minesweeper_tui.learn.moments import Findings
from minesweeper_tui.learn.schedule import Answer, Learning
from minesweeper_tui.learn.timing import Times
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.archive import Entry, Rank, Selection, Standing, Statistics
from minesweeper_tui.records.progress import Progress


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

    def keep_findings(self, found: Sequence[Findings]) -> None: ...

    def games_to_time(self) -> dict[int, Times | Session]:
        """The latest finished games, oldest first: their times by idea, or else their moves."""

    def keep_times(self, timed: dict[int, Times]) -> None: ...

    def preferences(self) -> dict[str, str]: ...

    def save_text(self, path: str, text: str) -> str:
        """Write a new file of the player's own, and give its full path."""
