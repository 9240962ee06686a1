"""Opening the games database, and carrying on when it is locked, damaged or out of reach."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.locks import Locks
from minesweeper_tui.storage.schema import InUse, UnknownFormat

try:
    from minesweeper_tui.storage import files, leftovers
except ImportError:
    _HAS_SQLITE = False
else:
    _HAS_SQLITE = True

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")

_PATIENT_SECONDS, _BRIEF_SECONDS = 5, 0.02
_START_SECONDS = 10
"""How long a start waits for another window to create, upgrade or salvage the store."""
_QUIET_SECONDS = 1
"""How long a lock goes unannounced. A shorter one was another window's save."""
_CLOSE_THE_OTHER = (
    "Close the other window, where an older version of the game is open. "
    "What you play here is saved once you do."
)


class Database:
    """The connection to the games database.

    A damaged file is salvaged. Where the file cannot be opened, a copy in memory stands in until
    it can, as it does while an older version has the file open. Where another file takes its name,
    that one is opened in its place.
    """

    def __init__(self, folder: str, *, patient: bool = False) -> None:
        self.path = os.path.join(folder, "games.db")
        self.notices: list[str] = []
        self.patient = patient
        """Whether to wait for a lock. Play never does."""
        self.generation = 0
        """Counts the files and copies opened. A new one may lack what was saved before."""
        self.locks = Locks(None)
        self.on_disk = False
        self.fault: str | None = None
        """Why saving fails, for as long as it does."""
        self._last_run_failed = False
        self.can_retry = _HAS_SQLITE
        self._db: Connection | None = None
        self._stand_in_is_empty = False
        self._awaits_upgrade = False
        self._merged_copies: list[str] = []
        """The waiting copies whose games the stand-in has too."""
        self._inode: int | None = None
        self._log_inode: int | None = None
        self._failing_since, self._announced = 0.0, False
        if _HAS_SQLITE:
            self._open(_START_SECONDS)
        else:
            self._fail("this Python has no sqlite3 module")

    def run(self, work: "Callable[[Connection], T]", *, write: bool = False) -> T | None:
        """Do some work in one transaction. None if it failed, and then nothing was changed."""
        self._last_run_failed = True
        for _ in range(3):
            if self._db is None:
                break
            try:
                return self._transact(self._db, work, write=write)
            except _Replaced:
                self._open(self._wait_seconds)
            except files.FAULTS as error:
                damaged = files.is_damage(error) or files.has_garbled_column(self._db, error)
                if not (self.on_disk and damaged):
                    self._fail_with(error)
                    break
                self._open(self._wait_seconds, damaged=True)
        return None

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return self.run(lambda db: db.execute(query, values).fetchall()) or []

    def check_read(self) -> None:
        """Raise if the last query failed, since its empty answer would be a wrong one."""
        if self._last_run_failed:
            raise InputError(f"the stored games cannot be read ({self.fault})")

    def reconnect(self) -> None:
        """Take up the file, if it was out of reach or another has come in its place."""
        if self.can_retry and (not self.on_disk or self._replaced()):
            self._open(self._wait_seconds)

    def recovered(self) -> None:
        """End a spell of failure, so that the next is announced too."""
        if self._announced:
            self.notices.append("Saving works again, and nothing was lost.")
        self.fault, self._announced = None, False

    def close(self, *, unsaved: bool) -> None:
        """Close, and leave the file whole without its log. `unsaved` play may be kept beside it."""
        self.locks.take_store(_BRIEF_SECONDS)
        if self._db is not None:
            if self.on_disk:
                files.fold_log(self._db)
            elif self._awaits_upgrade and unsaved:
                self._keep_stand_in(self._db)
        self._disconnect()
        self.locks.close()

    def _keep_stand_in(self, db: "Connection") -> None:
        # If this fails, the notice of what is not saved stands alone.
        with suppress(*files.FAULTS):
            copy = leftovers.keep_waiting(db, self.path, self._merged_copies)
            self.notices.append(
                f"Your play is kept in {copy} for now. Close the older version's window, "
                "and the next start adds it to your games."
            )

    @property
    def stands_in(self) -> bool:
        """Whether a true copy of the file is in use."""
        return not (self.on_disk or self._db is None or self._stand_in_is_empty)

    @property
    def _wait_seconds(self) -> float:
        if self.patient:
            return _PATIENT_SECONDS
        return 0 if self.fault else _BRIEF_SECONDS

    def _replaced(self) -> bool:
        return self.on_disk and files.inode(self.path) != self._inode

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
                result = work(db)
        finally:
            if write:
                self.locks.release_store()
        self._last_run_failed = False
        return result

    def _open(self, wait_seconds: float, *, damaged: bool = False) -> None:
        folder = os.path.dirname(self.path)
        try:
            os.makedirs(folder, 0o700, exist_ok=True)
            if not self.on_disk or self._replaced():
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
            self._awaits_upgrade |= isinstance(error, InUse)
            self.can_retry &= not isinstance(error, UnknownFormat)
            self._fail_with(error)
            self._stand_in(error)

    def _connect(self, *, damaged: bool) -> None:
        if self.on_disk:
            self._disconnect()
        leftovers.clear_salvages(self.path)
        damaged = damaged or files.is_empty(self.path)
        try:
            db = self._salvaged() if damaged else self._connection()
        except files.FAULTS as error:
            if damaged or not files.is_damage(error):
                raise
            db = self._salvaged()
        self._disconnect()
        self._db, self.on_disk, self._stand_in_is_empty = db, True, False
        self._inode, self._log_inode = map(files.inode, (self.path, f"{self.path}-wal"))
        self.generation += 1
        self._awaits_upgrade = False
        leftovers.remove(leftovers.take_back(db, self.path, self.notices))

    def _connection(self) -> "Connection":
        return files.open_store(self.path, self._wait_seconds)

    def _salvaged(self) -> "Connection":
        from minesweeper_tui.storage.salvage import salvage

        # A salvage is too slow to try again at every move, should it fail.
        self.can_retry = False
        self.notices.append(salvage(self.path))
        self.can_retry = True
        return self._connection()

    def _disconnect(self) -> None:
        if self._db is not None:
            if self._replaced() and files.inode(f"{self.path}-wal") == self._log_inode:
                files.retire_log(self._db, self.path)
            with suppress(*files.FAULTS):
                self._db.close()
        self._db, self.on_disk = None, False

    def _stand_in(self, error: Exception) -> None:
        if self.on_disk:
            self._disconnect()
        if not isinstance(error, InUse):  # the locks tell which game the older window plays
            self.locks.close()
        # While another window has the store locked, the file may be only half made.
        if self._db is None and not isinstance(error, TimeoutError):
            self.generation += 1
            try:
                self._db = files.copy_in_memory(self.path)
            except (UnknownFormat, *files.FAULTS):
                if not files.is_lock(error):
                    self._db = files.upgraded(files.connect(":memory:"))
                    self._stand_in_is_empty = True
            else:
                self._merged_copies = leftovers.take_back(self._db, self.path, [])

    def _fail_with(self, error: Exception) -> None:
        if files.is_lock(error):
            self._fail("another program has locked it", quiet=_QUIET_SECONDS)
        elif isinstance(error, InUse):
            self._fail(str(error), notice=_CLOSE_THE_OTHER)
        else:
            self._fail(str(getattr(error, "strerror", None) or error))

    def _fail(self, cause: str, quiet: float = 0, notice: str = "") -> None:
        now = time.monotonic()
        if self.fault is None:
            self._failing_since = now
        self.fault = cause
        if not self._announced and now >= self._failing_since + quiet:
            self._announced = True
            self.notices.append(
                notice or f"Games cannot be saved in {self.path} ({cause}). Play goes on."
            )


class _Replaced(Exception):
    """The open file is no longer the one that has the store's name."""
