"""A session as rows of the database, and back."""

import time
from sqlite3 import Connection, Row

from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session

FIXED = "fixed"
PLAYING, LEFT, OVER = "playing", "left", "over"
"""A game's state. One that was left for another is not resumed unasked."""

_SAME_BOARD = "SELECT number FROM games WHERE seed = ? AND (width, height, mines) = (?, ?, ?)"
"""A seed lays nearly the same mines whatever the deal and the first cell."""


def create(db: Connection, session: Session) -> int:
    options, grid = session.options, session.grid
    seed, *size = board = _board(session)
    if session.deal and db.execute(_SAME_BOARD, board).fetchone():
        session.assists.add(Assist.SEEN)
    start = (None, None) if options.start is None else grid.xy(options.start)
    cursor = db.execute(
        "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 1, 1, 0, '', 0, '')",
        (time.time(), *size, options.win, seed, *start, options.day, options.deal),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def update(
    db: Connection, number: int, session: Session, saved_moves: int, *, left: bool, opened: bool
) -> None:
    """Write what is new. That is a few short rows, however large the board and long the game."""
    game, grid = session.game, session.grid
    # Another window may have shown this board meanwhile.
    for (assists,) in db.execute("SELECT assists FROM games WHERE number = ?", (number,)):
        session.assists |= _assists(str(assists))
    # The daily's first reveal is the same for everyone, and shows nothing new.
    if saved_moves <= (session.options.day is not None) < len(game.log):
        others = f"{_SAME_BOARD} AND number != ? AND assists = ''"
        twins = db.execute(others, (*_board(session), number))
        for (twin,) in twins.fetchall():
            spoil(db, twin, Assist.SEEN)
    for index, move in enumerate(game.log[saved_moves:], saved_moves):
        values = (number, index, move.action, *grid.xy(move.cell), move.ms)
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", values)
        if move.layout is not None:
            db.execute("INSERT INTO layouts VALUES (?, ?, ?)", (number, index, move.layout.bits()))
    deal, state = session.deal or FIXED, OVER if game.over else LEFT if left else PLAYING
    db.execute(
        "UPDATE games SET (deal, cursor_x, cursor_y, ms, assists, mines_shown, state)"
        " = (?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
        (
            deal,
            *grid.xy(session.cursor),
            session.ms,
            ",".join(sorted(session.assists)),
            session.mines_shown,
            state,
            number,
        ),
    )
    if len(game.log) > saved_moves or opened:
        _touch(db, number)
    if result := session.result:
        won = result.outcome is Outcome.WON
        day = session.options.day if won and Assist.SEEN not in session.assists else None
        db.execute(
            "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                number,
                grid.width,
                grid.height,
                game.mines,
                deal,
                won,
                result.ms,
                bool(session.assists),
                day,
            ),
        )


def spoil(db: Connection, number: int, assist: Assist) -> None:
    """Count a game as assisted, if it could still set a record."""
    db.execute(
        "UPDATE games SET assists = ? WHERE number = ? AND assists = ''"
        " AND NOT EXISTS (SELECT 1 FROM results WHERE game = number)",
        (assist, number),
    )


def _board(session: Session) -> tuple[str, int, int, int]:
    return str(session.options.seed), session.grid.width, session.grid.height, session.game.mines


def _assists(text: str) -> set[Assist]:
    return {assist for assist in Assist if assist in text}


def _touch(db: Connection, number: int) -> None:
    """Make a game the one played last."""
    latest = db.execute("SELECT game FROM recent ORDER BY sequence DESC LIMIT 1").fetchone()
    if latest != (number,):
        db.execute("REPLACE INTO recent (game) VALUES (?)", (number,))


def read(db: Connection, number: int) -> Session:
    cursor = db.cursor()
    cursor.row_factory = Row
    row = cursor.execute("SELECT * FROM games WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise InputError(f"there is no game {number} in the history")
    try:
        return _session(db, row)
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"game {number} is damaged: {error}") from None


def _session(db: Connection, row: Row) -> Session:
    grid, key = Grid(row["width"], row["height"]), (row["number"],)
    layouts = {
        index: Layout.from_bits(grid, bits)
        for index, bits in db.execute("SELECT move, mines FROM layouts WHERE game = ?", key)
    }
    rows = db.execute("SELECT action, x, y, ms FROM moves WHERE game = ? ORDER BY number", key)
    moves = [
        Move(Action(action), grid.cell(x, y), int(ms), layouts.get(index))
        for index, (action, x, y, ms) in enumerate(rows)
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
    )
    session = Session.restore(options, moves)
    if session.game.started and session.game.layout is None:
        raise ValueError("its mines are missing")
    session.deal = None if fixed else Deal(row["deal"])
    session.cursor = grid.cell(row["cursor_x"], row["cursor_y"])
    session.clock.seconds = max(row["ms"], session.ms) / 1000
    session.assists = _assists(row["assists"])
    session.mines_shown = bool(row["mines_shown"])
    return session
