"""A session as rows of the database, and back."""

from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Deal, Difficulty, Grade, Level, Options
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.play.results import Assist, Result, Rival
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import rules, seen
from minesweeper_tui.records.rules import FIXED
from minesweeper_tui.storage.dates import day_at

if TYPE_CHECKING:
    from sqlite3 import Connection

PLAYING, LEFT, DROPPED, OVER = "playing", "left", "dropped", "over"
"""A game's state. One that was left for another is not resumed unasked.

One that had hardly begun is dropped: the History leaves it out, but its board counts as seen.
"""
DELETED = "deleted"
"""The state of a deleted game. Its board stays seen, and its number is not used again."""

LATEST = "SELECT game FROM recent ORDER BY sequence DESC LIMIT 1"
WITH_RESULTS = "FROM games AS g LEFT JOIN results AS r ON game = number"


class Lookup:
    """The rows that the rules on seen boards ask for."""

    def __init__(self, db: "Connection") -> None:
        self._db = db

    def numbered(self, number: int) -> list[seen.StoredGame]:
        return self._where("number = ?", number)

    def with_seed_of(self, session: Session) -> list[seen.StoredGame]:
        board = str(session.options.seed), session.grid.width, session.grid.height
        condition = "seed = ? AND (g.width, g.height, g.mines) = (?, ?, ?)"
        return self._where(condition, *board, session.game.mines)

    def with_layout(self, layout: Layout) -> list[seen.StoredGame]:
        # The index holds only the first 32 bytes of a layout.
        same = "substr(mines, 1, 32) = substr(?, 1, 32) AND mines = ?"
        condition = f"number IN (SELECT game FROM layouts WHERE {same})"
        bits, size = layout.bits(), (layout.grid.width, layout.grid.height)
        return self._where(f"{condition} AND (g.width, g.height) = (?, ?)", bits, bits, *size)

    def _where(self, condition: str, *values: object) -> list[seen.StoredGame]:
        query = f"SELECT number, assists, g.deal, game {WITH_RESULTS} WHERE {condition}"
        return [
            seen.StoredGame(number, _assists(str(assists)), deal != FIXED, result is not None)
            for number, assists, deal, result in self._db.execute(query, values)
        ]


def insert(db: "Connection", table: str, on_conflict: str = "REPLACE", **row: object) -> None:
    names, marks = ", ".join(row), ", ".join("?" * len(row))
    db.execute(f"INSERT OR {on_conflict} INTO {table} ({names}) VALUES ({marks})", [*row.values()])


def next_number(db: "Connection") -> int:
    """The number for a new game. A result that outlived its game in a salvage keeps its number."""
    query = "SELECT max(number) FROM games UNION SELECT max(game) FROM results"
    return 1 + max((last for (last,) in db.execute(query) if isinstance(last, int)), default=0)


def began(db: "Connection", number: int) -> float | None:
    """When a game began. With its number, this tells it from any other game in any file."""
    row = db.execute("SELECT began FROM games WHERE number = ?", (number,)).fetchone()
    return row[0] if row else None


def adopt(db: "Connection", number: int, session: Session) -> int | None:
    """Mend the log that a new file has of a game, and say how many moves it now holds.

    None if another window has played on in it, since those moves must stay.
    """
    query = "SELECT number, action, x, y, ms FROM moves WHERE game = ?"
    stored = db.execute(query, (number,)).fetchall()
    xy, log = session.grid.xy, session.game.log
    if set(stored) - {(i, move.action, *xy(move.cell), move.ms) for i, move in enumerate(log)}:
        return None
    write_moves(db, number, session, range(len(stored)))
    return len(stored)


def write_moves(db: "Connection", number: int, session: Session, indexes: range) -> None:
    for index in indexes:
        action, cell, ms, layout = session.game.log[index]
        (x, y), helped = session.grid.xy(cell), index in session.helped
        insert(
            db, "moves", game=number, number=index, action=action, x=x, y=y, ms=ms, helped=helped
        )
        if layout is not None:
            insert(db, "layouts", game=number, move=index, mines=layout.bits())


def write_game(
    db: "Connection", number: int, began: float | None, session: Session, *, left: bool
) -> None:
    """Update or create a game's own row, and its result if it has one."""
    cursor_x, cursor_y = session.grid.xy(session.cursor)
    aside = DROPPED if session.hardly_begun else LEFT
    row: dict[str, Any] = {
        "state": OVER if session.game.over else aside if left else PLAYING,
        "deal": session.deal or FIXED,
        "grade": session.grade and str(session.grade),
        "cursor_x": cursor_x,
        "cursor_y": cursor_y,
        "ms": session.ms,
        "assists": ",".join(sorted(session.assists)),
        "mines_shown": session.mines_shown,
        "helped": len(session.game.log) in session.helped,
        "quick": session.quick,
    }
    update = f"UPDATE games SET {' = ?, '.join(row)} = ? WHERE number = ?"
    if not db.execute(update, (*row.values(), number)).rowcount:
        insert(db, "games", number=number, began=began, **_options(session), **row)
    if session.result:
        insert(db, "results", "IGNORE", game=number, **_result(session, session.result, began))


