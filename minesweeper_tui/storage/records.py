"""The rows behind the history and the statistics. Every query reads an index, to stay quick."""

import time
from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.records.archive import Entry, Rank, Standing, Statistics
from minesweeper_tui.records.standings import rank, standing, statistics
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.games import DROPPED, GROUP, OVER, TIMED
from minesweeper_tui.storage.learning import Course, Write

if TYPE_CHECKING:
    from sqlite3 import Connection

_MS = "CAST(ms AS INTEGER)"
"""A damaged row can hold a value of any type."""


class Records:
    """All the stored games at once."""

    def __init__(self, database: Database, pending: list[Write]) -> None:
        self._database = database
        self.course = Course(database, pending)

    def history(self, before: int | None, limit: int) -> list[Entry]:
        query = (
            "SELECT number, began, g.width, g.height, g.mines, g.deal, day, state, assists,"
            " won, coalesce(r.ms, g.ms) FROM games AS g LEFT JOIN results AS r ON game = number"
            f" WHERE number < ? AND state != '{DROPPED}' ORDER BY number DESC LIMIT ?"
        )
        rows, entries = self._database.rows(query, before or 1 << 62, limit), []
        self._check_read()
        for number, began, width, height, mines, deal, day, state, assists, won, ms in rows:
            try:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(began))
                level, ms = Level(Grid(width, height), int(mines)), int(ms)
            except (ValueError, TypeError, OverflowError, OSError):
                continue  # one damaged row must not hide the others
            outcome = "unfinished" if won is None else "won" if won else "lost"
            deal = printable(str(deal)) if day is None else "daily"
            playable = state != OVER
            entries.append(Entry(number, when, level, deal, outcome, ms, bool(assists), playable))
        return entries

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
        except (ValueError, TypeError, IndexError):
            continue  # a damaged row names a level that there cannot be
    return standings


def _standing(db: "Connection", group: tuple[int, int, int, str]) -> Standing:
    def column(query: str, *values: int) -> list[int]:
        return [value for (value,) in db.execute(query, (*group, *values))]

    width, height, mines, deal = group
    return standing(
        Level(Grid(width, height), mines),
        printable(deal),
        outcomes=column(f"SELECT won IS 1 {GROUP} ORDER BY sequence"),
        timed=column(f"SELECT count(*) {TIMED}")[0],
        ranked=partial(column, f"SELECT {_MS} {TIMED} ORDER BY ms LIMIT ?, ?"),
        latest=partial(column, f"SELECT {_MS} {TIMED} ORDER BY sequence DESC LIMIT ?"),
    )
