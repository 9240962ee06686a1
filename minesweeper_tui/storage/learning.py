"""The rows behind the course: every answer, and what the player's finished games had to teach."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Level, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.course import LESSONS
from minesweeper_tui.learn.findings import GAMES, LATEST_GAMES, Moment, Times
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database

if TYPE_CHECKING:
    from sqlite3 import Connection

_MOMENTS = 300


def answers(rows: Iterable[Iterable[Any]]) -> Iterable[Answer]:
    """The answers in some rows, each once. Damaged rows are skipped."""
    found = {}
    for at, subject, day, mark in rows:
        with suppress(ValueError, TypeError):
            found[at] = Answer(str(subject), int(day), Mark(mark))
    return found.values()


def learning(db: "Connection", name: str, unsaved: Callable[[str], list[Any]]) -> Learning:
    """The answers and the findings, with the rows that are `unsaved` in each table."""
    rows = db.execute("SELECT at, subject, day, mark FROM answers ORDER BY at").fetchall()
    times: dict[int, Times] = {game: {} for game in reversed(_latest(db, name, GAMES))}
    ideas = "SELECT game, idea, CAST(moves AS INTEGER), CAST(ms AS INTEGER) FROM ideas"
    stored = db.execute(f"{ideas} WHERE game IN ({', '.join(map(str, times))})")
    for game, idea, moves, ms in [*stored, *unsaved("ideas")]:
        times.get(game, {})[idea] = moves, ms
    return Learning(answers(rows + unsaved("answers")), _moments(db, name), [*times.values()])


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


def wins(database: Database, level: Level) -> list[tuple[str, str | None]]:
    """Each deal and grade with which a level has been won."""
    query = (
        "SELECT DISTINCT g.deal, grade FROM results AS r JOIN games AS g ON number = game"
        " WHERE (r.width, r.height, r.mines) = (?, ?, ?) AND won"
    )
    return database.rows(query, level.grid.width, level.grid.height, level.mines)


def unfinished(database: Database, options: Options) -> int | None:
    """The latest game that was dealt as these options ask, and has never ended."""
    query = (
        f"SELECT max(number) {games.WITH_RESULTS} WHERE game IS NULL AND state != ?"
        " AND (g.width, g.height, g.mines, g.deal) = (?, ?, ?, ?) AND difficulty IS ?"
        " AND day IS NULL AND player IS NULL"
    )
    grid, mines = options.level
    kind = grid.width, grid.height, mines, options.deal_asked, options.difficulty
    number: int | None = database.rows(query, games.DELETED, *kind)[0][0]
    return number


def _latest(db: "Connection", name: str, limit: int) -> list[int]:
    """The player's finished games, newest first by their dates, however they came in."""
    query = f"SELECT number AS game FROM games WHERE state = ? AND {games.counted(db, name)}"
    return [n for (n,) in db.execute(f"{query} ORDER BY began DESC LIMIT ?", (games.OVER, limit))]


def unreviewed(
    db: "Connection", name: str, skip: Collection[int], limit: int
) -> list[tuple[int, Session]]:
    # An earlier release may have reviewed a game and not timed it, or the reverse.
    both = "SELECT 1 FROM reviews JOIN ideas USING (game) WHERE game = ?"
    found: list[tuple[int, Session]] = []
    for number in _latest(db, name, LATEST_GAMES):
        if len(found) < limit and not (number in skip or db.execute(both, (number,)).fetchone()):
            with suppress(InputError):  # a damaged game has nothing to teach
                found.append((number, games.read(db, number)))
    return found
