"""The stored games as a list: choosing, sorting and deleting them."""

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.measures import Measures
from minesweeper_tui.play.results import Result
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.archive import Entry, Order, Selection
from minesweeper_tui.records.rules import FIXED
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.learning import Write

if TYPE_CHECKING:
    from sqlite3 import Connection

_FROM = "FROM games AS g LEFT JOIN results AS r ON game = number"
_COLUMNS = (
    "number, began, g.width, g.height, g.mines, g.deal, day, state, assists, grade, won,"
    " coalesce(r.ms, g.ms), clicks, bbbv, solved, openings"
)
_OUTCOMES = {Outcome.WON: "won", Outcome.LOST: "NOT won", Outcome.UNFINISHED: "won IS NULL"}
_ORDERS = {
    Order.NEWEST: "number DESC",
    Order.OLDEST: "number",
    Order.TIME: "won DESC, r.ms, number",
    Order.BBBV: "bbbv DESC, number",
    Order.SPEED: "won DESC, 1.0 * solved / r.ms DESC, number",
    Order.EFFICIENCY: "won DESC, 1.0 * solved / clicks DESC, number",
}
_BY_FIGURES = (Order.BBBV, Order.SPEED, Order.EFFICIENCY)
_KEEP_FIGURES = "UPDATE results SET (clicks, bbbv, solved, openings) = (?, ?, ?, ?) WHERE game = ?"
_LISTED = f"state NOT IN ('{games.DROPPED}', '{games.DELETED}')"
_FORGET = (
    f"UPDATE games SET (state, began, ms, grade, rival) = ('{games.DELETED}', 0, 0, NULL, NULL)"
    " WHERE number = ?"
)


class History:
    """Format 1 kept no 3BV or grade. They are worked out when first asked for, and then kept."""

    def __init__(self, database: Database, pending: list[Write]) -> None:
        self._database, self._pending = database, pending

    def entries(self, selection: Selection) -> list[Entry]:
        terms, values = [_LISTED], list[object]()
        if level := selection.level:
            terms.append("(g.width, g.height, g.mines) = (?, ?, ?)")
            values += [level.grid.width, level.grid.height, level.mines]
        if selection.outcome:
            terms.append(_OUTCOMES[selection.outcome])
        chosen = f"{_FROM} WHERE {' AND '.join(terms)}"
        if selection.order in _BY_FIGURES:
            self._measure_all(chosen, values)
        query = f"SELECT {_COLUMNS} {chosen} ORDER BY {_ORDERS[selection.order]} LIMIT ? OFFSET ?"
        rows = self._database.rows(query, *values, selection.limit or -1, selection.skip)
        return self._entries(rows, graded=selection.graded)

    def numbered(self, numbers: list[int]) -> list[Entry]:
        query = f"SELECT {_COLUMNS} {_FROM} WHERE number = ? AND state != '{games.DELETED}'"
        return self._entries([row for n in numbers for row in self._database.rows(query, n)])

    def _entries(self, rows: list[tuple[Any, ...]], *, graded: bool = False) -> list[Entry]:
        entries = []
        for row in rows:
            # One damaged row must not hide the others.
            with suppress(ValueError, TypeError, OverflowError, OSError):
                entries.append(self._entry(row, graded))
        return entries

    def _entry(self, row: tuple[Any, ...], graded: bool) -> Entry:
        number, began, width, height, mines, deal, day, state, assists, grade_text, *rest = row
        won, ms, clicks, *measures = rest
        outcome = Outcome.UNFINISHED if won is None else Outcome.WON if won else Outcome.LOST
        result = None
        if clicks is not None:
            result = Result(outcome, int(ms), int(clicks), Measures(*map(int, measures)))
        # The grade of a classic deal would give away whether a guess is still to come.
        ungraded = (
            graded and grade_text is None and (won is not None or deal in (Deal.NO_GUESS, FIXED))
        )
        unmeasured = result is None and (graded or won is not None)
        if (unmeasured or ungraded) and (session := self._session(number)):
            result = result or self._measured(number, session)
            grade_text = self._graded(number, session) if ungraded else grade_text
        return Entry(
            number,
            time.strftime("%Y-%m-%d %H:%M", time.localtime(began)),
            Level(Grid(width, height), int(mines)),
            printable(str(deal)) if day is None else "daily",
            outcome,
            int(ms),
            bool(assists),
            state != games.OVER,
            result,
            printable(str(grade_text)).partition(" ")[0] if grade_text else None,
        )

    def _session(self, number: int) -> Session | None:
        with suppress(InputError):
            return self._database.run(partial(games.read, number=number))
        return None

    def _measured(self, number: int, session: Session) -> Result:
        if result := session.result:
            self._pending.append((_KEEP_FIGURES, (result.clicks, *result.measures, number)))
        return result or session.current_result()

    def _graded(self, number: int, session: Session) -> str:
        layout = session.shared_layout()
        text = str((layout and grade(layout, layout.start)) or "")
        if session.game.over:
            self._pending.append(("UPDATE games SET grade = ? WHERE number = ?", (text, number)))
        return text

    def _measure_all(self, chosen: str, values: list[object]) -> None:
        query = f"SELECT number {chosen} AND won IS NOT NULL AND clicks IS NULL"
        sessions = ((n, self._session(n)) for (n,) in self._database.rows(query, *values))
        figures = [(s.result.clicks, *s.result.measures, n) for n, s in sessions if s and s.result]
        if figures:
            self._database.run(lambda db: db.executemany(_KEEP_FIGURES, figures), write=True)


def delete(db: "Connection", numbers: list[int]) -> int:
    """Says how many the history listed. Of the answers, only those to these games' moments go."""
    keys, count = [(number,) for number in numbers], f"SELECT count(*) FROM games WHERE {_LISTED}"
    before: int = db.execute(count).fetchone()[0]
    db.executemany(_FORGET, keys)
    for table in ("moves", "results", "recent", "reviews", "moments"):
        db.executemany(f"DELETE FROM {table} WHERE game = ?", keys)
    own = db.execute("SELECT DISTINCT subject FROM answers WHERE subject LIKE '%/%'").fetchall()
    gone = set(map(str, numbers))
    db.executemany(
        "DELETE FROM answers WHERE subject = ?", [s for s in own if s[0].partition("/")[0] in gone]
    )
    return before - int(db.execute(count).fetchone()[0])
