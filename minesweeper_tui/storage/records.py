"""The rows behind the history and the statistics. Every query reads an index, to stay quick."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.learn.patterns import COURSE
from minesweeper_tui.play.results import Result
from minesweeper_tui.records.archive import Entry, Rank, Selection, Standing, Statistics
from minesweeper_tui.records.progress import BEST_GAMES, RECENT_GAMES, Progress, costs
from minesweeper_tui.records.standings import rank, standing, statistics
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.games import GROUP, TIMED
from minesweeper_tui.storage.history import History, delete
from minesweeper_tui.storage.learning import Course, Write

if TYPE_CHECKING:
    from sqlite3 import Connection

_REVIEWS = 100
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
_MS = "CAST(ms AS INTEGER)"
"""A damaged row can hold a value of any type."""


class Records:
    """All the stored games at once."""

    def __init__(self, database: Database, pending: list[Write]) -> None:
        self._database = database
        self._history = History(database, pending)
        self.course = Course(database, pending)

    def history(self, selection: Selection) -> list[Entry]:
        entries = self._history.entries(selection)
        self._check_read()
        return entries

    def entry(self, number: int) -> Entry:
        for entry in self._history.numbered([number]):
            return entry
        raise InputError(f"there is no game {number} in the history")

    def progress(self, standing: Standing) -> Progress:
        rows, (grid, mines) = self._database.rows, standing.level
        group = grid.width, grid.height, mines, standing.deal

        def wins(order: str, limit: int) -> list[tuple[int, str, Result]]:
            numbers = rows(f"SELECT game {TIMED} ORDER BY {order} LIMIT {limit}", *group)
            entries = self._history.numbered([number for (number,) in numbers])
            return [(each.number, each.when, each.result) for each in entries if each.result]

        flagless = rows(f"SELECT count(*) {GROUP} AND won AND NOT flagged", *group)
        reviewed = f"CROSS JOIN results USING (game) {GROUP.removeprefix('FROM results')}"
        latest = f"(SELECT * FROM reviews ORDER BY game DESC LIMIT {_REVIEWS})"
        causes = rows(f"SELECT cause FROM {latest} {reviewed}", *group)
        pauses = "SELECT pattern, CAST(pause_ms AS INTEGER)"
        moments = rows(f"{pauses} FROM {latest} JOIN moments USING (game) {reviewed}", *group)
        self._check_read()
        return Progress(
            wins("ms, sequence", BEST_GAMES),
            [result for _, _, result in reversed(wins("sequence DESC", RECENT_GAMES))],
            flagless[0][0] if flagless else 0,
            Counter(Cause(cause) for (cause,) in causes if cause in tuple(Cause)),
            costs((pattern, ms) for pattern, ms in moments if pattern in COURSE),
        )

    def delete(self, numbers: list[int]) -> int:
        gone = self._database.run(partial(delete, numbers=numbers), write=True)
        if gone is None or not self._database.on_disk:
            raise InputError(f"nothing could be deleted ({self._database.fault})")
        return gone

    def statistics(self, today: int) -> Statistics:
        query = "SELECT DISTINCT daily_win FROM results WHERE daily_win IS NOT NULL"
        days = [day for (day,) in self._database.rows(query)]
        standings = self._database.run(_standings)
        self._check_read()
        return statistics(standings or [], [day for day in days if isinstance(day, int)], today)

    def rank(self, number: int) -> Rank | None:
        query = "SELECT width, height, mines, deal FROM results WHERE game = ?"
        for group in self._database.rows(query, number):
            wins = self._database.rows(f"SELECT {_MS}, sequence, game {TIMED}", *group)
            return rank(number, wins)
        return None

    def _check_read(self) -> None:
        """An empty answer from a store that was out of reach would be a wrong one."""
        if self._database.unreadable:
            raise InputError(f"the stored games cannot be read ({self._database.fault})")


def _standings(db: "Connection") -> list[Standing]:
    groups = db.execute("SELECT DISTINCT width, height, mines, deal FROM results").fetchall()
    standings = []
    for group in groups:
        try:
            standings.append(_standing(db, group))
        except (ValueError, TypeError, IndexError, AttributeError):
            continue  # a damaged row names a level that there cannot be
    return standings


def _standing(db: "Connection", group: tuple[int, int, int, str]) -> Standing:
    def column(query: str, *values: int) -> list[int]:
        return [value for (value,) in db.execute(query, (*group, *values))]

    # One row of text comes out of SQLite far quicker than a row for each game.
    query = f"SELECT group_concat(won IS 1, '') FROM (SELECT won {GROUP} ORDER BY sequence)"
    (digits,) = db.execute(query, group).fetchone()
    width, height, mines, deal = group
    return standing(
        Level(Grid(width, height), mines),
        printable(deal),
        outcomes=digits.encode().translate(_FROM_DIGITS),
        timed=column(f"SELECT count(*) {TIMED}")[0],
        ranked=partial(column, f"SELECT {_MS} {TIMED} ORDER BY ms LIMIT ?, ?"),
        latest=partial(column, f"SELECT {_MS} {TIMED} ORDER BY sequence DESC LIMIT ?"),
    )
