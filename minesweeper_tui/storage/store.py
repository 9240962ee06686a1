"""The stored games, as the rest of the program sees them."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.folders import write_new_file

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper_tui.learn.moments import Findings
    from minesweeper_tui.learn.schedule import Answer, Learning
    from minesweeper_tui.records.archive import Entry, Rank, Selection, Standing, Statistics
    from minesweeper_tui.records.progress import Progress
    from minesweeper_tui.storage.records import Records

RETRY_SECONDS = 0.25
"""How often to try again what could not be saved."""
_WINDOWS = 50
"""How many games in other windows to look past for one to resume."""


class _Row:
    """Where a game is stored, and how much of it."""

    def __init__(self, number: int, began: float | None, generation: int, moves: int) -> None:
        self.number, self.began, self.generation, self.moves = number, began, generation, moves


class _Held:
    """A game that this window plays, or has left and not yet saved."""

    def __init__(self, row: _Row | None = None) -> None:
        self.row = row
        self.state: object = None
        self.left = False
        self.changed = False
        self.opened = True


class Store:
    """What cannot be saved at once waits here, in order, until it can."""

    def __init__(self, folder: str, *, patient: bool = False) -> None:
        self.database = Database(folder, patient=patient)
        self._held: dict[Session, _Held] = {}
        self._preferences: dict[str, str] = {}
        self._studied: list[tuple[int, Session, Assist]] = []
        self._pending: list[tuple[str, tuple[object, ...]]] = []
        """Statements for the course, with their values."""
        self._deleted: set[Session] = set()
        """Finished games that are still on the screen, and must not be saved again."""
        self._retry_at = 0.0

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    @property
    def waiting(self) -> bool:
        """Whether `flush` should be called again soon, even if nothing happens."""
        return self.database.fault is not None and not self.database.given_up

    def save(self, session: Session) -> None:
        """Cheap enough for every frame: a running game is written for a move or a new second."""
        clock = session.clock
        moment = int(clock.seconds) if clock.running else (session.cursor, session.ms)
        help_taken = len(session.assists), len(session.helped)
        state = len(session.game.log), help_taken, session.mines_shown, moment
        if session.game.log and session not in self._deleted:
            held = self._held.setdefault(session, _Held())
            held.changed |= held.state != state
            held.state, held.left = state, False
        self._flush_if_due()

    def leave(self, session: Session) -> None:
        """Save a game that the player has left for another, and let other windows have it."""
        if session.game.log and session not in self._deleted:
            held = self._held.setdefault(session, _Held())
            held.left = held.changed = held.opened = True
        self._flush_if_due()

    def close(self) -> None:
        """Wait for a lock this once, and say what stays unsaved.

        The clock's last second is written too, but is worth neither a wait nor an alarm.
        """
        database, unsaved = self.database, self._unsaved()
        database.patient = bool(unsaved)
        for held in self._held.values():
            held.changed = True
        if self._held or self._pending or database.patient:
            self.flush()
        if unsaved and self._unsaved():
            database.notices.append(f"Not saved in {database.path} ({database.fault}): {unsaved}.")
        database.close()

    def _unsaved(self) -> str:
        on_disk = self.database.on_disk
        count = sum(
            self._behind(held) or (not on_disk and held.state is not None)
            for held in self._held.values()
        )
        parts = []
        if count:
            parts.append(f"the latest play in {count} {'game' if count == 1 else 'games'}")
        if self._preferences:
            parts.append("your latest choice of level and settings")
        if self._pending:
            parts.append("your latest progress in Learn")
        if self._studied:
            parts.append("that you looked into an unfinished game")
        return ", and ".join(parts)

    def _behind(self, held: _Held) -> bool:
        return held.changed or held.row is None or held.row.generation != self.database.generation

    def _flush_if_due(self) -> None:
        """Opening the file anew is too slow to try at every key."""
        if self.database.on_disk or time.monotonic() >= self._retry_at:
            self.flush()
        else:
            self._write_all()

    def flush(self) -> None:
        """Save all that waits, as far as that can be done now."""
        database = self.database
        self._retry_at = time.monotonic() + RETRY_SECONDS
        database.reconnect()
        if self._write_all() and database.on_disk:
            database.recovered()

    def _write_all(self) -> bool:
        """One transaction, so that a small write that fits cannot hide a large one that fails."""
        database = self.database
        if not (
            self._preferences
            or self._studied
            or self._pending
            or any(map(self._behind, self._held.values()))
        ):
            return True
        rows = database.run(self._write, write=True)
        if rows is None:
            return False
        for session, row in rows.items():
            held = self._held[session]
            held.row, held.changed, held.opened = row, False, False
            # What only a stand-in has is kept for the file.
            if held.left and database.on_disk:
                del self._held[session]
                database.locks.release(row.number)
        if database.on_disk:
            self._preferences.clear()
            self._studied.clear()
            self._pending.clear()
        return True

    def _write(self, db: "Connection") -> dict[Session, _Row]:
        db.executemany("REPLACE INTO preferences VALUES (?, ?)", self._preferences.items())
        for statement, values in self._pending:
            db.execute(statement, values)
        for number, session, assist in self._studied:
            games.spoil(db, number, assist)
            games.spoil_twins(db, number, session)
        rows = {}
        for session, held in self._held.items():
            if self._behind(held):
                row = self._row(db, session, held.row)
                games.update(db, row.number, session, row.moves, left=held.left, opened=held.opened)
                rows[session] = _Row(row.number, row.began, row.generation, len(session.game.log))
        return rows

    def _row(self, db: "Connection", session: Session, row: _Row | None) -> _Row:
        """A game keeps its number in a new file that has it. Otherwise it takes the next."""
        generation, locks = self.database.generation, self.database.locks
        if row and row.generation == generation:
            return row
        if row and games.began(db, row.number) == row.began and locks.take(row.number):
            if (moves := games.adopt(db, row.number, session)) is not None:
                return _Row(row.number, row.began, generation, moves)
            locks.release(row.number)
        number, began = games.next_number(db), time.time()
        while not locks.take(number):
            number += 1
        games.create(db, number, session, began)
        return _Row(number, began, generation, 0)

    def rank(self, session: Session) -> "Rank | None":
        self.save(session)
        held = self._held.get(session)
        if held is None or held.row is None or self._behind(held):
            return None
        return self._records().rank(held.row.number)

    def load(self, number: int) -> Session:
        session = self.database.run(lambda db: games.read(db, number))
        if session is None:
            raise InputError(f"game {number} cannot be read ({self.database.fault})")
        return session

    def reopen(self, number: int) -> Session:
        database = self.database
        for session, held in self._held.items():
            if held.row and (held.row.number, held.row.generation) == (number, database.generation):
                return session
        if not database.locks.take(number):
            raise InputError(f"game {number} is open in another window")
        session = self.load(number)
        began = database.run(lambda db: games.began(db, number))
        self._held[session] = _Held(_Row(number, began, database.generation, len(session.game.log)))
        return session

    def study(self, number: int, assist: Assist) -> Session:
        session = self.load(number)
        if session.result is None:
            self._studied.append((number, session, assist))
            self._write_all()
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
        for session, held in self._held.items():
            if session.options == options and session.in_progress and self._behind(held):
                return session
        query = "SELECT number, state FROM games WHERE seed = ? AND day = ? ORDER BY 1 DESC"
        found = self.database.rows(query, str(options.seed), options.day)
        for number, state in found:
            if state not in (games.OVER, games.DELETED):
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
        if self.database.unreadable:
            raise InputError(f"the stored games cannot be read ({self.database.fault})")
        raise InputError("there is no game in the history yet")

    def history(self, selection: "Selection") -> "Sequence[Entry]":
        return self._records().history(selection)

    def entry(self, number: int) -> "Entry":
        return self._records().entry(number)

    def progress(self, standing: "Standing") -> "Progress":
        return self._records().progress(standing)

    def delete(self, number: int | None) -> int:
        """A game that is being played, here or in another window, stays."""
        locks, own = self.database.locks, {h.row.number: s for s, h in self._held.items() if h.row}
        every = "SELECT number FROM games WHERE state != ? UNION SELECT game FROM results"
        asked = self.database.rows(every, games.DELETED) if number is None else [(number,)]
        free = [n for (n,) in asked if (own[n].game.over if n in own else locks.take(n))]
        if number is not None and not free:
            raise InputError(f"game {number} is being played, so leave it first")
        try:
            gone = self._records().delete(free)
            for each in own.keys() & free:
                self._deleted.add(own[each])
                del self._held[own.pop(each)]
        finally:
            # The locks kept other windows from taking up a game as it went.
            for each in free:
                if each not in own:
                    locks.release(each)
        return gone

    def statistics(self, today: int) -> "Statistics":
        return self._records().statistics(today)

    def learning(self) -> "Learning":
        return self._records().course.learning()

    def keep_answer(self, answer: "Answer") -> None:
        self._records().course.keep_answer(answer)

    def unreviewed(self, limit: int) -> list[tuple[int, Session]]:
        games_read = []
        for number in self._records().course.unreviewed():
            with suppress(InputError):  # a damaged game has nothing to teach
                games_read.append((number, self.load(number)))
            if len(games_read) == limit:
                break
        return games_read

    def keep_findings(self, found: "Sequence[Findings]") -> None:
        self._records().course.keep_findings(found)

    def _records(self) -> "Records":
        # The first frame needs neither the history nor the statistics.
        from minesweeper_tui.storage.records import Records

        return Records(self.database, self._pending)

    def preferences(self) -> dict[str, str]:
        stored = self.database.rows("SELECT * FROM preferences")
        return {str(name): str(value) for name, value in stored} | self._preferences

    def save_text(self, path: str, text: str) -> str:
        return write_new_file(path, text)

    def remember(self, name: str, value: str) -> None:
        """It is written with the next save."""
        self._preferences[name] = value
