"""The rows behind the course: every answer, and what finished games had to teach."""

from contextlib import suppress

from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.patterns import COURSE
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
    query = (
        "SELECT game, move, pattern, pause_ms FROM moments LEFT JOIN games ON number = game"
        " ORDER BY began DESC, game DESC, pause_ms LIMIT ?"
    )
    moments = [
        Moment(game, move, pattern if pattern in COURSE else None, ms)
        for game, move, pattern, ms in database.rows(query, _MOMENTS)
        if all(isinstance(value, int) for value in (game, move, ms))
    ]
    database.check_read()
    return Learning((answers | unsaved).values(), moments)


def unreviewed(database: Database) -> list[int]:
    """The numbers of the finished games that have no review yet, newest first."""
    query = (
        "SELECT number FROM (SELECT game FROM results ORDER BY sequence DESC LIMIT ?) AS latest"
        " JOIN games ON number = latest.game"
        " WHERE state = ? AND number NOT IN (SELECT game FROM reviews) ORDER BY number DESC"
    )
    return [number for (number,) in database.rows(query, _REVIEWED_GAMES, OVER)]
