"""The history and the statistics. Every query reads an index, so many games stay quick."""

import time
from sqlite3 import Connection

from minesweeper_tui.deal.daily import streaks
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.records.archive import Entry, Standing, Statistics
from minesweeper_tui.storage.games import OVER

NO_STATISTICS = Statistics([], 0, 0)

_RECENT = 30
_GROUP = "FROM results WHERE (width, height, mines, deal) = (?, ?, ?, ?)"
_TIMED = f"{_GROUP} AND won AND NOT assisted"


def history(db: Connection, before: int | None, limit: int) -> list[Entry]:
    rows = db.execute(
        "SELECT number, began, g.width, g.height, g.mines, g.deal, day, state, assists,"
        " won, coalesce(r.ms, g.ms) FROM games AS g LEFT JOIN results AS r ON game = number"
        " WHERE number < ? ORDER BY number DESC LIMIT ?",
        (before or 1 << 62, limit),
    )
    entries = []
    for number, began, width, height, mines, deal, day, state, assists, won, ms in rows:
        try:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(began))
            level, ms = Level(Grid(width, height), int(mines)), int(ms)
        except (ValueError, TypeError, OverflowError, OSError):
            continue  # one damaged row must not hide the others
        outcome = "unfinished" if won is None else "won" if won else "lost"
        deal = printable(str(deal)) if day is None else "daily"
        entries.append(Entry(number, when, level, deal, outcome, ms, bool(assists), state != OVER))
    return entries


def statistics(db: Connection, today: int) -> Statistics:
    groups = db.execute("SELECT DISTINCT width, height, mines, deal FROM results").fetchall()
    days = db.execute("SELECT DISTINCT daily_win FROM results WHERE daily_win IS NOT NULL")
    order = list(LEVELS.values())
    try:
        standings = [_standing(db, group) for group in groups]
        daily = streaks([day for (day,) in days], today)
    except (ValueError, TypeError) as error:
        raise InputError(f"a stored result is damaged: {error}") from None
    standings.sort(key=lambda each: order.index(each.level) if each.level in order else len(order))
    return Statistics(standings, *daily)


def _standing(db: Connection, group: tuple[int, int, int, str]) -> Standing:
    outcomes = bytes(
        [won for (won,) in db.execute(f"SELECT won {_GROUP} ORDER BY sequence", group)]
    )
    runs = outcomes.split(b"\0")
    (timed, best) = db.execute(f"SELECT count(*), min(ms) {_TIMED}", group).fetchone()
    (median,) = db.execute(
        f"SELECT avg(ms) FROM (SELECT ms {_TIMED} ORDER BY ms LIMIT ? OFFSET ?)",
        (*group, 2 - timed % 2, (timed - 1) // 2),
    ).fetchone()
    recent = db.execute(f"SELECT ms {_TIMED} ORDER BY sequence DESC LIMIT {_RECENT}", group)
    width, height, mines, deal = group
    return Standing(
        Level(Grid(width, height), mines),
        printable(deal),
        len(outcomes),
        outcomes.count(1),
        len(runs[-1]),
        max(map(len, runs)),
        best,
        median,
        [ms for (ms,) in recent][::-1],
    )


def is_best(db: Connection, number: int) -> bool:
    query = "SELECT width, height, mines, deal FROM results WHERE game = ?"
    group = db.execute(query, (number,)).fetchone()
    query = f"SELECT game {_TIMED} ORDER BY ms, sequence LIMIT 1"
    return group is not None and db.execute(query, group).fetchone() == (number,)
