"""What waits for the next save, apart from the games in play."""

from typing import TYPE_CHECKING

from minesweeper_tui.play.results import Assist, Result
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import seen
from minesweeper_tui.storage import games

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper_tui.learn.moments import Findings
    from minesweeper_tui.learn.schedule import Answer


class Pending:
    """Changes not yet in the file. Writing them twice does no harm."""

    def __init__(self) -> None:
        self.preferences: dict[str, str] = {}
        self.answers: dict[int, Answer] = {}
        """By the time of each, in nanoseconds."""
        self.findings: list[Findings] = []
        self.studied: list[tuple[int, Session, Assist]] = []
        self.figures: dict[int, Result] = {}
        self.grades: dict[int, str] = {}

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def clear(self) -> None:
        for changes in vars(self).values():
            changes.clear()

    def write(self, db: "Connection") -> None:
        for name, value in self.preferences.items():
            games.insert(db, "preferences", name=name, value=value)
        for at, (subject, day, mark) in self.answers.items():
            games.insert(db, "answers", "IGNORE", at=at, subject=subject, day=day, mark=mark)
        for game, cause, moments in self.findings:
            games.insert(db, "reviews", game=game, cause=cause)
            for _, move, pattern, ms, _ in moments:
                games.insert(db, "moments", game=game, move=move, pattern=pattern, pause_ms=ms)
        for number, session, assist in self.studied:
            games.set_assists(db, seen.on_study(session, number, assist, games.Lookup(db)))
        games.set_figures(db, self.figures)
        for number, grade in self.grades.items():
            db.execute("UPDATE games SET grade = ? WHERE number = ?", (grade, number))
