"""Adding the games and answers of another store to this one. See docs/records.md."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from sqlite3 import Connection
from typing import Any

from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.records import seen
from minesweeper_tui.storage import games
from minesweeper_tui.storage.copies import private_copy
from minesweeper_tui.storage.games import DELETED, DROPPED, LEFT, OVER, PLAYING

Row = dict[str, Any]
_LONE_RESULTS = "results WHERE game NOT IN (SELECT number FROM games)"
"""A result can outlive its game in a salvage, and still counts. It is known by its figures."""
_FIGURES = "width", "height", "mines", "deal", "won", "ms"
_figures = itemgetter(*_FIGURES)


@dataclass
class Merged:
    """The counts of a merge. All but `answers` count games."""

    added: int = 0
    continued: int = 0
    """Played further in the other store."""
    deleted: int = 0
    """Left out, since they were deleted here."""
    in_play: int = 0
    """Played further in the other store, but left as they are, since a window has them."""
    answers: int = 0


def merge(
    db: Connection,
    path: str,
    free: Callable[[int], bool] = lambda _: True,
    report: Report = lambda _: None,
) -> Merged:
    """Add all that the store at a path has and `db` lacks, inside the caller's transaction.

    `free` says whether a game of `db` may be changed. A bad file raises InputError.
    """
    _, _, own_path = db.execute("PRAGMA database_list").fetchone()
    with suppress(OSError):
        if os.path.samefile(path, own_path):
            raise InputError(f"{path}: it is the store in use, so its games are here already")
    with private_copy(path) as other:
        return _Merge(db, other, free).run(report)


class _Merge:
    def __init__(self, db: Connection, other: Connection, free: Callable[[int], bool]) -> None:
        self._db, self._other, self._free = db, other, free
        self._counts = Merged()
        self._first_new = self._next = games.next_number(db)
        self._lone = {_figures(each): each["game"] for each in _rows(db, _LONE_RESULTS)}
        self._numbers: dict[int, int] = {}
        """The number here of each game there whose result and answers are wanted."""

    def run(self, report: Report) -> Merged:
        ends = _ends(self._db)
        their_games = _rows(self._other, "games ORDER BY number")
        for done, game in enumerate(their_games):
            report(done / len(their_games))
            self._take(game)
        for result in _rows(self._other, _LONE_RESULTS):
            self._take_lone_result(result)
        for theirs, end in _ends(self._other).items():
            if number := self._numbers.get(theirs):
                ends[number] = max(end, ends.get(number, end))
        _order_results(self._db, sorted(ends, key=ends.__getitem__))
        self._take_answers()
        self._take_recent()
        self._spoil_twins()
        return self._counts

    def _take(self, game: Row) -> None:
        """Add a game, or what is new of it. One played on differently in each store becomes two."""
        same_board = "games WHERE (seed, width, height, mines) = (?, ?, ?, ?)"
        board = [game[name] for name in ("seed", "width", "height", "mines")]
        copies = [own for own in _rows(self._db, same_board, *board) if self._same(own, game)]
        if copies and game["state"] == DELETED:
            return
        log = _log(self._other, game) if copies else set()
        logs = [(own, _log(self._db, own)) for own in copies if own["state"] != DELETED]
        for own, own_log in sorted(logs, key=lambda pair: pair[1] != log):
            if log <= own_log or own_log < log:
                self._update(own, game, longer=own_log < log)
                return
        if len(logs) < len(copies):
            self._counts.deleted += game["state"] != DROPPED
        else:
            self._add(game)

    def _same(self, own: Row, game: Row) -> bool:
        """Whether two games on one board began as one."""
        dates = [each["began"] for each in (own, game)]
        if DELETED not in (own["state"], game["state"]):
            return bool(dates[0] == dates[1])
        if all(date and isinstance(date, float) for date in dates):
            return bool(dates[0] % 1 == dates[1] % 1)
        # Older versions kept nothing of a deleted game's date.
        if own["state"] == game["state"]:
            query = "SELECT mines FROM layouts WHERE game = ?"
            layouts = set(self._other.execute(query, (game["number"],)))
            return layouts <= set(self._db.execute(query, (own["number"],)))
        return bool(own["number"] == game["number"])

    def _add(self, game: Row) -> None:
        results = _rows(self._other, "results WHERE game = ?", game["number"]) if self._lone else []
        number = self._lone.pop(_figures(results[0]), 0) if results else 0
        number = number or self._new_number(game["number"])
        state = LEFT if game["state"] == PLAYING else game["state"]
        row: Row = game | {"number": number, "state": state}
        games.insert(self._db, "games", **row)
        self._copy(game, number, "moves", "layouts", "results", "reviews", "moments", "ideas")
        self._counts.added += state not in (DROPPED, DELETED)

    def _new_number(self, theirs: int) -> int:
        """The next number, or a later one of theirs, so that a move to a new machine keeps all."""
        number = max(self._next, theirs)
        self._next = number + 1
        return number

    def _update(self, own: Row, game: Row, *, longer: bool) -> None:
        number = own["number"]
        if longer and not self._free(number):
            self._counts.in_play += 1
            return
        row = own
        if longer:
            resumes = own["state"] == PLAYING and game["state"] != OVER
            state = PLAYING if resumes else LEFT if game["state"] == PLAYING else game["state"]
            row = game | {"number": number, "state": state}
            self._copy(game, number, "moves")
            self._counts.continued += 1
        if row["state"] != OVER:
            # Help that was taken in either store counts for the play to come.
            assists = {*f"{own['assists']},{game['assists']}".split(",")} - {""}
            row = row | {"assists": ",".join(sorted(assists))}
        if row != own:
            games.insert(self._db, "games", **row)
        self._copy(game, number, "layouts", "results", "reviews", "moments", "ideas")

    def _copy(self, game: Row, number: int, *tables: str) -> None:
        """Copy a game's rows that are missing here."""
        self._numbers[game["number"]] = number
        for table in tables:
            cursor = self._other.execute(f"SELECT * FROM {table} WHERE game = ?", (game["number"],))
            names = [name for name, *_ in cursor.description]
            new = {"game": str(number), "sequence": "NULL"}
            kept = [i for i, name in enumerate(names) if name not in new]
            values = ", ".join(new.get(name, "?") for name in names)
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({values})"
            self._db.executemany(insert, ([row[i] for i in kept] for row in cursor))

    def _take_lone_result(self, result: Row) -> None:
        same = f"results WHERE ({', '.join(_FIGURES)}) = (?, ?, ?, ?, ?, ?)"
        if not _rows(self._db, same, *_figures(result)):
            self._copy({"number": result["game"]}, self._new_number(0), "results")

    def _take_answers(self) -> None:
        numbers = {str(theirs): ours for theirs, ours in self._numbers.items()}
        before = self._db.total_changes
        for answer in _rows(self._other, "answers"):
            game, is_moment, move = str(answer["subject"]).partition("/")
            if is_moment:
                if game not in numbers:
                    continue
                answer["subject"] = f"{numbers[game]}/{move}"
            games.insert(self._db, "answers", "IGNORE", **answer)
        self._counts.answers = self._db.total_changes - before

    def _take_recent(self) -> None:
        """List the new games as played before all of this store's, so that none resumes."""
        (sequence,) = self._db.execute("SELECT coalesce(min(sequence), 0) FROM recent").fetchone()
        for (theirs,) in self._other.execute("SELECT game FROM recent ORDER BY sequence DESC"):
            if (number := self._numbers.get(theirs, 0)) >= self._first_new:
                sequence -= 1
                games.insert(self._db, "recent", "IGNORE", sequence=sequence, game=number)

    def _spoil_twins(self) -> None:
        """Mark as seen each unfinished game whose board the other store had too."""
        if self._next == self._first_new:
            return
        query = f"SELECT number {games.WITH_RESULTS} WHERE game IS NULL AND assists = ''"
        for (number,) in self._db.execute(f"{query} AND state != ?", (DELETED,)).fetchall():
            with suppress(InputError):  # a damaged game sets no record
                session, stored = games.read(self._db, number), games.Lookup(self._db)
                games.set_assists(self._db, seen.on_merge(session, number, self._first_new, stored))


