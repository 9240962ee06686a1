"""Moving all that can still be read from a damaged store into a new one."""

import os
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.storage import files, games
from minesweeper_tui.storage.files import Connection
from minesweeper_tui.storage.schema import upgrade

_UNREADABLE = (*files.FAULTS, MemoryError)
_TABLES = "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
_PAGE_SIZE, _PAGE_COUNT = slice(16, 18), slice(28, 32)
"""Fields of SQLite's file header."""
_LEAF = 13
"""The first byte of a page that holds rows of a table."""
_GAME_BYTES = 200
"""The least that a game takes. It bounds the keys to try in a table whose end is unreadable."""
_MOST_GAMES_NAMED = 5
_WORK_FILES = _COPY, _FRESH, _SCRATCH, _READY = "damaged.db", "fresh.db", "scratch.db", "ready.db"


def salvage(path: str) -> str:
    """Put a new store in the place of a damaged one, and say what was lost.

    The work is done on a copy, so that a failure leaves the original where it was.
    """
    empty = files.is_empty(path)
    fault = "The file of stored games was empty" if empty else "The stored games were damaged"
    with TemporaryDirectory(prefix="salvage-", dir=os.path.dirname(path)) as folder:
        copy, fresh, ready = (os.path.join(folder, name) for name in (_COPY, _FRESH, _READY))
        with closing(_opened_copy(path, copy)) as old, closing(files.connect(fresh)) as new:
            files.upgraded(new).execute("BEGIN")
            report = _Salvage(old, new, copy).run()
            new.execute("COMMIT")
            # Closing would hide a full disk, and leave the rows behind in the log.
            new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        os.rename(fresh, ready)
        aside = _swap_in(ready, path)
    return f"{fault}. {report} The damaged file is kept as {aside}"


def clear_up(folder: str, path: str) -> None:
    """Remove the folder of a salvage that was killed. If it was in mid-swap, finish that first."""
    names = os.listdir(folder)
    if _READY in names and not os.path.exists(path):
        _swap_in(os.path.join(folder, _READY), path)
    if all(name.startswith(_WORK_FILES) for name in names):
        shutil.rmtree(folder)


def _swap_in(ready: str, path: str) -> str:
    """Give a new file the store's name, and return the name under which the old one is kept."""
    aside = f"{path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    while os.path.exists(aside):
        aside += "_"
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.rename(path + suffix, aside + suffix)
    os.rename(ready, path)
    return aside


def _opened_copy(path: str, copy: str) -> Connection:
    """Open a copy of the damaged file, with a new list of tables if its own is unreadable."""
    files.copy_with_log(path, copy)
    db = _open_leniently(copy)
    with closing(files.connect(":memory:")) as oldest:
        upgrade(oldest, to=1)
        try:
            for table, _ in oldest.execute(_TABLES).fetchall():
                db.execute(f"SELECT {', '.join(_columns(oldest, table))} FROM {table} LIMIT 0")
        except _UNREADABLE:
            db.close()
            files.copy_with_log(path, copy)
            with open(copy, "r+b") as file:
                file.write(_new_first_page(oldest, _scratch_beside(copy)))
            return _open_leniently(copy)
    return db


def _new_first_page(oldest: Connection, scratch: str) -> bytearray:
    """A page that lists the tables of format 1, with the columns that they have today.

    Those tables start at the same pages in every store. Later tables stay out, since where they
    start depends on how large the store was when it was upgraded.
    """
    with closing(files.upgraded(files.connect(":memory:"))) as latest:
        today = dict(latest.execute(_TABLES).fetchall())
    parts = oldest.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid")
    page = bytearray(_first_page([today.get(name, sql) for name, sql in parts], scratch))
    page[_PAGE_COUNT] = bytes(4)
    return page


def _first_page(definitions: list[str], scratch: str) -> bytes:
    """The first page of a database with these tables. SQLite before 3.36 lacks `serialize`."""
    Path(scratch).write_bytes(b"")
    with closing(files.connect(scratch)) as db:
        db.executescript(f"PRAGMA synchronous = OFF; {'; '.join(definitions)}")
    image = Path(scratch).read_bytes()
    return image[: int.from_bytes(image[_PAGE_SIZE])]


def _scratch_beside(copy: str) -> str:
    return os.path.join(os.path.dirname(copy), _SCRATCH)


def _open_leniently(path: str) -> Connection:
    db = files.connect(path)
    with suppress(*_UNREADABLE):
        # This lets SQLite read a file that is shorter than its header says.
        db.execute("PRAGMA writable_schema = ON")
    return db


