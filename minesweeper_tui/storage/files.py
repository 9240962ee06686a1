"""The files of the games database: connecting to them, and telling one fault from another."""

import os
import sqlite3
from contextlib import closing, suppress

from minesweeper_tui.storage.schema import upgrade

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


def copy_in_memory(path: str) -> Connection:
    """Copy a store without writing a byte, so that a full or read-only disk will do."""
    logged = os.path.exists(f"{path}-wal") and os.path.getsize(f"{path}-wal")
    # An immutable file needs no index of the log beside it, but its log is ignored.
    way = "readonly_shm" if logged else "immutable"
    uri = f"file:{path.translate(_URI_ESCAPES)}?mode=ro&{way}=1"
    db = connect(":memory:")
    if os.path.exists(path):
        with closing(connect(uri, uri=True)) as source:
            # A backup would wait for a lock for ever, where this read fails.
            source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
            source.backup(db)
    return upgraded(db)


def inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def retire_log(db: Connection, path: str) -> None:
    """Empty the log of a file that was moved away, so that it is not applied to the new one."""
    with suppress(*FAULTS):
        db.execute("PRAGMA wal_checkpoint")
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
