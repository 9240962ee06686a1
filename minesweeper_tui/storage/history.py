"""The stored games as a list and as records: choosing, sorting, summing up and deleting them."""

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Level, Report
from minesweeper_tui.engine.board import Measures
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.session import Assist, Result, Session
from minesweeper_tui.records import standings
from minesweeper_tui.records.rules import IMPORTED, may_grade
from minesweeper_tui.records.standings import (
    Ended,
    Entry,
    Order,
    Progress,
    Rank,
    Selection,
    Statistics,
)
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database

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
    Order.EFFICIENCY: f"won DESC, 1.0 * {_SOLVED} / (clicks + {_SOLVED} - solved) DESC, number",
}
_BY_FIGURES = (Order.BBBV, Order.SPEED, Order.EFFICIENCY)


class History:
    """The history and the records. Figures that format 1 lacked are worked out once, and kept."""

    def __init__(self, database: Database, name: str) -> None:
        self._database, self._name = database, name

    def entries(self, selection: Selection, report: Report = lambda _: None) -> list[Entry]:
        terms, values = [games.LISTED], list[object]()
        if level := selection.level:
            terms.append("(g.width, g.height, g.mines) = (?, ?, ?)")
            values += [level.grid.width, level.grid.height, level.mines]
        if selection.outcome:
            terms.append(_OUTCOMES[selection.outcome])
        if selection.player is not None:
            numbers = self._database.read(partial(games.of_player, player=selection.player))
            terms.append(f"number IN {games.listed(numbers)}")
        chosen = f"{games.WITH_RESULTS} WHERE {' AND '.join(terms)}"
        if selection.order in _BY_FIGURES:
            unmeasured = f"SELECT {_COLUMNS} {chosen} AND won NOT NULL AND clicks IS NULL"
            self._entries(self._database.rows(unmeasured, *values), report)
            self._database.flush()
        # Sorting the numbers alone is far quicker than sorting whole rows.
        order = f"ORDER BY {_ORDERS[selection.order]}"
        page = f"SELECT number {chosen} {order} LIMIT ?"
        query = f"SELECT {_COLUMNS} {games.WITH_RESULTS} WHERE number IN ({page}) {order}"
        rows = self._database.rows(query, *values, selection.limit or -1)
        return self._entries(rows, report, graded=selection.graded)

    def entry(self, number: int) -> Entry:
        query = f"SELECT {_COLUMNS} {games.WITH_RESULTS} WHERE number = ? AND state != ?"
        for entry in self._entries(self._database.rows(query, number, games.DELETED)):
            return entry
        raise InputError(f"there is no game {number} in the history")

    def _entries(
        self, rows: list[tuple[Any, ...]], report: Report = lambda _: None, *, graded: bool = False
    ) -> list[Entry]:
        entries = []
        for done, row in enumerate(rows):
            report(done / len(rows))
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
        is_mine = partial(games.is_mine, number=number, player=player, name=self._name)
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
            player is None or self._database.read(is_mine),
        )

    def _session(self, number: int) -> Session | None:
        with suppress(InputError):
            return self._database.read(partial(games.read, number=number))
        return None

    def _measure(self, number: int, session: Session) -> Result:
        if result := session.result:
            figures = "results SET (clicks, bbbv, solved, openings) = (?, ?, ?, ?) WHERE game"
            self._keep(figures, number, result.clicks_made, *result.measures)
        return result or session.current_result()

    def _grade(self, number: int, session: Session) -> str:
        layout = session.shared_layout()
        text = str((layout and grade(layout, layout.start)) or "")
        if session.game.over:
            self._keep("games SET grade = ? WHERE number", number, text)
        return text

    def _keep(self, update: str, number: int, *values: object) -> None:
        statement = f"UPDATE {update} = ?"
        self._database.later(
            ("figures", (update, number)), lambda db: db.execute(statement, (*values, number))
        )

    def claim(self, player: str, *, mine: bool) -> None:
        """Say whether the imported games of a player are your own."""
        self._database.write(lambda db: games.claim(db, games.of_player(db, player), mine=mine))

    # The records.

    def statistics(self, today: int) -> Statistics:
        counted, rows, tables = self._counted(), self._database.rows, []
        query = f"SELECT DISTINCT width, height, mines, deal FROM results WHERE {counted}"
        for width, height, mines, deal in rows(query):
            # A damaged row can name a level that there cannot be.
            with suppress(ValueError, TypeError, IndexError, AttributeError):
                level = Level(Grid(width, height), mines)
                results = self._results(level, deal, counted)
                tables.append(standings.standing(level, printable(deal), results))
        query = f"SELECT DISTINCT daily_win FROM results WHERE daily_win NOT NULL AND {counted}"
        days = [day for (day,) in rows(query) if isinstance(day, int)]
        return standings.statistics(tables, days, today)

    def rank(self, number: int, level: Level) -> Rank | None:
        for (deal,) in self._database.rows("SELECT deal FROM results WHERE game = ?", number):
            return standings.rank(number, self._results(level, deal, self._counted()))
        return None

    def progress(self, level: Level, deal: str = "") -> Progress:
        """One table of times, or with no deal all those of a level together."""
        results = self._results(level, deal, self._counted())
        query = f"SELECT game {games.WITH_RESULTS} WHERE {games.EARLY_LOSS}"
        early = {number for (number,) in self._database.rows(query)}
        return standings.progress(level, deal, results, early)

    def _counted(self) -> str:
        return self._database.read(partial(games.counted, name=self._name))

    def _results(self, level: Level, deal: str, counted: str) -> list[Ended]:
        """A table's results, oldest first. An empty deal stands for all."""
        probed = f"SELECT number FROM games WHERE instr(assists, '{Assist.PROBE}')"
        # A damaged row can hold a value of any type.
        query = (
            f"SELECT game, won IS 1, CAST(ms AS INTEGER), assisted, assisted AND game IN ({probed})"
            " FROM results WHERE (width, height, mines) = (?, ?, ?) AND ? IN (deal, '')"
            f" AND {counted} ORDER BY sequence"
        )
        rows = self._database.rows(query, level.grid.width, level.grid.height, level.mines, deal)
        return list(map(Ended._make, rows))


def delete(db: "Connection", numbers: list[int]) -> int:
    """Delete games, the answers to their moments, and claims. Return how many were listed."""
    before, chosen = games.count(db), games.listed(numbers)
    # Of the date only the fraction of a second stays, by which a merge knows the game.
    db.execute(
        "UPDATE games SET state = ?, ms = 0, grade = NULL, rival = NULL, player = NULL,"
        f" began = began - CAST(began AS INTEGER) WHERE number IN {chosen}",
        (games.DELETED,),
    )
    for table in games.PLAY_TABLES:
        db.execute(f"DELETE FROM {table} WHERE game IN {chosen}")
    db.executemany(
        "DELETE FROM preferences WHERE name = ?", [(f"{games.CLAIM}{n}",) for n in numbers]
    )
    # A moment's subject is GAME/MOVE, and the cast reads up to the slash.
    moments = f"subject LIKE '%/%' AND CAST(subject AS INTEGER) IN {chosen}"
    db.execute(f"DELETE FROM answers WHERE {moments}")
    return before - games.count(db)
