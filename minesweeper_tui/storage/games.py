"""A session as rows of the database, and back."""

from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Deal, Difficulty, Grade, Level, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.play.results import Assist, Rival
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import rules
from minesweeper_tui.records.rules import FIXED

if TYPE_CHECKING:
    from sqlite3 import Connection

PLAYING, LEFT, DROPPED, OVER = "playing", "left", "dropped", "over"
"""A game's state. One that was left for another is not resumed unasked.

One that had hardly begun is dropped: the History leaves it out, but its board counts as seen.
"""
DELETED = "deleted"
"""Only the board is left of such a game, so that it stays seen and the number is not used again."""

LATEST = "SELECT game FROM recent ORDER BY sequence DESC LIMIT 1"
GROUP = "FROM results WHERE (width, height, mines, deal) = (?, ?, ?, ?)"
TIMED = f"{GROUP} AND won AND NOT assisted"
_SAME_BOARD = "SELECT number FROM games WHERE seed = ? AND (width, height, mines) = (?, ?, ?)"
_SAME_LAYOUT = (
    "SELECT number FROM layouts AS l JOIN games ON number = game"
    " WHERE substr(l.mines, 1, 32) = substr(?1, 1, 32) AND l.mines = ?1"
    f" AND (width, height) = (?2, ?3) AND '{FIXED}' IN (deal, ?4) AND number != ?5"
)


def next_number(db: "Connection") -> int:
    """A result can outlive its game in a salvage, and keeps its number."""
    query = "SELECT max(number) FROM games UNION SELECT max(game) FROM results"
    return 1 + max((last for (last,) in db.execute(query) if isinstance(last, int)), default=0)


def began(db: "Connection", number: int) -> float | None:
    """With its number, this tells a game from any other in any file."""
    row = db.execute("SELECT began FROM games WHERE number = ?", (number,)).fetchone()
    return row[0] if row else None


def create(db: "Connection", number: int, session: Session, when: float) -> None:
    options, grid = session.options, session.grid
    seed, *size = board = rules.board_of(session)
    twin = db.execute(_SAME_BOARD, board).fetchone()
    session.assists |= rules.starting_assists(session, has_twin=twin is not None)
    start = (None, None) if options.start is None else grid.xy(options.start)
    chosen = options.day, options.deal, options.difficulty, session.rival and str(session.rival)
    db.execute(
        "INSERT INTO games (number, began, width, height, mines, win, seed, start_x, start_y, day,"
        " deal_asked, difficulty, rival, deal, cursor_x, cursor_y, ms, assists, mines_shown, state)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 1, 1, 0, '', 0, '')",
        (number, when, *size, options.win, seed, *start, *chosen),
    )


def adopt(db: "Connection", number: int, session: Session) -> int | None:
    """Mend the log that a new file has of a game, and say how many moves it now holds.

    None if another window has played on in it, since those moves must stay.
    """
    query = "SELECT number, action, x, y, ms FROM moves WHERE game = ?"
    stored = db.execute(query, (number,)).fetchall()
    xy, log = session.grid.xy, session.game.log
    if set(stored) - {(i, move.action, *xy(move.cell), move.ms) for i, move in enumerate(log)}:
        return None
    _append(db, number, session, range(len(stored)))
    return len(stored)


def _append(db: "Connection", number: int, session: Session, indexes: range) -> None:
    for index in indexes:
        move = session.game.log[index]
        values = (number, index, move.action, *session.grid.xy(move.cell), move.ms)
        db.execute(
            "REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", (*values, index in session.helped)
        )
        if move.layout is not None:
            db.execute("REPLACE INTO layouts VALUES (?, ?, ?)", (number, index, move.layout.bits()))


def update(
    db: "Connection", number: int, session: Session, saved_moves: int, *, left: bool, opened: bool
) -> None:
    """Write what is new. That is a few short rows, however large the board and long the game."""
    game, grid = session.game, session.grid
    # Another window may have shown this board meanwhile.
    stored = db.execute("SELECT assists FROM games WHERE number = ?", (number,)).fetchone()
    saved_assists = _assists(str(stored[0])) if stored else set()
    session.assists |= saved_assists
    laid = next((move.layout for move in game.log[saved_moves:] if move.layout), None)
    is_first = laid and not any(move.layout for move in game.log[:saved_moves])
    if laid and is_first and _layout_twins(db, number, session, laid):
        session.assists.add(Assist.SEEN)
    if rules.spoils_twins(session, saved_moves, saved_assists):
        spoil_twins(db, number, session)
    _append(db, number, session, range(saved_moves, len(game.log)))
    aside = DROPPED if session.hardly_begun else LEFT
    deal, state = session.deal or FIXED, OVER if game.over else aside if left else PLAYING
    assists, cursor = ",".join(sorted(session.assists)), grid.xy(session.cursor)
    grade = str(session.grade) if session.grade else None
    later = grade, len(game.log) in session.helped, session.quick
    db.execute(
        "UPDATE games"
        " SET (deal, cursor_x, cursor_y, ms, assists, mines_shown, state, grade, helped, quick)"
        " = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
        (deal, *cursor, session.ms, assists, session.mines_shown, state, *later, number),
    )
    if len(game.log) > saved_moves or opened:
        _touch(db, number)
    if result := session.result:
        won, assisted, day = rules.verdict(session, result)
        table = grid.width, grid.height, game.mines, rules.category(session)
        figures = rules.used_flags(session), result.clicks, *result.measures
        db.execute(
            "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (number, *table, won, result.ms, assisted, day, *figures),
        )


def _layout_twins(db: "Connection", number: int, session: Session, layout: Layout) -> set[int]:
    values = layout.bits(), layout.grid.width, layout.grid.height, session.deal or FIXED, number
    return {twin for (twin,) in db.execute(_SAME_LAYOUT, values)}


def spoil_twins(db: "Connection", number: int, session: Session) -> None:
    twins = {twin for (twin,) in db.execute(_SAME_BOARD, rules.board_of(session))}
    if layout := session.game.layout:
        twins |= _layout_twins(db, number, session, layout)
    for twin in twins - {number}:
        spoil(db, twin, Assist.SEEN)


def spoil(db: "Connection", number: int, assist: Assist) -> None:
    """Store an assist for a game, where the rules say that it counts."""
    query = "SELECT assists, game FROM games LEFT JOIN results ON game = number WHERE number = ?"
    for assists, result in db.execute(query, (number,)).fetchall():
        if rules.can_be_spoiled(assisted=assists != "", has_result=result is not None):
            db.execute("UPDATE games SET assists = ? WHERE number = ?", (assist, number))


def _assists(text: str) -> set[Assist]:
    return {assist for assist in Assist if assist in text}


def _touch(db: "Connection", number: int) -> None:
    """Make a game the one played last."""
    if db.execute(LATEST).fetchone() != (number,):
        db.execute("REPLACE INTO recent (game) VALUES (?)", (number,))


def read(db: "Connection", number: int) -> Session:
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
    if not rows or rows[-1][0] != len(rows) - 1:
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
    session.quick, session.rival = (
        bool(row["quick"]),
        row["rival"] and Rival.from_text(row["rival"]),
    )
    session.grade = Grade.from_text(row["grade"]) if row["grade"] else None
    session.cursor = grid.cell(row["cursor_x"], row["cursor_y"])
    session.clock.seconds = max(row["ms"], session.ms) / 1000
    session.assists = _assists(row["assists"])
    session.helped = {index for index, *_, helped in rows if helped}
    if row["helped"]:
        session.helped.add(len(rows))
    session.resumed = True
    session.mines_shown = bool(row["mines_shown"])
    return session
