"""The stored games as a list: choosing, sorting and deleting them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Level, Report
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.measures import Measures
from minesweeper_tui.play.results import Result
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.archive import Entry, Order, Selection
from minesweeper_tui.records.rules import IMPORTED, may_grade
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.pending import Pending

if TYPE_CHECKING:
    from sqlite3 import Connection

_COLUMNS = (
    "number, began, g.width, g.height, g.mines, g.deal, day, state, assists, grade, won,"
    " player, coalesce(r.ms, g.ms), clicks, bbbv, solved, openings"
)
_OUTCOMES = {Outcome.WON: "won", Outcome.LOST: "NOT won", Outcome.UNFINISHED: "won IS NULL"}
_SOLVED = "CASE WHEN won THEN bbbv ELSE solved END"
_ORDERS = {
    Order.NEWEST: "began DESC, number DESC",
    Order.OLDEST: "began, number",
    Order.TIME: "won DESC, r.ms, number",
    Order.BBBV: "bbbv DESC, number",
    Order.SPEED: f"won DESC, 1.0 * {_SOLVED} / r.ms DESC, number",
    Order.EFFICIENCY: f"won DESC, 1.0 * {_SOLVED} / clicks DESC, number",
}
_BY_FIGURES = (Order.BBBV, Order.SPEED, Order.EFFICIENCY)
_BATCH = 200
_GAME_TABLES = "moves", "results", "recent", "reviews", "moments", "ideas"
_LISTED = f"state NOT IN ('{games.DROPPED}', '{games.DELETED}')"
_MARK_DELETED = (
    f"UPDATE games SET (state, ms, grade, rival) = ('{games.DELETED}', 0, NULL, NULL),"
    " player = NULL,"
    " began = began - CAST(began AS INTEGER)"
)
"""Of the date only the fraction of a second stays, by which a merge knows the game."""


class History:
    """The lines of the history. Figures that format 1 lacked are worked out once, and kept."""

    def __init__(self, database: Database, pending: Pending, save: Callable[[], object]) -> None:
        self._database, self._pending, self._save = database, pending, save

    def entries(self, selection: Selection, report: Report) -> list[Entry]:
        terms, values = [_LISTED], list[object]()
        if level := selection.level:
            terms.append("(g.width, g.height, g.mines) = (?, ?, ?)")
            values += [level.grid.width, level.grid.height, level.mines]
        if selection.outcome:
            terms.append(_OUTCOMES[selection.outcome])
        chosen = f"{games.WITH_RESULTS} WHERE {' AND '.join(terms)}"
        if selection.order in _BY_FIGURES:
            self._measure_all(chosen, values, report)
        # Sorting the numbers alone is far quicker than sorting whole rows.
        order = f"ORDER BY {_ORDERS[selection.order]}"
        page = f"SELECT number {chosen} {order} LIMIT ? OFFSET ?"
        query = f"SELECT {_COLUMNS} {games.WITH_RESULTS} WHERE number IN ({page}) {order}"
        rows = self._database.rows(query, *values, selection.limit or -1, selection.skip)
        self._database.check_read()
        return self._entries(self._in_batches(rows, report), graded=selection.graded)

    def numbered(self, numbers: list[int]) -> list[Entry]:
        query = f"SELECT {_COLUMNS} {games.WITH_RESULTS} WHERE number = ? AND state != ?"
        rows = [row for n in numbers for row in self._database.rows(query, n, games.DELETED)]
        return self._entries(rows)

    def _in_batches(self, rows: list[tuple[Any, ...]], report: Report) -> Iterator[tuple[Any, ...]]:
        """Give out rows to work on, and save now and then, so that an interruption loses little."""
        for done, row in enumerate(rows):
            # A save that has failed once could cost a wait each time.
            if done and done % _BATCH == 0 and not self._database.fault:
                self._save()
            report(done / len(rows))
            yield row

    def _entries(self, rows: Iterable[tuple[Any, ...]], *, graded: bool = False) -> list[Entry]:
        entries = []
        for row in rows:
            # One damaged row must not hide the others.
            with suppress(ValueError, TypeError, OverflowError, OSError):
                entries.append(self._entry(row, graded))
        return entries

    def _entry(self, row: tuple[Any, ...], graded: bool) -> Entry:
        number, began, width, height, mines, deal, day, state, assists, grade_text, *rest = row
        won, player, ms, clicks, *measures = rest
        outcome = Outcome.UNFINISHED if won is None else Outcome.WON if won else Outcome.LOST
        result = None
        if clicks is not None:
            result = Result(outcome, int(ms), int(clicks), Measures(*map(int, measures)))
        ungraded = graded and grade_text is None and may_grade(deal, outcome)
        unmeasured = result is None and (graded or won is not None)
        if (unmeasured or ungraded) and (session := self._session(number)):
            result = result or self._measure(number, session)
            grade_text = self._grade(number, session) if ungraded else grade_text
        deal = IMPORTED if player is not None else deal if day is None else "daily"
        return Entry(
            number,
            time.strftime("%Y-%m-%d %H:%M", time.localtime(began)),
            Level(Grid(width, height), int(mines)),
            printable(str(deal)),
            outcome,
            int(ms),
            bool(assists),
            state != games.OVER,
            result,
            printable(str(grade_text)).partition(" ")[0] if grade_text else None,
            printable(str(player)) if player else None,
        )

    def _session(self, number: int) -> Session | None:
        with suppress(InputError):
            return self._database.run(partial(games.read, number=number))
        return None

    def _measure(self, number: int, session: Session) -> Result:
        if result := session.result:
            self._pending.figures[number] = result
        return result or session.current_result()

    def _grade(self, number: int, session: Session) -> str:
        layout = session.shared_layout()
        text = str((layout and grade(layout, layout.start)) or "")
        if session.game.over:
            self._pending.grades[number] = text
        return text

    def _measure_all(self, chosen: str, values: list[object], report: Report) -> None:
        query = f"SELECT number {chosen} AND won IS NOT NULL AND clicks IS NULL"
        for (number,) in self._in_batches(self._database.rows(query, *values), report):
            if session := self._session(number):
                self._measure(number, session)
        self._save()

    def delete(self, numbers: list[int]) -> int:
        gone = self._database.run(partial(_delete, numbers=numbers), write=True)
        if gone is None or not self._database.on_disk:
            raise InputError(f"nothing could be deleted ({self._database.fault})")
        return gone


def _delete(db: "Connection", numbers: list[int]) -> int:
    """Delete games and the answers to their moments. Return how many the history listed."""
    before = count_games(db)
    if len(numbers) > _BATCH:
        live = db.execute("SELECT number FROM games WHERE state != ?", (games.DELETED,))
        _keep_only(db, {number for (number,) in live}.difference(numbers))
    else:
        keys = [(number,) for number in numbers]
        db.executemany(f"{_MARK_DELETED} WHERE number = ?", keys)
        for table in _GAME_TABLES:
            db.executemany(f"DELETE FROM {table} WHERE game = ?", keys)
    query = "SELECT DISTINCT subject FROM answers WHERE subject LIKE '%/%'"
    deleted = set(map(str, numbers))
    for (subject,) in db.execute(query).fetchall():
        game, _, _ = subject.partition("/")
        if game in deleted:
            db.execute("DELETE FROM answers WHERE subject = ?", (subject,))
    return before - count_games(db)


def _keep_only(db: "Connection", numbers: set[int]) -> None:
    """Delete all but a few games. Emptying a table is far quicker than picking out its rows."""
    kept = ", ".join(map(str, numbers))
    db.execute(f"{_MARK_DELETED} WHERE number NOT IN ({kept})")
    for table in _GAME_TABLES:
        rows = db.execute(f"SELECT * FROM {table} WHERE game IN ({kept})").fetchall()
        db.execute(f"DELETE FROM {table}")
        if rows:
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def count_games(db: "Connection") -> int:
    """How many games the history lists."""
    return int(db.execute(f"SELECT count(*) FROM games WHERE {_LISTED}").fetchone()[0])
