"""Each game's time by idea. It is kept only because it is slow to work out."""

from collections.abc import Mapping
from contextlib import suppress
from sqlite3 import Connection

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.pace import GAMES
from minesweeper_tui.learn.timing import Times
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import games


def latest(db: Connection) -> dict[int, Times | Session]:
    """The latest finished games, oldest first: their times if they have them, else their moves."""
    query = "SELECT number FROM games WHERE state = ? ORDER BY began DESC LIMIT ?"
    stored = "SELECT idea, CAST(moves AS INTEGER), CAST(ms AS INTEGER) FROM ideas WHERE game = ?"
    found: dict[int, Times | Session] = {}
    for (number,) in reversed(db.execute(query, (games.OVER, GAMES)).fetchall()):
        times = {idea: (moves, ms) for idea, moves, ms in db.execute(stored, (number,))}
        with suppress(InputError):  # a damaged game has nothing to tell
            found[number] = times or games.read(db, number)
    return found


def keep(db: Connection, timed: Mapping[int, Times]) -> None:
    for number, times in timed.items():
        for idea, (moves, ms) in times.items():
            games.insert(db, "ideas", "IGNORE", game=number, idea=idea, moves=moves, ms=ms)
