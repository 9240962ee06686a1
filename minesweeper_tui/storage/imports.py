"""Games from other programs' replays, as rows of the database."""

from hashlib import sha256
from sqlite3 import Connection

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import seen
from minesweeper_tui.records.rules import IMPORTED
from minesweeper_tui.storage import games

_SAME_MS = 20
"""Formats round times differently, so one game's length can differ by this much."""


def add(db: Connection, session: Session, began: float) -> bool:
    """Store a replay's game, and say whether it was new."""
    layout, stored, log = session.game.layout, games.Lookup(db), session.game.log
    assert layout is not None
    length = "SELECT 1 FROM moves WHERE game = ? GROUP BY game HAVING abs(max(ms) - ?) <= ?"
    for twin in stored.with_layout(layout):
        if db.execute(length, (twin.number, log[-1].ms, _SAME_MS)).fetchone():
            return False
    if not session.game.over:
        raise InputError("its game was not played to the end")
    # A merge knows a game by its seed and date, and games of one seed count as one board.
    seed = int.from_bytes(sha256(layout.bits()).digest()[:12])
    session.options, session.assists = session.options._replace(seed=seed), set()
    session.player, number = session.player or "", games.next_number(db)
    games.set_assists(db, seen.on_study(session, number, Assist.SEEN, stored))
    games.write_game(db, number, began, session, left=False)
    games.write_moves(db, number, session, range(len(log)))
    return True


def put_in_order(db: Connection) -> None:
    """Order the imported results by date, which streaks and plots go by."""
    query = f"SELECT game {games.WITH_RESULTS} WHERE r.deal = ? ORDER BY began"
    numbers = [number for (number,) in db.execute(query, (IMPORTED,))]
    (last,) = db.execute("SELECT coalesce(max(sequence), 0) FROM results").fetchone()
    db.executemany("UPDATE results SET sequence = ? WHERE game = ?", enumerate(numbers, last + 1))
