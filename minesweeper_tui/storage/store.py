"""The stored games, as the rest of the program sees them.

The history, the statistics and Learn are imported late, since the first frame needs none of them.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.records import seen
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.pending import Pending

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper_tui.deal.options import Report
    from minesweeper_tui.learn.moments import Findings
    from minesweeper_tui.learn.schedule import Answer, Learning
    from minesweeper_tui.learn.timing import Times
    from minesweeper_tui.records.archive import Entry, Rank, Selection, Standing, Statistics
    from minesweeper_tui.records.progress import Progress
    from minesweeper_tui.storage.history import History
    from minesweeper_tui.storage.merge import Merged

RETRY_SECONDS = 0.25
"""How often to try again what could not be saved."""
_MOST_WINDOWS = 50
"""How many games in other windows to look past for one to resume."""


class _Place(NamedTuple):
    """Where a game is stored, and how many of its moves are."""

    number: int
    began: float | None
    generation: int
    saved_moves: int


class _OpenGame:
    """A game that this window plays, or has left and not yet saved."""

    def __init__(self, place: _Place | None = None) -> None:
        self.place = place
        self.fingerprint: object = None
        """What `save` last saw of it, to tell whether it has changed."""
        self.changed = False
        self.left = False
        self.becomes_latest = True
        """Whether its next save makes it the game played last, even with no new move."""


class Store:
    """The stored games. What cannot be saved at once waits here, in order, until it can."""

    def __init__(self, folder: str, *, patient: bool = False) -> None:
        self.database = Database(folder, patient=patient)
        self._open: dict[Session, _OpenGame] = {}
        self._pending = Pending()
        self._deleted: set[Session] = set()
        """Finished games that are still on the screen, and must not be saved again."""
        self._retry_at = 0.0

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    @property
    def waiting(self) -> bool:
        """Whether `flush` should be called again soon, even if nothing happens."""
        return self.database.fault is not None and self.database.can_retry

    def save(self, session: Session) -> None:
        """Save a game if it has changed, by a move or a new second. Cheap enough for each frame."""
        clock = session.clock
        moment = int(clock.seconds) if clock.running else (session.cursor, session.ms)
        help_taken = len(session.assists), len(session.helped)
        fingerprint = len(session.game.log), help_taken, session.mines_shown, moment
        if session.game.log and session not in self._deleted:
            game = self._open.setdefault(session, _OpenGame())
            game.changed |= game.fingerprint != fingerprint
            game.fingerprint, game.left = fingerprint, False
        self._flush_if_due()

    def leave(self, session: Session) -> None:
        """Save a game that the player has left for another, and let other windows have it."""
        if session.game.log and session not in self._deleted:
            game = self._open.setdefault(session, _OpenGame())
            game.left = game.changed = game.becomes_latest = True
        self._flush_if_due()

    def close(self) -> None:
        """Save and close. This once a lock is waited for, and a notice says what stays unsaved.

        The clock's last second is written too, but is worth neither a wait nor an alarm.
        """
        database, unsaved = self.database, self._describe_unsaved()
        database.patient = bool(unsaved)
        for game in self._open.values():
            game.changed = True
        if self._open or self._pending:
            self.flush()
        if unsaved and self._describe_unsaved():
            database.notices.append(f"Not saved in {database.path} ({database.fault}): {unsaved}.")
        database.close(unsaved=bool(unsaved))

    def _describe_unsaved(self) -> str:
        on_disk = self.database.on_disk
        count = sum(
            self._needs_saving(game) or (not on_disk and game.fingerprint is not None)
            for game in self._open.values()
        )
        parts = []
        if count:
            parts.append(f"the latest play in {count} {'game' if count == 1 else 'games'}")
        if self._pending.preferences:
            parts.append("your latest choice of level and settings")
        if self._pending.answers or self._pending.findings:
            parts.append("your latest progress in Learn")
        if self._pending.studied:
            parts.append("that you looked into an unfinished game")
        return ", and ".join(parts)

    def _needs_saving(self, game: _OpenGame) -> bool:
        in_this_file = game.place and game.place.generation == self.database.generation
        return game.changed or not in_this_file

    def _flush_if_due(self) -> None:
        """Write what waits, but reopen the file only now and then, since that is slow."""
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
        """Write all that waits, and say whether that worked.

        It is one transaction, so that a small write that fits cannot hide a large one that fails.
        """
        database = self.database
        if not (self._pending or any(map(self._needs_saving, self._open.values()))):
            return True
        places = database.run(self._write, write=True)
        if places is None:
            return False
        for session, place in places.items():
            game = self._open[session]
            game.place, game.changed, game.becomes_latest = place, False, False
            # What only a stand-in has is kept for the file.
            if game.left and database.on_disk:
                del self._open[session]
                database.locks.release(place.number)
        if database.on_disk:
            self._pending.clear()
        return True

    def _write(self, db: "Connection") -> dict[Session, _Place]:
        self._pending.write(db)
        return {
            session: self._write_game(db, session, game)
            for session, game in self._open.items()
            if self._needs_saving(game)
        }

    def _write_game(self, db: "Connection", session: Session, game: _OpenGame) -> _Place:
        """Write what is new: a few short rows, however large the board and long the game."""
        place = self._find_place(db, session, game.place)
        number, new_moves = place.number, range(place.saved_moves, len(session.game.log))
        games.set_assists(db, seen.on_save(session, number, place.saved_moves, games.Lookup(db)))
        games.write_game(db, number, place.began, session, left=game.left)
        games.write_moves(db, number, session, new_moves)
        if new_moves or game.becomes_latest:
            games.set_latest(db, number)
        return place._replace(saved_moves=len(session.game.log))

    def _find_place(self, db: "Connection", session: Session, old: _Place | None) -> _Place:
        """A game's place in the file now in use: its old number if it is there, else the next."""
        generation, locks = self.database.generation, self.database.locks
        if old and old.generation == generation:
            return old
        if old and games.began(db, old.number) == old.began and locks.take(old.number):
            if (moves := games.adopt(db, old.number, session)) is not None:
                return old._replace(generation=generation, saved_moves=moves)
            locks.release(old.number)
        number = games.next_number(db)
        while not locks.take(number):
            number += 1
        return _Place(number, time.time(), generation, 0)

    def rank(self, session: Session) -> "Rank | None":
        from minesweeper_tui.storage.records import rank

        self.save(session)
        game = self._open.get(session)
        if game is None or game.place is None or self._needs_saving(game):
            return None
        return rank(self.database, game.place.number)

    def load(self, number: int) -> Session:
        session = self.database.run(lambda db: games.read(db, number))
        if session is None:
            raise InputError(f"game {number} cannot be read ({self.database.fault})")
        return session

    def reopen(self, number: int) -> Session:
        database = self.database
        for session, game in self._open.items():
            place = game.place
            if place and place.number == number and place.generation == database.generation:
                return session
        if not database.locks.take(number):
            raise InputError(f"game {number} is open in another window")
        session = self.load(number)
        began = database.run(lambda db: games.began(db, number))
        place = _Place(number, began, database.generation, len(session.game.log))
        self._open[session] = _OpenGame(place)
        return session

    def study(self, number: int, assist: Assist) -> Session:
        session = self.load(number)
        if session.result is None:
            self._pending.studied.append((number, session, assist))
            self._write_all()
        return session

    def resume(self) -> Session | None:
        """The game played last, if it is unfinished. Games in other windows do not count."""
        query = "SELECT game, state FROM recent JOIN games ON number = game ORDER BY sequence DESC"
        for number, state in self.database.rows(f"{query} LIMIT {_MOST_WINDOWS}"):
            if self.database.locks.take(number):
                self.database.locks.release(number)
                return self._try_to_reopen(number) if state == games.PLAYING else None
        return None

    def daily(self, options: Options) -> Session:
        for session, game in self._open.items():
            if session.options == options and session.in_progress and self._needs_saving(game):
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
        """The number of the game played last."""
        for (number,) in self.database.rows(games.LATEST):
            return int(number)
        self.database.check_read()
        raise InputError("there is no game in the history yet")

    def history(
        self, selection: "Selection", report: "Report" = lambda _: None
    ) -> "Sequence[Entry]":
        return self._history().entries(selection, report)

    def entry(self, number: int) -> "Entry":
        for entry in self._history().numbered([number]):
            return entry
        raise InputError(f"there is no game {number} in the history")

    def progress(self, standing: "Standing") -> "Progress":
        from minesweeper_tui.storage.records import progress

        return progress(self.database, self._history(), standing)

    def delete(self, number: int | None) -> int:
        """Delete a game, or with None all, and count them. A game that is being played stays."""
        locks = self.database.locks
        own = {game.place.number: session for session, game in self._open.items() if game.place}
        every = "SELECT number FROM games WHERE state != ? UNION SELECT game FROM results"
        asked = self.database.rows(every, games.DELETED) if number is None else [(number,)]
        free = [n for (n,) in asked if (own[n].game.over if n in own else locks.take(n))]
        if number is not None and not free:
            raise InputError(f"game {number} is being played, so leave it first")
        try:
            gone = self._history().delete(free)
            for each in own.keys() & free:
                self._deleted.add(own[each])
                del self._open[own.pop(each)]
        finally:
            # The locks kept other windows from taking up a game as it went.
            for each in free:
                if each not in own:
                    locks.release(each)
        return gone

    def statistics(self, today: int) -> "Statistics":
        from minesweeper_tui.storage.records import statistics

        return statistics(self.database, today)

    def learning(self) -> "Learning":
        from minesweeper_tui.storage.learning import learning, wins

        found = learning(self.database, self._pending.answers)
        # A tick is stored, so that it outlives the game that earned it.
        for tick in found.tick_chapters(lambda level: wins(self.database, level)):
            self.keep_answer(tick)
        return found

    def keep_answer(self, answer: "Answer") -> None:
        answers = self._pending.answers
        # A coarse clock can give two answers the same time.
        answers[max(time.time_ns(), max(answers, default=0) + 1)] = answer

    def unreviewed(self, limit: int) -> list[tuple[int, Session]]:
        from minesweeper_tui.storage.learning import unreviewed

        games_read = []
        for number in unreviewed(self.database):
            with suppress(InputError):  # a damaged game has nothing to teach
                games_read.append((number, self.load(number)))
            if len(games_read) == limit:
                break
        return games_read

    def keep_findings(self, found: "Sequence[Findings]") -> None:
        self._pending.findings += found

    def games_to_time(self) -> "dict[int, Times | Session]":
        from minesweeper_tui.storage.ideas import latest

        return self.database.run(latest) or {}

    def keep_times(self, timed: "dict[int, Times]") -> None:
        from minesweeper_tui.storage.ideas import keep

        self.database.run(partial(keep, timed=timed), write=True)

    def _history(self) -> "History":
        from minesweeper_tui.storage.history import History

        return History(self.database, self._pending, self._write_all)

    def preferences(self) -> dict[str, str]:
        stored = self.database.rows("SELECT name, value FROM preferences")
        return {str(name): str(value) for name, value in stored} | self._pending.preferences

    def save_text(self, path: str, text: str) -> str:
        from minesweeper_tui.storage.new_files import write_new_text

        return write_new_text(path, text)

    def back_up(self, path: str, *, overwrite: bool) -> int:
        """Write all that is stored to one file, and count its games."""
        from minesweeper_tui.storage.backup import back_up

        return back_up(self.database, path, overwrite=overwrite)

    def merge(self, path: str, report: "Report") -> "Merged":
        """Add what another store has. The games that it changes stay locked until `close`."""
        from minesweeper_tui.storage.merge import merge

        database, merged = self.database, None
        if database.on_disk:
            work = partial(merge, path=path, free=lambda n: database.locks.take(n), report=report)
            merged = database.run(work, write=True)
        if merged is None or not database.on_disk:
            self.take_notices()  # they speak of play
            raise InputError(f"nothing could be added to {database.path} ({database.fault})")
        return merged

    def remember(self, name: str, value: str) -> None:
        """Keep a preference, to be written with the next save."""
        self._pending.preferences[name] = value
