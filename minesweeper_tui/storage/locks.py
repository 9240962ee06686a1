"""Which window has which game.

Each game is one byte of an empty file, locked by the process that plays it. The system lets go
when that process ends, however it ends, so no lock is ever stale.
"""

import errno
import os
import sys
import time
from contextlib import suppress

if sys.platform == "win32":
    import msvcrt

    def _lock(file: int, byte: int, *, on: bool) -> None:
        os.lseek(file, byte, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK if on else msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _lock(file: int, byte: int, *, on: bool) -> None:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB if on else fcntl.LOCK_UN, 1, byte)


_STORE = 0
"""The byte that stands for the whole store. Games are numbered from 1."""


class Locks:
    """The locks of one window."""

    def __init__(self, path: str | None) -> None:
        """Open the lock file. Without one, every lock is granted."""
        self._file = None if path is None else os.open(path, os.O_RDWR | os.O_CREAT, 0o644)
        self._taken: set[int] = set()
        """The locks held. Windows refuses a lock even to the process that has it."""

    def take(self, number: int) -> bool:
        try:
            if self._file is not None and number not in self._taken:
                _lock(self._file, number, on=True)
                self._taken.add(number)
        except OSError as error:
            # Any other error means that this file system has no locks.
            return error.errno not in (errno.EACCES, errno.EAGAIN)
        return True

    def release(self, number: int) -> None:
        self._taken.discard(number)
        if self._file is not None:
            with suppress(OSError):
                _lock(self._file, number, on=False)

    def take_store(self, seconds: float) -> bool:
        """Lock the whole store, so that one process at a time opens, writes or replaces it."""
        deadline = time.monotonic() + seconds
        while not self.take(_STORE):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.002)
        return True

    def release_store(self) -> None:
        self.release(_STORE)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None
