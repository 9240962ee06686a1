"""The rows behind the course: every answer, and what finished games had to teach."""

from contextlib import suppress

from minesweeper_tui.deal.options import Level
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.games import OVER

_MOMENTS = 300
_REVIEWED_GAMES = 100
"""How many of the latest games are reviewed. Older ones say little about today's play."""


def learning(database: Database, unsaved: dict[int, Answer]) -> Learning:
    """The stored answers and moments, with the answers not yet saved. Damaged rows are skipped."""
    answers = {}
    for at, subject, day, mark in database.rows(
        "SELECT at, subject, day, mark FROM answers ORDER BY at"
    ):
        with suppress(ValueError, TypeError):
            answers[at] = Answer(str(subject), int(day), Mark(mark))
    fatal = "cause IS NOT NULL AND move = (SELECT max(number) FROM moves WHERE game = m.game)"
    query = (
        f"SELECT game, move, pattern, pause_ms, {fatal} FROM moments AS m"
        " LEFT JOIN reviews USING (game) LEFT JOIN games ON number = game"
        " ORDER BY began DESC, game DESC, pause_ms LIMIT ?"
    )
    moments = [
        Moment(game, move, pattern if pattern in LESSONS else None, ms, bool(lost))
        for game, move, pattern, ms, lost in database.rows(query, _MOMENTS)
        if all(isinstance(value, int) for value in (game, move, ms))
    ]
    database.check_read()
    return Learning((answers | unsaved).values(), moments)


def wins(database: Database, level: Level) -> list[tuple[str, str]]:
    """Each deal and difficulty with which a level has been won."""
    query = (
        "SELECT DISTINCT g.deal, grade FROM results AS r JOIN games AS g ON number = game"
        " WHERE (r.width, r.height, r.mines) = (?, ?, ?) AND won"
    )
    rows = database.rows(query, level.grid.width, level.grid.height, level.mines)
    return [(deal, str(grade).partition(" ")[0]) for deal, grade in rows]


def unreviewed(database: Database) -> list[int]:
    """The numbers of the finished games that have no review yet, newest first."""
    query = (
        "SELECT number FROM (SELECT game FROM results ORDER BY sequence DESC LIMIT ?) AS latest"
        " JOIN games ON number = latest.game"
        " WHERE state = ? AND number NOT IN (SELECT game FROM reviews) ORDER BY number DESC"
    )
    return [number for (number,) in database.rows(query, _REVIEWED_GAMES, OVER)]
