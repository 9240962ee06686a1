"""Opening the games database, and carrying on whatever is wrong with it."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from minesweeper_tui.storage.locks import Locks
from minesweeper_tui.storage.schema import NewerFormat, upgrade

T = TypeVar("T")

_BUSY_MS, _RETRY_MS = 5000, 20
_URI_ESCAPES = {ord(char): f"%{ord(char):x}" for char in "%?#"}
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """Where the file cannot be used, one in memory stands in, and the player is told once."""

    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, "games.db")
        self.notices: list[str] = []
        self.newer = False
        self.generation = 0
        """Goes up when a damaged file is replaced, since game numbers then start again."""
        self.locks = Locks(None)
        self._warned = False
        self._identity = 0
        try:
            os.makedirs(folder, exist_ok=True)
            self.locks = Locks(os.path.join(folder, "games.lock"))
        except OSError as error:
            self._db = self._stand_in(error)
        else:
            self._db = self._open(damaged=False)

    def run(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T | None:
        """Do some work in one transaction. None if it failed, and then nothing was changed."""
        for _ in range(2):
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    return work(self._db)
            except sqlite3.Error as error:
                if not _is_damage(error):
                    self._warn(error)
                    self.be_patient(False)
                    break
                self._db.close()
                self.generation += 1
                self._db = self._open(damaged=True)
        return None

    def rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return self.run(lambda db: db.execute(query, values).fetchall()) or []

    def be_patient(self, patient: bool) -> None:
        """Once saving has failed, later tries must not hold up play; the last one may."""
        self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS if patient else _RETRY_MS}")

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._db.close()
        self.locks.close()

    def _open(self, *, damaged: bool) -> sqlite3.Connection:
        try:
            with self.locks.door():
                # Another window may have replaced the damaged file already.
                if damaged and os.stat(self.path).st_ino == self._identity:
                    self._set_aside()
                try:
                    return self._connect()
                except sqlite3.Error as error:
                    if not _is_damage(error):
                        raise
                self._set_aside()
                return self._connect()
        except (NewerFormat, OSError, sqlite3.Error) as error:
            return self._stand_in(error)

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self.path, timeout=_BUSY_MS / 1000, isolation_level=None)
        try:
            upgrade(db)
        except Exception:
            db.close()
            raise
        self._identity = os.stat(self.path).st_ino
        return db

    def _set_aside(self) -> None:
        aside = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        while os.path.exists(aside):
            aside += "_"
        for suffix in ("-wal", "-shm", ""):
            if os.path.exists(self.path + suffix):
                os.rename(self.path + suffix, aside + suffix)
        self.notices.append(f"The stored games were damaged, and are set aside as {aside}")

    def _stand_in(self, cause: Exception) -> sqlite3.Connection:
        self.locks.close()
        self.newer = isinstance(cause, NewerFormat)
        if self.newer:
            self.notices.append(
                f"{self.path} is from a newer version of the game ({cause}). "
                "It is left untouched, and games are not saved."
            )
            self._warned = True
        self._warn(cause)
        db = sqlite3.connect(":memory:", isolation_level=None)
        try:
            # A store that cannot be written can still show its games and statistics.
            uri = f"file:{self.path.translate(_URI_ESCAPES)}?mode=ro&immutable=1"
            with closing(sqlite3.connect(uri, uri=True)) as source:
                source.backup(db)
            upgrade(db)
        except (NewerFormat, sqlite3.Error):
            db.close()
            db = sqlite3.connect(":memory:", isolation_level=None)
            upgrade(db)
        return db

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            cause = getattr(error, "strerror", None) or error
            self.notices.append(f"Games cannot be saved in {self.path} ({cause}). Play goes on.")


def _is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", None)
    return type(error) is sqlite3.DatabaseError if code is None else code & 0xFF in _DAMAGE
