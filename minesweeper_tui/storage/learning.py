"""The rows behind the course: every answer, and what the player's finished games had to teach."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.pace import GAMES
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.learn.timing import Times
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database

if TYPE_CHECKING:
    from sqlite3 import Connection

_MOMENTS = 300
_REVIEWED_GAMES = 100
"""How many of the latest games are reviewed. Older ones say little about today's play."""


def learning(
    database: Database, unsaved: Sequence[Mapping[str, Any]], name: str
) -> tuple[Learning, list[Answer]]:
    """The answers, saved or not, with the moments; and the ticks that new wins have earned.

    Damaged rows are skipped. With no store at all, the course goes on from what is unsaved.
    """
    rows = [(row["at"], row["subject"], row["day"], row["mark"]) for row in unsaved]
    moments = []
    if database.connection:
        rows = database.rows("SELECT at, subject, day, mark FROM answers ORDER BY at") + rows
        moments = database.read(partial(_moments, name=name))
    answers = {}
    for at, subject, day, mark in rows:
        with suppress(ValueError, TypeError):
            answers[at] = Answer(str(subject), int(day), Mark(mark))
    found = Learning(answers.values(), moments)
    return found, [*found.tick_chapters(partial(_wins, database))] if database.connection else []


def _moments(db: "Connection", name: str) -> list[Moment]:
    fatal = "cause IS NOT NULL AND move = (SELECT max(number) FROM moves WHERE game = m.game)"
    query = (
        f"SELECT game, move, pattern, pause_ms, {fatal} FROM moments AS m"
        " LEFT JOIN reviews USING (game) LEFT JOIN games ON number = game"
        f" WHERE {games.counted(db, name)} ORDER BY began DESC, game DESC, pause_ms LIMIT ?"
    )
    return [
        Moment(game, move, pattern if pattern in LESSONS else None, ms, bool(lost))
        for game, move, pattern, ms, lost in db.execute(query, (_MOMENTS,))
        if all(isinstance(value, int) for value in (game, move, ms))
    ]


def _wins(database: Database, level: Level) -> list[tuple[str, str]]:
    """Each deal and difficulty with which a level has been won."""
    query = (
        "SELECT DISTINCT g.deal, grade FROM results AS r JOIN games AS g ON number = game"
        " WHERE (r.width, r.height, r.mines) = (?, ?, ?) AND won"
    )
    rows = database.rows(query, level.grid.width, level.grid.height, level.mines)
    return [(deal, str(grade).partition(" ")[0]) for deal, grade in rows]


def _latest(db: "Connection", name: str, limit: int) -> list[int]:
    """The player's finished games, newest first by their dates, however they came in."""
    query = (
        f"SELECT number AS game FROM games WHERE state = ? AND {games.counted(db, name)}"
        " ORDER BY began DESC LIMIT ?"
    )
    return [number for (number,) in db.execute(query, (games.OVER, limit))]


def unreviewed(
    db: "Connection", name: str, skip: Collection[int], limit: int
) -> list[tuple[int, Session]]:
    found: list[tuple[int, Session]] = []
    for number in _latest(db, name, _REVIEWED_GAMES):
        reviewed = db.execute("SELECT 1 FROM reviews WHERE game = ?", (number,)).fetchone()
        if len(found) < limit and not (reviewed or number in skip):
            with suppress(InputError):  # a damaged game has nothing to teach
                found.append((number, games.read(db, number)))
    return found


def games_to_time(db: "Connection", name: str) -> dict[int, Times | Session]:
    stored = "SELECT idea, CAST(moves AS INTEGER), CAST(ms AS INTEGER) FROM ideas WHERE game = ?"
    found: dict[int, Times | Session] = {}
    for number in reversed(_latest(db, name, GAMES)):
        times = {idea: (moves, ms) for idea, moves, ms in db.execute(stored, (number,))}
        with suppress(InputError):
            found[number] = times or games.read(db, number)
    return found
