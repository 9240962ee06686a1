"""The files of the games database: connecting to them, and telling one fault from another."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from minesweeper_tui.storage.schema import VERSION, InUse, upgrade

Connection = sqlite3.Connection
FAULTS = (OSError, sqlite3.Error, UnicodeDecodeError)
"""What work on the database can raise. The last is from a message that quotes a damaged schema."""

EXAMINED = "examined "
"""With the name of a file that was set aside, the preference which says that it was looked into."""

_COLUMNS = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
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
    """The database in the latest format. It raises `InUse` while another window has an old one."""
    try:
        if 0 < db.execute("PRAGMA user_version").fetchone()[0] < VERSION:
            _check_alone(db)
        upgrade(db)
    except BaseException:
        db.close()
        raise
    return db


def open_store(path: str, seconds: float) -> Connection:
    """Open, create or upgrade the store."""
    if not os.path.exists(path):
        _create(path)
    return upgraded(connect(path, seconds))


def _create(path: str) -> None:
    """Make a store that is whole once it has its name, so that a kill cannot pass for damage."""
    with draft_beside(path) as draft:
        with closing(upgraded(connect(draft))) as db:
            # Closing would hide a full disk, and leave the tables behind in the log.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        _remove(path, "-wal", "-shm")
        os.rename(draft, path)


@contextmanager
def draft_beside(path: str) -> Iterator[str]:
    """The name for a database that is soon done with. The caller has the store's lock."""
    remove_draft(path)
    try:
        yield f"{path}.draft"
    finally:
        remove_draft(path)


def remove_draft(path: str) -> None:
    _remove(f"{path}.draft", "", "-wal", "-shm", "-journal")


def strays(db: Connection, path: str) -> list[str]:
    """The files in which earlier versions left games: stores set aside, and copies that wait."""
    found = beside(path, r"games\.db\.(damaged-\d+-\d+_*|waiting-\d+)")
    with suppress(*FAULTS):
        marks = {name for (name,) in db.execute("SELECT name FROM preferences")} if found else ()
        return [each for each in found if EXAMINED + os.path.basename(each) not in marks]
    return []


def beside(path: str, pattern: str) -> list[str]:
    folder, names = os.path.dirname(path), []
    with suppress(OSError):
        names = sorted(os.listdir(folder))
    return [os.path.join(folder, name) for name in names if re.fullmatch(pattern, name)]


def _remove(path: str, *suffixes: str) -> None:
    for suffix in suffixes:
        with suppress(OSError):
            os.remove(path + suffix)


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


def copy_in_memory(path: str) -> Connection:
    """A copy of a store in the latest format. No byte is written, so a full disk will do."""
    if is_empty(path):
        raise OSError("the file is empty")
    db = connect(":memory:")
    if os.path.exists(path):
        logged = os.path.exists(f"{path}-wal") and os.path.getsize(f"{path}-wal")
        # An immutable file needs no index of the log beside it, but its log is ignored.
        way = "readonly_shm" if logged else "immutable"
        name = f"file:{path.translate(_URI_ESCAPES)}?mode=ro&{way}=1"
        with closing(connect(name, uri=True)) as source:
            # A backup would wait for a lock for ever, where this read fails.
            source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
            source.backup(db)
    return upgraded(db)


def copy_with_log(path: str, copy: str) -> None:
    import shutil  # it is slow to load, and play never needs it

    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(path + suffix, copy + suffix)


def inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def fold_log(db: Connection) -> None:
    """Move the log's saves into the file, which SQLite leaves to the last window that closes."""
    with suppress(*FAULTS):
        db.executescript("PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(FULL)")


def retire_log(db: Connection, path: str, log_inode: int | None) -> None:
    """Empty the log of a file that was moved away, so that it is not applied to the new one."""
    if inode(f"{path}-wal") == log_inode:
        fold_log(db)
        _remove(path, "-wal", "-shm")


def is_sound(db: Connection) -> bool:
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def columns(db: Connection) -> set[tuple[str, str]]:
    """Every table and column."""
    return set(db.execute(_COLUMNS))


def lacks_columns(db: Connection) -> bool:
    with closing(upgraded(connect(":memory:"))) as model:
        return not columns(model) <= columns(db)


def is_damage(error: Exception) -> bool:
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, UnicodeDecodeError)
        or str(error) == "unsupported file format"
    )


def has_garbled_column(db: Connection, error: Exception) -> bool:
    """Whether the error is from a bad byte in a column's name, which SQLite does not notice."""
    with suppress(*FAULTS):
        return "no such column" in str(error) and lacks_columns(db)
    return False


def is_lock(error: Exception) -> bool:
    return isinstance(error, TimeoutError) or _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
