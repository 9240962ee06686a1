"""The connection to the games database, and the queue of what waits to be written to it."""

import os
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.locks import Locks
from minesweeper_tui.storage.schema import InUse, UnknownFormat

try:
    from minesweeper_tui.storage import files
except ImportError:
    _HAS_SQLITE = False
else:
    _HAS_SQLITE = True

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")
Key = tuple[str, Hashable]
"""What a queued write is about: its kind, and which one of that kind."""

RETRY_SECONDS = 0.25
"""How often to try again what could not be saved."""
_PATIENT_SECONDS, _BRIEF_SECONDS = 5, 0.02
_START_SECONDS = 10
"""How long a start waits for another window to create, upgrade or salvage the store."""
_QUIET_SECONDS = 1
"""How long a lock goes unannounced. A shorter one was another window's save."""


class Fault(NamedTuple):
    """Why saving fails, from when, and when it was last tried."""

    cause: str
    since: float
    tried: float
    announced: bool
    lasting: bool
    """Whether it is no use to try again."""


class Database:
    """The games database: open, or not.

    A damaged file is salvaged, and one that takes the store's name is opened in its place. Where
    the file cannot be written, a copy of it is read. Making one raises `InUse` while a window of an
    older version keeps the store from its upgrade.
    """

    def __init__(self, folder: str, *, patient: bool = False) -> None:
        self.path = os.path.join(folder, "games.db")
        self.patient = patient
        """Whether to wait for a lock. Play never does."""
        self.connection: Connection | None = None
        self.inodes: tuple[int | None, int | None] | None = None
        """Those of the file and its log, while it is open for writing."""
        self.locks = Locks(None)
        self.fault: Fault | None = None
        self.notices: list[str] = []
        self.queue: dict[Key, Callable[[Connection], object]] = {}
        """The writes that wait, in order. Each is safe to repeat."""
        if not _HAS_SQLITE:
            self._fail("this Python has no sqlite3 module", lasting=True)
        elif isinstance(error := self._open(_START_SECONDS), InUse):
            self.close()
            raise error

    @property
    def cause(self) -> str:
        return self.fault.cause if self.fault else ""

    def read(self, work: "Callable[[Connection], T]") -> T:
        """Do some reading in one transaction, or raise InputError."""
        try:
            return self._run(work, write=False)
        except _Failed:
            raise InputError(f"the games in {self.path} cannot be read ({self.cause})") from None

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return self.read(lambda db: db.execute(query, values).fetchall())

    def write(self, work: "Callable[[Connection], T]") -> T:
        """Make a change now, in one transaction, or raise InputError and never make it."""
        told = len(self.notices)
        try:
            return self._run(work, write=True)
        except _Failed:
            del self.notices[told:]  # they speak of play
            raise InputError(f"{self.path} could not be changed ({self.cause})") from None

    def later(self, key: Key, work: "Callable[[Connection], object]") -> None:
        """Queue a write, in place of any that waits under the same key."""
        self.queue[key] = work

    def flush(self) -> bool:
        """Write the queue, and say whether that worked.

        It is one transaction, so that a small write that fits cannot hide a large one that fails.
        """
        self.reconnect()
        try:
            if self.queue or self.fault:
                self._run(lambda db: [work(db) for work in self.queue.values()], write=True)
        except _Failed:
            return False
        if self.fault and self.fault.announced:
            self.notices.append("Saving works again, and nothing was lost.")
        self.queue, self.fault = {}, None
        return True

    def reconnect(self) -> None:
        """Take up the file, if another has come in its place or it was out of reach."""
        fault = self.fault
        if self.inodes or not fault:
            due = self._replaced()
        else:  # opening is too slow to try at every key
            due = not fault.lasting and (
                self.patient or time.monotonic() >= fault.tried + RETRY_SECONDS
            )
        if due:
            self._open(self._wait_seconds)

    def close(self) -> None:
        """Close, and leave the file whole without its log."""
        self.locks.take_store(_BRIEF_SECONDS)
        if self.connection and self.inodes:
            files.fold_log(self.connection)
        self._disconnect()
        self.locks.close()

    @property
    def _wait_seconds(self) -> float:
        if self.patient:
            return _PATIENT_SECONDS
        return 0 if self.fault else _BRIEF_SECONDS

    def _replaced(self) -> bool:
        return self.inodes is not None and files.inode(self.path) != self.inodes[0]

    def _run(self, work: "Callable[[Connection], T]", *, write: bool) -> T:
        """Do some work in one transaction, on a new file if this one is damaged or replaced."""
        for _ in range(3):
            db = self.connection
            if db is None or (write and not self.inodes):
                break
            try:
                return self._transact(db, work, write=write)
            except _Replaced:
                self._open(self._wait_seconds)
            except files.FAULTS as error:
                damaged = files.is_damage(error) or files.has_garbled_column(db, error)
                if not (self.inodes and damaged):
                    self._fail_with(error)
                    break
                self._open(self._wait_seconds, damaged=True)
        raise _Failed

    def _transact(self, db: "Connection", work: "Callable[[Connection], T]", *, write: bool) -> T:
        db.execute(f"PRAGMA busy_timeout = {self._wait_seconds * 1000:.0f}")
        try:
            with db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                # While the store is locked, no window can replace the file before the commit.
                if write and not self.locks.take_store(self._wait_seconds):
                    raise TimeoutError
                if self._replaced():
                    raise _Replaced
                return work(db)
        finally:
            if write:
                self.locks.release_store()

    def _open(self, wait_seconds: float, *, damaged: bool = False) -> Exception | None:
        """Open the file for writing, or else read a copy of it and return what went wrong."""
        folder = os.path.dirname(self.path)
        try:
            os.makedirs(folder, 0o700, exist_ok=True)
            if not self.inodes or self._replaced():
                self.locks.close()
                self.locks = Locks(os.path.join(folder, "games.lock"))
            if not self.locks.take_store(wait_seconds):
                raise TimeoutError
            try:
                # Another window may have salvaged the damaged file already.
                self._connect(damaged=damaged and not self._replaced())
            finally:
                self.locks.release_store()
        except (InUse, UnknownFormat, *files.FAULTS) as error:
            if self.inodes:
                self._disconnect()
            self.locks.close()
            self._fail_with(error)
            # While another window has the store locked, the file may be only half made.
            if not (self.connection or files.is_lock(error) or isinstance(error, InUse)):
                with suppress(UnknownFormat, *files.FAULTS):
                    self.connection = files.copy_in_memory(self.path)
            return error
        return None

    def _connect(self, *, damaged: bool) -> None:
        if self.inodes:
            self._disconnect()
        # The store is locked, so any draft or salvage that is there was killed.
        files.remove_draft(self.path)
        for folder in files.beside(self.path, r"salvage-\w{8}"):
            from minesweeper_tui.storage.salvage import clear_up

            with suppress(OSError):
                clear_up(folder, self.path)
        damaged = damaged or files.is_empty(self.path)
        try:
            db = self._salvaged() if damaged else files.open_store(self.path, self._wait_seconds)
        except files.FAULTS as error:
            if damaged or not files.is_damage(error):
                raise
            db = self._salvaged()
        self._disconnect()
        self.connection, self.inodes = db, (files.inode(self.path), files.inode(f"{self.path}-wal"))
        if strays := files.strays(db, self.path):
            from minesweeper_tui.storage.merge import take_back

            self.notices += take_back(db, strays)

    def _salvaged(self) -> "Connection":
        from minesweeper_tui.storage.salvage import salvage

        try:
            self.notices.append(salvage(self.path))
        except files.FAULTS as error:
            self._fail_with(error, lasting=True)  # it is too slow to try again at every move
            raise
        return files.open_store(self.path, self._wait_seconds)

    def _disconnect(self) -> None:
        if db := self.connection:
            if self.inodes and self._replaced():
                files.retire_log(db, self.path, self.inodes[1])
            with suppress(*files.FAULTS):
                db.close()
        self.connection = self.inodes = None

    def _fail_with(self, error: Exception, *, lasting: bool = False) -> None:
        if files.is_lock(error):
            self._fail("another program has locked it", quiet=_QUIET_SECONDS)
        else:
            cause = str(getattr(error, "strerror", None) or error)
            self._fail(cause, lasting=lasting or isinstance(error, UnknownFormat))

    def _fail(self, cause: str, *, quiet: float = 0, lasting: bool = False) -> None:
        """Note a fault, and announce each spell of them once."""
        now = time.monotonic()
        old = self.fault or Fault(cause, now, now, announced=False, lasting=False)
        announced = old.announced or now >= old.since + quiet
        if announced and not old.announced:
            self.notices.append(f"Games cannot be saved in {self.path} ({cause}). Play goes on.")
        self.fault = Fault(cause, old.since, now, announced, lasting or old.lasting)


class _Replaced(Exception):
    """The open file is no longer the one that has the store's name."""


class _Failed(Exception):
    """A transaction was not made, and `Database.fault` says why."""
