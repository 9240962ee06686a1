"""Writing a file that the player has named, such as a backup: all of it, or nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from glob import escape, glob
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.folders import check_outside_store
from minesweeper_tui.storage.locks import Locks

if TYPE_CHECKING:
    from sqlite3 import Connection

_PREFIX, _DRAFT, _LOCK = ".minesweeper-", "draft", "draft.lock"


@contextmanager
def new_file(
    path: str, *, overwrite: bool = False, advice: str = "--force overwrites it"
) -> Iterator[str]:
    """Give the path of a draft to write, which takes the file's name once it is whole."""
    try:
        check_outside_store(path)
    except InputError as error:
        raise InputError(f"{path}: {error}, so choose another name") from None
    exists = os.path.exists(path)
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError(f"{path}: it is a folder, not a file")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists already; {advice}")
    if exists and not os.access(path, os.W_OK):
        raise InputError(f"{path} cannot be written: it is read-only")
    try:
        if exists and not os.path.isfile(path):  # a pipe or a device must not be replaced
            yield path
            return
        target = os.path.realpath(path)
        with _draft_in(os.path.dirname(target)) as draft:
            yield draft
            with open(draft, "rb+") as file:
                os.fsync(file)
            if exists:
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


@contextmanager
def _draft_in(parent: str) -> Iterator[str]:
    """Give a draft's path, in a folder of its own that is locked while it is in use.

    One that is not locked was left by a kill, and is removed.
    """
    for old in glob(os.path.join(escape(parent), _PREFIX + "[a-z0-9_]" * 8)):
        with suppress(OSError):
            _remove_if_dead(old)
    with (
        TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder,
        closing(Locks(os.path.join(folder, _LOCK))) as locks,
    ):
        locks.take_store(1)
        yield os.path.join(folder, _DRAFT)


def _remove_if_dead(folder: str) -> None:
    if all(name.startswith(_DRAFT) for name in os.listdir(folder)):
        with closing(Locks(os.path.join(folder, _LOCK))) as locks:
            dead = locks.take_store(0)
        if dead:
            shutil.rmtree(folder)


def write_new_text(name: str, text: str) -> str:
    """Write a text under a name that was typed and is not taken, and return its full path."""
    path = os.path.abspath(os.path.expanduser(name.strip()))
    with new_file(path, advice="choose another name") as draft:
        Path(draft).write_text(text, encoding="utf-8")
    return path


def back_up(database: Database, path: str, *, overwrite: bool) -> int:
    """Write the store as it is at one moment to a file that needs no log, and count its games."""
    with new_file(path, overwrite=overwrite) as draft:
        if draft == path:
            raise InputError(f"{path}: it is not a file")
        return database.read(partial(_write_copy, draft=draft, path=path))


def _write_copy(db: "Connection", draft: str, path: str) -> int:
    import sqlite3  # the other files are written without it

    from minesweeper_tui.storage import files

    if not files.is_sound(db):
        # This has the store salvaged first, since a damaged backup could not be imported.
        damage = sqlite3.DatabaseError("it is damaged")
        damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise damage
    try:
        with closing(files.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise InputError(f"{path} cannot be written: {error}") from None
    return games.count(db)