def _level(session: Session) -> dict[str, Any]:
    return {"width": session.grid.width, "height": session.grid.height, "mines": session.game.mines}


def _options(session: Session) -> dict[str, Any]:
    options = session.options
    start_x, start_y = (None, None) if options.start is None else session.grid.xy(options.start)
    return _level(session) | {
        "win": options.win,
        "seed": str(options.seed),
        "start_x": start_x,
        "start_y": start_y,
        "day": options.day,
        "deal_asked": options.deal,
        "difficulty": options.difficulty,
        "rival": session.rival and str(session.rival),
        "player": session.player,
    }


def _result(session: Session, result: Result, began: float | None) -> dict[str, Any]:
    bbbv, solved, openings = result.measures
    daily_win = None
    if began and session.options.day is not None:
        daily_win = rules.daily_win(session, result, day_at(began))
    return _level(session) | {
        "deal": rules.category(session),
        "won": result.outcome is Outcome.WON,
        "ms": result.ms,
        "assisted": bool(session.assists),
        "daily_win": daily_win,
        "flagged": rules.used_flags(session),
        "clicks": result.clicks_made,
        "bbbv": bbbv,
        "solved": solved,
        "openings": openings,
    }


def set_figures(db: "Connection", results: dict[int, Result]) -> None:
    """Fill in the figures that format 1 did not keep."""
    update = "UPDATE results SET (clicks, bbbv, solved, openings) = (?, ?, ?, ?) WHERE game = ?"
    db.executemany(update, [(r.clicks_made, *r.measures, n) for n, r in results.items()])


def set_assists(db: "Connection", assists: dict[int, Assist]) -> None:
    db.executemany(
        "UPDATE games SET assists = ? WHERE number = ?", [(a, n) for n, a in assists.items()]
    )


def set_latest(db: "Connection", number: int) -> None:
    """Make a game the one played last."""
    if db.execute(LATEST).fetchone() != (number,):
        insert(db, "recent", game=number)


def _assists(text: str) -> set[Assist]:
    return {assist for assist in Assist if assist in text}


def read(db: "Connection", number: int) -> Session:
    """A stored game, played through to where it stood."""
    cursor = db.execute("SELECT * FROM games WHERE number = ? AND state != ?", (number, DELETED))
    row = cursor.fetchone()
    if row is None:
        raise InputError(f"there is no game {number} in the history")
    try:
        return _session(db, {name: row[i] for i, (name, *_) in enumerate(cursor.description)})
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        raise InputError(f"game {number} is damaged: {error}") from None


def _session(db: "Connection", row: dict[str, Any]) -> Session:
    grid, key = Grid(row["width"], row["height"]), (row["number"],)
    layouts = {
        index: Layout.from_bits(grid, bits)
        for index, bits in db.execute("SELECT move, mines FROM layouts WHERE game = ?", key)
    }
    query = "SELECT number, action, x, y, ms, helped FROM moves WHERE game = ? ORDER BY number"
    rows = db.execute(query, key).fetchall()
    if not rows or [index for index, *_ in rows] != list(range(len(rows))):
        raise ValueError("moves are missing")
    moves = [
        Move(Action(action), grid.cell(x, y), int(ms), layouts.get(index))
        for index, action, x, y, ms, _ in rows
    ]
    fixed = row["deal"] == FIXED
    options = Options(
        Level(grid, row["mines"]),
        row["deal_asked"] and Deal(row["deal_asked"]),
        WinRule(row["win"]),
        int(row["seed"]),
        row["start_x"] and grid.cell(row["start_x"], row["start_y"]),
        layouts.get(0) if fixed else None,
        row["day"],
        row["difficulty"] and Difficulty(row["difficulty"]),
    )
    session = Session.restore(options, moves)
    if session.game.started and session.game.layout is None:
        raise ValueError("its mines are missing")
    if row["state"] == OVER and not session.game.over:
        raise ValueError("its moves do not reach its end")
    session.deal = None if fixed else Deal(row["deal"])
    session.quick = bool(row["quick"])
    session.rival = row["rival"] and Rival.from_text(row["rival"])
    session.grade = Grade.from_text(row["grade"]) if row["grade"] else None
    session.cursor = grid.cell(row["cursor_x"], row["cursor_y"])
    session.clock.seconds = max(row["ms"], session.ms) / 1000
    session.assists = _assists(row["assists"])
    session.helped = {index for index, *_, helped in rows if helped}
    if row["helped"]:
        session.helped.add(len(rows))
    session.resumed, session.number = True, row["number"]
    session.player = row["player"] and printable(str(row["player"]))
    session.mines_shown = bool(row["mines_shown"])
    return session
