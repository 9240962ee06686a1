"""The stored games, as the rest of the program sees them."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database

if TYPE_CHECKING:
    from minesweeper_tui.records.archive import Entry, Statistics
    from minesweeper_tui.storage.records import Records

_WINDOWS = 50
"""How many games in other windows to look past for one to resume."""


class _Held(NamedTuple):
    """A game that this window plays, and how much of it is saved."""

    number: int
    generation: int
    moves: int
    state: object = None


class Store:
    def __init__(self, folder: str) -> None:
        self.database = Database(folder)
        self._held: dict[Session, _Held] = {}
        self._playing: dict[Session, bool] = {}
        """The games to save at the end, and whether each was left for another."""

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    def save(self, session: Session) -> None:
        """Cheap enough for every frame: a running game is written for a move or a new second."""
        clock = session.clock
        moment = int(clock.seconds) if clock.running else (session.cursor, session.ms)
        state = len(session.game.log), len(session.assists), session.mines_shown, moment
        held, self._playing[session] = self._held.get(session), False
        if held is None or held.state != state:
            self._write(session, state, left=False)

    def leave(self, session: Session) -> None:
        """Save a game that the player has left for another, and let other windows have it."""
        self._playing[session] = True
        if self._write(session, None, left=True):
            del self._playing[session]
            if held := self._held.pop(session, None):
                self.database.locks.release(held.number)

    def close(self) -> None:
        """Write the last second too, and try once more whatever could not be saved."""
        self.database.be_patient(True)
        for session, left in self._playing.items():
            self._write(session, None, left=left)
        self.database.close()

    def _write(self, session: Session, state: object, *, left: bool) -> bool:
        def write(db: Connection) -> _Held:
            held, generation = self._held.get(session), self.database.generation
            if held is None or held.generation != generation:
                held = _Held(games.create(db, session), generation, 0)
                self.database.locks.take(held.number)
            games.update(db, held.number, session, held.moves, left=left, opened=held.state is None)
            return held._replace(moves=len(session.game.log), state=state)

        if not session.game.log:
            return True
        if held := self.database.run(write, write=True):
            self._held[session] = held
        return held is not None

    def is_best(self, session: Session) -> bool:
        self.save(session)
        held = self._held.get(session)
        return bool(held and self.database.run(lambda db: games.is_best(db, held.number)))

    def load(self, number: int) -> Session:
        session = self.database.run(lambda db: games.read(db, number))
        if session is None:
            raise InputError(f"game {number} cannot be read")
        return session

    def reopen(self, number: int) -> Session:
        for session, held in self._held.items():
            if (held.number, held.generation) == (number, self.database.generation):
                return session
        if not self.database.locks.take(number):
            raise InputError(f"game {number} is open in another window")
        session = self.load(number)
        self._held[session] = _Held(number, self.database.generation, len(session.game.log))
        return session

    def study(self, number: int, assist: Assist) -> Session:
        session = self.load(number)
        if session.result is None:
            self.database.run(lambda db: games.spoil(db, number, assist), write=True)
        return session

    def resume(self) -> Session | None:
        """The game played last, if it is unfinished. Games in other windows do not count."""
        query = "SELECT game, state FROM recent JOIN games ON number = game ORDER BY sequence DESC"
        for number, state in self.database.rows(f"{query} LIMIT {_WINDOWS}"):
            if self.database.locks.take(number):
                self.database.locks.release(number)
                return self._try_to_reopen(number) if state == games.PLAYING else None
        return None

    def daily(self, options: Options) -> Session:
        query = "SELECT number, state FROM games WHERE seed = ? AND day = ? ORDER BY 1 DESC"
        found = self.database.rows(query, str(options.seed), options.day)
        for number, state in found:
            if state != games.OVER:
                return self._try_to_reopen(number) or Session(options)
        if found:
            self.database.notices.append("You have played today's board, so this is practice.")
        return Session(options)

    def _try_to_reopen(self, number: int) -> Session | None:
        try:
            return self.reopen(number)
        except InputError as error:
            self.database.notices.append(f"This is a new game, since {error}.")
            return None

    def last_number(self) -> int:
        """The game played last."""
        for (number,) in self.database.rows(games.LATEST):
            return int(number)
        raise InputError("there is no game in the history yet")

    def history(self, before: int | None, limit: int) -> "Sequence[Entry]":
        return self._records().history(before, limit)

    def statistics(self, today: int) -> "Statistics":
        return self._records().statistics(today)

    def _records(self) -> "Records":
        # The first frame needs neither the history nor the statistics.
        from minesweeper_tui.storage.records import Records

        return Records(self.database)

    def preferences(self) -> dict[str, str]:
        return {str(k): str(v) for k, v in self.database.rows("SELECT * FROM preferences")}

    def remember(self, name: str, value: str) -> None:
        query = "REPLACE INTO preferences VALUES (?, ?)"
        self.database.run(lambda db: db.execute(query, (name, value)), write=True)
