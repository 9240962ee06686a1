"""The files of the games database: connecting to them, and telling one fault from another."""

import os
import sqlite3
from contextlib import closing, suppress

from minesweeper_tui.storage.schema import VERSION, InUse, upgrade

Connection = sqlite3.Connection
FAULTS = (OSError, sqlite3.Error, UnicodeDecodeError)
"""What work on the database can raise. The last is from a message that quotes a damaged schema."""

_URI_ESCAPES = {ord(char): f"%{ord(char):x}" for char in "%?#"}


def connect(name: str, seconds: float = 0, *, uri: bool = False) -> Connection:
    # Line mode saves from a second thread while the first waits for a line.
    db = sqlite3.connect(
        name, timeout=seconds, isolation_level=None, check_same_thread=False, uri=uri
    )
    # A bad byte in a text then spoils its own row, and not the whole query.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def upgraded(db: Connection) -> Connection:
    try:
        upgrade(db)
    except BaseException:
        db.close()
        raise
    return db


def open_store(path: str, seconds: float) -> Connection:
    """Open, create or upgrade the store. An upgrade raises `InUse` while another window has it."""
    is_new = not os.path.exists(path)
    db = connect(path, seconds)
    try:
        if 0 < db.execute("PRAGMA user_version").fetchone()[0] < VERSION:
            _check_alone(db)
        upgrade(db)
    except BaseException:
        db.close()
        if is_new and is_empty(path):  # or the next start would take it for a store that was cut
            os.remove(path)
        raise
    return db


def _check_alone(db: Connection) -> None:
    """Raise `InUse` if the file has another connection.

    In write-ahead mode each holds a shared lock until it closes, even an idle one. No window can
    open the file after this check, since the caller has the store's own lock.
    """
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    try:
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if is_lock(error):
            raise InUse("it is open in an older version of the game") from None
        raise
    db.execute("PRAGMA locking_mode = NORMAL")
    db.execute("COMMIT")
    db.execute(f"PRAGMA busy_timeout = {patience}")


def is_empty(path: str) -> bool:
    """Whether the file is there with no bytes. SQLite would take it for new, and delete its log."""
    return os.path.isfile(path) and not os.path.getsize(path)


def read_only(path: str) -> Connection:
    """Open a store without writing a byte, so that a full or read-only disk will do."""
    if is_empty(path):
        raise OSError("the file is empty")
    logged = os.path.exists(f"{path}-wal") and os.path.getsize(f"{path}-wal")
    # An immutable file needs no index of the log beside it, but its log is ignored.
    way = "readonly_shm" if logged else "immutable"
    return connect(f"file:{path.translate(_URI_ESCAPES)}?mode=ro&{way}=1", uri=True)


def copy_in_memory(path: str) -> Connection:
    """A copy of a store, in the latest format."""
    db = connect(":memory:")
    if os.path.exists(path):
        with closing(read_only(path)) as source:
            # A backup would wait for a lock for ever, where this read fails.
            source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
            source.backup(db)
    return upgraded(db)


def inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def fold_log(db: Connection) -> None:
    """Move the log's saves into the file, which SQLite leaves to the last window that closes."""
    with suppress(*FAULTS):
        db.executescript("PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(FULL)")


def retire_log(db: Connection, path: str) -> None:
    """Empty the log of a file that was moved away, so that it is not applied to the new one."""
    fold_log(db)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.remove(path + suffix)


def is_damage(error: Exception) -> bool:
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, UnicodeDecodeError)
        or str(error) == "unsupported file format"
    )


def has_garbled_column(db: Connection, error: Exception) -> bool:
    """Whether the error is from a bad byte in a column's name, which SQLite does not notice."""
    if "no such column" not in str(error):
        return False
    query = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    with suppress(*FAULTS), closing(upgraded(connect(":memory:"))) as model:
        return not set(model.execute(query)) <= set(db.execute(query))
    return False


def is_lock(error: Exception) -> bool:
    return isinstance(error, TimeoutError) or _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