def _rows(db: Connection, source: str, *values: object) -> list[Row]:
    cursor = db.execute(f"SELECT * FROM {source}", values)
    names = [name for name, *_ in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def _log(db: Connection, game: Row) -> set[tuple[Any, ...]]:
    query = "SELECT number, action, x, y, ms FROM moves WHERE game = ?"
    return set(db.execute(query, (game["number"],)))


def _ends(db: Connection) -> dict[int, tuple[float, int, float, float]]:
    """For each finished game, a key that sorts the results of any stores by when they ended.

    That time is not stored, but is no earlier than the start of any game that ended before.
    """
    # The casts are for a damaged row, which can hold a value of any type.
    query = (
        "SELECT game, coalesce(CAST(began AS REAL), 0), CAST(r.ms AS REAL) FROM results AS r"
        " LEFT JOIN games ON number = game ORDER BY sequence"
    )
    ends, latest, since = {}, 0.0, 0
    for number, began, ms in db.execute(query):
        latest, since = (began, 0) if began > latest else (latest, since + 1)
        ends[number] = latest, since, began, ms
    return ends


def _order_results(db: Connection, numbers: list[int]) -> None:
    rows = db.execute("SELECT game, sequence FROM results ORDER BY sequence").fetchall()
    if numbers != [number for number, _ in rows]:
        update = "UPDATE results SET sequence = ? WHERE game = ?"
        db.executemany(update, enumerate(numbers, rows[-1][1] + 1))
