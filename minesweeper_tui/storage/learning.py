"""The rows behind the course: every answer, and what the player's finished games had to teach."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from minesweeper_tui.coach.review import Cause
from minesweeper_tui.deal.options import Level
from minesweeper_tui.learn.course import LESSONS
from minesweeper_tui.learn.findings import ROUTINE, Findings, Moment
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database

if TYPE_CHECKING:
    from sqlite3 import Connection

_MOMENTS = 300
PART = "part: "
"""Begins the name of a row of `ideas`. Earlier releases' rows lack it, and left time out."""


def answers(rows: Iterable[Iterable[Any]]) -> Iterable[Answer]:
    """The answers in some rows, each once. Damaged rows are skipped."""
    found = {}
    for at, subject, day, mark in rows:
        with suppress(ValueError, TypeError):
            found[at] = Answer(str(subject), int(day), Mark(mark))
    return found.values()


def learning(db: "Connection", name: str, unsaved: list[Any]) -> Learning:
    """The answers, with those that are `unsaved`, and the moments of the player's games."""
    rows = db.execute("SELECT at, subject, day, mark FROM answers ORDER BY at").fetchall()
    return Learning(answers(rows + unsaved), _moments(db, name))


def _moments(db: "Connection", name: str) -> list[Moment]:
    fatal = "cause IS NOT NULL AND move = (SELECT max(number) FROM moves WHERE game = m.game)"
    query = (
        f"SELECT game, move, pattern, pause_ms, {fatal} FROM moments AS m"
        " LEFT JOIN reviews USING (game) LEFT JOIN results USING (game)"
        f" LEFT JOIN games AS g ON number = game WHERE {games.counted(db, name)}"
        f" AND NOT {games.EARLY_LOSS} ORDER BY began DESC, game DESC, pause_ms LIMIT ?"
    )
    return [
        Moment(game, move, pattern if pattern in LESSONS else None, ms, bool(lost))
        for game, move, pattern, ms, lost in db.execute(query, (_MOMENTS,))
        if all(isinstance(value, int) for value in (game, move, ms))
    ]


def wins(database: Database, level: Level) -> list[tuple[str, str | None]]:
    """Each deal and grade with which a level has been won."""
    query = (
        "SELECT DISTINCT g.deal, grade FROM results AS r JOIN games AS g ON number = game"
        " WHERE (r.width, r.height, r.mines) = (?, ?, ?) AND won"
    )
    return database.rows(query, level.grid.width, level.grid.height, level.mines)


def findings(db: "Connection", numbers: list[int]) -> dict[int, Findings]:
    """The cause and the times of those of these games that have been read."""
    query = (
        "SELECT game, cause, substr(idea, ?), CAST(moves AS INTEGER), CAST(ms AS INTEGER)"
        f" FROM reviews JOIN ideas USING (game) WHERE game IN {games.listed(numbers)}"
        f" AND idea LIKE '{PART}%'"
    )
    found: dict[int, Findings] = {}
    for game, cause, part, moves, ms in db.execute(query, (len(PART) + 1,)):
        blank = Findings(game, Cause(cause) if cause in tuple(Cause) else None, [], {})
        found.setdefault(game, blank).times[part] = moves, ms
    return {game: each for game, each in found.items() if ROUTINE in each.times}