def _columns(db: Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


class _Salvage:
    """Copies each table by ranges of keys, and halves any range that cannot be read."""

    def __init__(self, old: Connection, new: Connection, path: str) -> None:
        self._old, self._new, self._path = old, new, path
        parts = filter(os.path.exists, (path, f"{path}-wal"))
        self._most_games = sum(map(os.path.getsize, parts)) // _GAME_BYTES
        self._definitions = dict(new.execute(_TABLES).fetchall())
        self._unread: set[str] = set()
        """The tables that could not be read whole."""
        self._cut_short: set[int] = set()
        """The games whose moves could not be read to the end."""

    def run(self) -> str:
        for table in self._definitions:
            if table != "ideas":  # they are worked out again from the moves
                self._copy_table(table)
        report = self._report()
        if "moments" in self._unread:
            # Learn then reviews the latest games anew, and finds their moments again.
            self._new.execute("DELETE FROM reviews")
        for table in ("moves", "layouts", "recent", "reviews", "moments"):
            self._new.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT number FROM games)")
        return report

    def _copy_table(self, table: str) -> None:
        key = "game" if table in ("moves", "moments") else "rowid"
        if self._copy(table, "1") is not None:
            return
        self._unread.add(table)
        if table == "answers":
            self._copy_answers()
            return
        if self._copy(table, "0") is None:
            return
        last = self._most_games
        with suppress(*_UNREADABLE, TypeError):
            last = min(last, self._old.execute(f"SELECT max({key}) FROM {table}").fetchone()[0])
        self._copy(table, f"{key} > {last}")
        ranges = [(1, last)]
        while ranges:
            low, high = ranges.pop()
            if low >= high:
                # A range of one key would read on into the next page, which may be the bad one.
                if self._copy(table, f"{key} = {low}") is None and table == "moves":
                    self._copy_first_moves(low)
            elif self._copy(table, f"{key} BETWEEN {low} AND {high}") is None:
                middle = (low + high) // 2
                ranges += [(middle + 1, high), (low, middle)]

    def _copy_answers(self) -> None:
        """Copy the answers by reading each page of the file as a table of its own.

        Their keys are times, too far apart to halve. This way needs no list of tables either.
        """
        with suppress(*_UNREADABLE):
            self._old.execute("PRAGMA wal_checkpoint")
        scratch = _scratch_beside(self._path)
        head = _first_page([self._definitions["answers"]], scratch)
        marks = ", ".join(f"'{mark}'" for mark in Mark)
        with open(self._path, "rb") as file:
            while page := file.read(len(head)):
                if page[0] == _LEAF and any(mark.encode() in page for mark in Mark):
                    Path(scratch).write_bytes(head + page)
                    with closing(files.connect(scratch)) as db:
                        self._copy("answers", f"mark IN ({marks})", db)

    def _copy_first_moves(self, game: int) -> None:
        self._cut_short.add(game)
        move = 0
        while self._copy("moves", f"game = {game} AND number = {move}"):
            move += 1

    def _copy(self, table: str, condition: str, source: Connection | None = None) -> int | None:
        """Copy some rows and count them. None if they cannot be read; a failed write raises."""
        try:
            cursor = (source or self._old).execute(f"SELECT * FROM {table} WHERE {condition}")
            rows = cursor.fetchall()
        except _UNREADABLE:
            return None
        # The columns go by position, since a table of an older format lacks the later ones.
        width = len(cursor.description)
        names, marks = ", ".join(_columns(self._new, table)[:width]), ", ".join("?" * width)
        self._new.executemany(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", rows)
        return len(rows)

    def _report(self) -> str:
        kept = self._numbers("SELECT number FROM games")
        if not kept and "games" in self._unread and not self._numbers("SELECT game FROM results"):
            said = "No game could be read, so the History and Progress start again."
            lost = "; ".join(self._learn_losses())
            return f"{said} Also lost: {lost}." if lost else said
        known = self._numbers(
            "SELECT game FROM results UNION SELECT game FROM moves UNION SELECT game FROM recent"
        )
        kept -= self._numbers(f"SELECT number FROM games WHERE state = '{games.DELETED}'")
        with_moves = self._numbers("SELECT DISTINCT game FROM moves")
        with_mines = self._numbers("SELECT game FROM layouts")
        doubtful = (self._cut_short & kept) | (kept - with_moves) | (kept - with_mines)
        over = self._numbers(f"SELECT number FROM games WHERE state = '{games.OVER}'")
        numbers = {
            "the history entry": known - kept,
            "the replay": {number for number in doubtful if not self._can_replay(number)},
            "the result": over - self._numbers("SELECT game FROM results"),
        }
        losses = [f"{what} of {_name_games(lost)}" for what, lost in numbers.items() if lost]
        if cut_short := self._cut_short & (kept - over - numbers["the replay"]):
            losses.append(f"perhaps the last moves of {_name_games(cut_short)}")
        if "preferences" in self._unread:
            losses.append("settings chosen in the menu")
        if "recent" in self._unread:
            losses.append("which game was played last")
        losses += self._learn_losses()
        lost = f"Lost: {'; '.join(losses)}." if losses else "No loss was found."
        return f"Games kept: {len(kept):,}. {lost}"

    def _learn_losses(self) -> list[str]:
        """What Learn has lost. A missing table is no sign of loss: format 1 has none of these."""
        (answers,) = self._new.execute("SELECT count(*) FROM answers").fetchone()
        damaged = {table for table in self._unread if self._copy(table, "0") is not None}
        losses = []
        if "answers" in damaged or ("answers" in self._unread and answers and damaged):
            losses.append(f"perhaps some progress in Learn (answers kept: {answers:,})")
        if "moments" in damaged:
            losses.append("some positions that Learn took from your games")
        return losses

    def _numbers(self, query: str) -> set[int]:
        return {number for (number,) in self._new.execute(query) if isinstance(number, int)}

    def _can_replay(self, number: int) -> bool:
        try:
            games.read(self._new, number)
        except InputError:
            return False
        return True


def _name_games(numbers: set[int]) -> str:
    if len(numbers) > _MOST_GAMES_NAMED:
        return f"{len(numbers):,} games from number {min(numbers)} to {max(numbers)}"
    return f"{'game' if len(numbers) == 1 else 'games'} {', '.join(map(str, sorted(numbers)))}"
