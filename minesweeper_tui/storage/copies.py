"""Reading another store without touching it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from tempfile import TemporaryDirectory

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage import files
from minesweeper_tui.storage.schema import UnknownFormat

_SQLITE = b"SQLite format 3\0"
_NO_STORE = "it is not a backup or a games.db of this game"
_COLUMNS = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"


def is_sound(db: files.Connection) -> bool:
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


@contextmanager
def private_copy(path: str) -> Iterator[files.Connection]:
    """A checked copy of the store at a path, in the latest format. Any fault is an InputError.

    SQLite never opens the original, since even a reader would make files beside it.
    """
    with ExitStack() as stack:
        try:
            copy = os.path.join(stack.enter_context(TemporaryDirectory()), "games.db")
            _copy_with_log(os.path.realpath(path), copy)
            db = stack.enter_context(closing(files.connect(copy)))
            _check_and_upgrade(db)
        except (UnknownFormat, *files.FAULTS) as error:
            cause = "it is damaged" if files.is_damage(error) else getattr(error, "strerror", error)
            raise InputError(f"{path}: {cause}") from None
        yield db


def _copy_with_log(path: str, copy: str) -> None:
    before = os.stat(path)
    if not os.path.isfile(path):
        raise UnknownFormat("it is not a file")
    with open(path, "rb") as file:
        if (start := file.read(len(_SQLITE))) != _SQLITE:
            raise UnknownFormat(_NO_STORE if start else "it is empty")
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    if os.stat(path).st_mtime_ns != before.st_mtime_ns:
        raise UnknownFormat("it changed while it was read, so try again")


def _check_and_upgrade(db: files.Connection) -> None:
    if not is_sound(db):
        raise UnknownFormat("it is damaged")
    columns = set(db.execute(_COLUMNS))
    if not columns:
        raise UnknownFormat("it is empty; if it was copied, its games may be in games.db-wal")
    if ("games", "began") not in columns:
        raise UnknownFormat(_NO_STORE)
    files.upgraded(db)
    with closing(files.upgraded(files.connect(":memory:"))) as model:
        if not set(model.execute(_COLUMNS)) <= set(db.execute(_COLUMNS)):
            raise UnknownFormat("it is damaged")
