"""A session as rows of the database, and back."""

import time
from sqlite3 import Connection, Row

from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import rules

FIXED = "fixed"
PLAYING, LEFT, OVER = "playing", "left", "over"
"""A game's state. One that was left for another is not resumed unasked."""

LATEST = "SELECT game FROM recent ORDER BY sequence DESC LIMIT 1"
GROUP = "FROM results WHERE (width, height, mines, deal) = (?, ?, ?, ?)"
TIMED = f"{GROUP} AND won AND NOT assisted"
_SAME_BOARD = "SELECT number FROM games WHERE seed = ? AND (width, height, mines) = (?, ?, ?)"


def create(db: Connection, session: Session) -> int:
    options, grid = session.options, session.grid
    seed, *size = board = rules.board_of(session)
    twin = db.execute(_SAME_BOARD, board).fetchone()
    session.assists |= rules.starting_assists(session, has_twin=twin is not None)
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
    if rules.spoils_twins(session, saved_moves):
        twins = db.execute(f"{_SAME_BOARD} AND number != ?", (*rules.board_of(session), number))
        for (twin,) in twins.fetchall():
            spoil(db, twin, Assist.SEEN)
    for index, move in enumerate(game.log[saved_moves:], saved_moves):
        values = (number, index, move.action, *grid.xy(move.cell), move.ms)
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", values)
        if move.layout is not None:
            db.execute("INSERT INTO layouts VALUES (?, ?, ?)", (number, index, move.layout.bits()))
    deal, state = session.deal or FIXED, OVER if game.over else LEFT if left else PLAYING
    assists = ",".join(sorted(session.assists))
    db.execute(
        "UPDATE games SET (deal, cursor_x, cursor_y, ms, assists, mines_shown, state)"
        " = (?, ?, ?, ?, ?, ?, ?) WHERE number = ?",
        (deal, *grid.xy(session.cursor), session.ms, assists, session.mines_shown, state, number),
    )
    if len(game.log) > saved_moves or opened:
        _touch(db, number)
    if result := session.result:
        won, assisted, day = rules.verdict(session, result)
        db.execute(
            "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (number, grid.width, grid.height, game.mines, deal, won, result.ms, assisted, day),
        )


def spoil(db: Connection, number: int, assist: Assist) -> None:
    """Store an assist for a game, where the rules say that it counts."""
    query = "SELECT assists, game FROM games LEFT JOIN results ON game = number WHERE number = ?"
    for assists, result in db.execute(query, (number,)).fetchall():
        if rules.can_be_spoiled(assisted=assists != "", has_result=result is not None):
            db.execute("UPDATE games SET assists = ? WHERE number = ?", (assist, number))


def is_best(db: Connection, number: int) -> bool:
    """Put the fastest results of a game's level and deal before the rules."""
    groups = db.execute("SELECT width, height, mines, deal FROM results WHERE game = ?", (number,))
    query = f"SELECT ms, sequence, game {TIMED} AND ms = (SELECT min(ms) {TIMED})"
    wins = [win for group in groups.fetchall() for win in db.execute(query, (*group, *group))]
    return rules.holds_best_time(number, wins)


def _assists(text: str) -> set[Assist]:
    return {assist for assist in Assist if assist in text}


def _touch(db: Connection, number: int) -> None:
    """Make a game the one played last."""
    if db.execute(LATEST).fetchone() != (number,):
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
