"""Writing the whole store to one file."""

import os
import sqlite3
from contextlib import closing
from functools import partial

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage import files
from minesweeper_tui.storage.copies import is_sound
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.history import count_games
from minesweeper_tui.storage.new_files import new_file


def back_up(database: Database, path: str, *, overwrite: bool) -> int:
    """Write the store as it is at one moment to a file that needs no log, and count its games."""
    store = os.path.realpath(database.path)
    lock = os.path.join(os.path.dirname(database.path), "games.lock")
    for own in (store, f"{store}-wal", f"{store}-shm", lock):
        if os.path.exists(path) and os.path.exists(own) and os.path.samefile(path, own):
            raise InputError(f"{path} is part of the store in use, so choose another name")
    with new_file(path, overwrite=overwrite) as draft:
        if draft == path:
            raise InputError(f"{path}: it is not a file")
        games = database.run(partial(_write_copy, draft=draft, path=path))
        database.check_read()
    return games or 0


def _write_copy(db: files.Connection, draft: str, path: str) -> int:
    if not is_sound(db):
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
    return count_games(db)
