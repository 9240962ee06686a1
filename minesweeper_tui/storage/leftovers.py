"""Files left beside the store: stores set aside, copies that wait, and unfinished salvages."""

import os
import re
import time
from contextlib import closing, suppress

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage import files
from minesweeper_tui.storage.files import Connection
from minesweeper_tui.storage.schema import VERSION

_SET_ASIDE = r"games\.db\.damaged-\d+-\d+_*"
_WAITING = r"games\.db\.waiting-\d+"


def clear_salvages(path: str) -> None:
    """Clear up after any salvage that was killed. The caller has the store's lock, so none runs."""
    for folder in _beside(path, r"salvage-\w{8}"):
        from minesweeper_tui.storage.salvage import clear_up

        with suppress(OSError):
            clear_up(folder, path)


def keep_waiting(db: Connection, path: str, outdated: list[str]) -> str:
    """Write a stand-in beside the store, in place of the copies it includes, and name the file."""
    copy = f"{path}.waiting-{time.time_ns()}"
    try:
        with closing(files.connect(f"{copy}.part")) as target:
            db.backup(target)
        os.rename(f"{copy}.part", copy)
    finally:
        remove([f"{copy}.part"])
    remove(outdated)
    return copy


def take_back(db: Connection, path: str, notices: list[str]) -> list[str]:
    """Merge the waiting copies and the sound stores that were set aside. List the copies merged.

    What fails for now, as on a full disk, is tried again at the next start.
    """
    for aside in _beside(path, _SET_ASIDE):
        with suppress(*files.FAULTS):
            if count := _take_back_once(db, aside):
                notices.append(
                    f"An older version had set your games aside. Games taken back: {count:,}."
                )
    merged = []
    for copy in _beside(path, _WAITING):
        with suppress(InputError, *files.FAULTS):
            _merge(db, copy, preferences="REPLACE")
            merged.append(copy)
    if merged:
        # The copies are about to go, so a power cut must not undo the merge.
        files.fold_log(db)
        notices.append("What you played while an older version was open is now saved.")
    return merged


def remove(paths: list[str]) -> None:
    for path in paths:
        with suppress(OSError):
            os.remove(path)


def _take_back_once(db: Connection, aside: str) -> int:
    """Merge a store that was set aside, if it is sound and new to us, and count the games added."""
    mark = f"examined {os.path.basename(aside)}"
    if db.execute("SELECT 1 FROM preferences WHERE name = ?", (mark,)).fetchall():
        return 0
    version = _sound_format(aside)
    if version > VERSION:
        return 0
    count = 0
    if version:
        with suppress(InputError):
            count = _merge(db, aside, preferences="IGNORE")
    db.execute("REPLACE INTO preferences VALUES (?, '')", (mark,))
    return count


def _sound_format(path: str) -> int:
    """The format of a store, or 0 if it is damaged."""
    if files.is_empty(path):
        return 0
    try:
        with closing(files.read_only(path)) as db:
            sound = db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
            return int(db.execute("PRAGMA user_version").fetchone()[0]) if sound else 0
    except files.FAULTS as error:
        if files.is_damage(error):
            return 0
        raise


def _merge(db: Connection, path: str, *, preferences: str) -> int:
    """Merge a store, and count the games added. `preferences` says what to do on a conflict."""
    from minesweeper_tui.storage.merge import merge

    with db, closing(files.read_only(path)) as other:
        db.execute("BEGIN IMMEDIATE")
        added = merge(db, path).added
        rows = other.execute("SELECT name, value FROM preferences")
        db.executemany(f"INSERT OR {preferences} INTO preferences VALUES (?, ?)", rows)
    return added


def _beside(path: str, pattern: str) -> list[str]:
    folder, names = os.path.dirname(path), []
    with suppress(OSError):
        names = sorted(os.listdir(folder))
    return [os.path.join(folder, name) for name in names if re.fullmatch(pattern, name)]
