"""The rows behind the statistics. Every query reads an index, to stay quick."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import printable
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.records import standings
from minesweeper_tui.records.archive import Rank, Standing, Statistics
from minesweeper_tui.records.progress import BEST_GAMES, RECENT_GAMES, DatedWin, Progress, costs
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.history import History

if TYPE_CHECKING:
    from sqlite3 import Connection

_REVIEWS = 100
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
_MS = "CAST(ms AS INTEGER)"
"""A time as a number, since a damaged row can hold a value of any type."""
_IN_TABLE = "WHERE (width, height, mines, deal) = (?, ?, ?, ?)"
_GROUP = f"FROM results {_IN_TABLE}"
_TIMED = f"{_GROUP} AND won AND NOT assisted"


def progress(database: Database, history: History, standing: Standing) -> Progress:
    rows, (grid, mines) = database.rows, standing.level
    group = grid.width, grid.height, mines, standing.deal

    def wins(order: str, limit: int) -> list[DatedWin]:
        numbers = rows(f"SELECT game {_TIMED} ORDER BY {order} LIMIT {limit}", *group)
        entries = history.numbered([number for (number,) in numbers])
        return [DatedWin(each.number, each.when, each.result) for each in entries if each.result]

    flagless = rows(f"SELECT count(*) {_GROUP} AND won AND NOT flagged", *group)
    reviewed = f"CROSS JOIN results USING (game) {_IN_TABLE}"
    dated = "SELECT game, cause FROM reviews LEFT JOIN games ON number = game"
    latest = f"({dated} ORDER BY began DESC, game DESC LIMIT {_REVIEWS})"
    causes = rows(f"SELECT cause FROM {latest} {reviewed}", *group)
    pauses = "SELECT pattern, CAST(pause_ms AS INTEGER)"
    moments = rows(f"{pauses} FROM {latest} JOIN moments USING (game) {reviewed}", *group)
    database.check_read()
    return Progress(
        wins("ms, sequence", BEST_GAMES),
        [win.result for win in reversed(wins("sequence DESC", RECENT_GAMES))],
        sum(count for (count,) in flagless),
        Counter(Cause(cause) for (cause,) in causes if cause in tuple(Cause)),
        costs((pattern, ms) for pattern, ms in moments if pattern in LESSONS),
    )


def statistics(database: Database, today: int) -> Statistics:
    query = "SELECT DISTINCT daily_win FROM results WHERE daily_win IS NOT NULL"
    days = [day for (day,) in database.rows(query) if isinstance(day, int)]
    tables = database.run(_standings)
    database.check_read()
    return standings.statistics(tables or [], days, today)


def rank(database: Database, number: int) -> Rank | None:
    query = "SELECT width, height, mines, deal FROM results WHERE game = ?"
    for group in database.rows(query, number):
        wins = database.rows(f"SELECT {_MS}, sequence, game {_TIMED}", *group)
        return standings.rank(number, wins)
    return None


def _standings(db: "Connection") -> list[Standing]:
    found = []
    for group in db.execute("SELECT DISTINCT width, height, mines, deal FROM results").fetchall():
        # A damaged row can name a level that there cannot be.
        with suppress(ValueError, TypeError, IndexError, AttributeError):
            found.append(_standing(db, group))
    return found


def _standing(db: "Connection", group: tuple[int, int, int, str]) -> Standing:
    def column(query: str, *values: int) -> list[int]:
        return [value for (value,) in db.execute(query, (*group, *values))]

    # One row of text comes out of SQLite far quicker than a row for each game.
    query = f"SELECT group_concat(won IS 1, '') FROM (SELECT won {_GROUP} ORDER BY sequence)"
    (digits,) = db.execute(query, group).fetchone()
    width, height, mines, deal = group
    return standings.standing(
        Level(Grid(width, height), mines),
        printable(deal),
        outcomes=digits.encode().translate(_FROM_DIGITS),
        timed=column(f"SELECT count(*) {_TIMED}")[0],
        ranked=partial(column, f"SELECT {_MS} {_TIMED} ORDER BY ms LIMIT ?, ?"),
        latest=partial(column, f"SELECT {_MS} {_TIMED} ORDER BY sequence DESC LIMIT ?"),
    )
