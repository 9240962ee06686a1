"""Adding games from outside: those of another store, and replays. See docs/records.md."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from operator import itemgetter
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats.contents import Reveals
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.records import rules
from minesweeper_tui.records.standings import Ends, ending_order
from minesweeper_tui.storage import files, games
from minesweeper_tui.storage.folders import check_outside_store
from minesweeper_tui.storage.games import DELETED, DROPPED, LEFT, OVER, PLAYING, rows
from minesweeper_tui.storage.schema import UnknownFormat

Row = dict[str, Any]

_SQLITE = b"SQLite format 3\0"
_NO_STORE = "it is not a backup or a games.db of this game"
_VERSION = "SELECT began, ms, state FROM games WHERE number = ?"
_SAME_BOARD = "games WHERE (seed, width, height, mines) = (?, ?, ?, ?)"
_LONE_RESULTS = "results WHERE game NOT IN (SELECT number FROM games)"
"""A result can outlive its game in a salvage, and still counts. It is known by its figures."""
_FIGURES = "width", "height", "mines", "deal", "won", "ms"
_figures = itemgetter(*_FIGURES)
_PLAYED_LAST = "name LIKE 'last%' OR name LIKE 'study%' OR name LIKE 'unfinished %'"
"""The preferences that play leaves behind. The others were chosen in the menu."""


class Added(NamedTuple):
    """What became of a replay."""

    player: str
    new: bool
    had_been_deleted: bool
    mine: bool


def add_replay(db: Connection, session: Session, name: str, *, claim: bool) -> Added:
    """Store a replay's game, unless it is here. `settle` then puts the records in order."""
    layout, stored = session.game.layout, games.Lookup(db)
    if layout is None or not session.game.over:
        raise InputError("its game was not played to the end")
    session.assists.discard(Assist.FILE)
    known, deleted = _same_game_in(db, session), None
    if number := known:
        if session.assists:
            _void(db, number, Assist.UNFAIR)
    else:
        # Games of one seed count as one board, and a deleted game is known by it.
        seed = int.from_bytes(sha256(layout.bits()).digest()[:12])
        session.options, session.player = session.options._replace(seed=seed), session.player or ""
        query = "SELECT number FROM games WHERE seed = ? AND width = ? AND state = ?"
        deleted = db.execute(query, (str(seed), layout.grid.width, DELETED)).fetchone()
        number = deleted[0] if deleted else games.next_number(db)
        _erase(db, number)
        games.set_assists(db, rules.spoiled_by_study(session, number, Assist.SEEN, stored))
        games.write(db, number, session, 0, left=False)
    (player,) = db.execute("SELECT player FROM games WHERE number = ?", (number,)).fetchone()
    if claim and player is not None:
        games.claim(db, [number], mine=True)
    mine = games.is_mine(db, number, player, name)
    return Added(session.player or "", not known, bool(deleted), mine)


def _same_game_in(db: Connection, session: Session, before: float = float("inf")) -> int | None:
    """The stored game that has the same mines and moves, among the numbers before some number."""
    layout = session.game.layout
    twins = games.Lookup(db).with_layout(layout) if layout else []
    own = Reveals(session) if twins else None
    for number in (twin.number for twin in twins if twin.number < before):
        with suppress(InputError):  # it is deleted or damaged
            other = _stored_reveals(db, number, db.execute(_VERSION, (number,)).fetchone())
            if own and (own.holds(other) or other.holds(own)):
                return number
    return None


@lru_cache(maxsize=1024)
def _stored_reveals(db: Connection, number: int, version: object) -> Reveals:
    """Cached, or each of many plays of one board would replay all the others."""
    return Reveals(games.read(db, number))


def _void(db: Connection, number: int, assist: str) -> None:
    """Have an imported game set no time."""
    update = "UPDATE games SET assists = ? WHERE number = ? AND player NOT NULL AND assists = ''"
    if db.execute(update, (assist, number)).rowcount:
        db.execute("UPDATE results SET assisted = 1 WHERE game = ?", (number,))


def _erase(db: Connection, number: int) -> None:
    """Make room for a game under a number."""
    db.execute("DELETE FROM games WHERE number = ?", (number,))
    for table in ("layouts", *games.PLAY_TABLES):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (number,))


def settle(db: Connection, ends: Ends | None = None) -> None:
    """Order the results by when they ended, and void each imported second play of a board.

    The dates decide both, so the records do not depend on the order of importing.
    """
    ends = ends or _ends(db)
    numbers = sorted(ends, key=ends.__getitem__)
    if numbers != [game for (game,) in db.execute("SELECT game FROM results ORDER BY sequence")]:
        # The keys begin at 1 again, since a salvage does not search among high ones.
        db.execute("UPDATE results SET sequence = -sequence")
        db.executemany("UPDATE results SET sequence = ? WHERE game = ?", enumerate(numbers, 1))
    second_plays = """
        SELECT g.number FROM games AS g CROSS JOIN layouts AS own ON own.game = g.number
        CROSS JOIN layouts AS twin
            ON substr(twin.mines, 1, 32) = substr(own.mines, 1, 32) AND twin.mines = own.mines
        CROSS JOIN games AS first ON first.number = twin.game
        WHERE g.player NOT NULL AND coalesce(first.player, g.player) = g.player
            AND first.width = g.width AND first.state != ?
            AND (first.began, g.ms) < (g.began, first.ms)
    """
    for (number,) in db.execute(second_plays, (DELETED,)).fetchall():
        _void(db, number, Assist.SEEN)


def _ends(db: Connection) -> Ends:
    # The casts are for a damaged row, which can hold a value of any type.
    query = (
        "SELECT game, coalesce(CAST(began AS REAL), 0), CAST(r.ms AS REAL), player NOT NULL"
        " FROM results AS r LEFT JOIN games ON number = game ORDER BY sequence"
    )
    return ending_order(db.execute(query), time.time())


@dataclass
class Merged:
    """The counts of a merge. All but `answers` and `settings` count games."""

    added: int = 0
    deleted: int = 0
    """Those of the added games that had been deleted here."""
    continued: int = 0
    """Played further in the other store."""
    in_play: int = 0
    """Played further in the other store, but left as they are, since a window has them."""
    answers: int = 0
    settings: int = 0


def merge(
    db: Connection,
    path: str,
    free: Callable[[int], bool] = lambda _: True,
    report: Report = lambda _: None,
    *,
    newer: bool = False,
) -> Merged:
    """Add all that the store at a path has and `db` lacks. A bad file raises InputError.

    The caller has a transaction and the store's lock. `free` says whether a game of `db` may be
    changed. The preferences of a `newer` store replace those here.
    """
    with _private_copy(path, db.execute("PRAGMA database_list").fetchone()[2]) as other:
        return _Merge(db, other, free).run(report, newer=newer)


def take_back(db: Connection, strays: list[str]) -> list[str]:
    """Merge the files in which earlier versions left games, and return what to tell the player.

    What fails for now, as on a full disk, is tried again at the next start.
    """
    added = 0
    for path in strays:
        waiting = "waiting" in os.path.basename(path)
        with suppress(InputError, *files.FAULTS):
            with db:
                db.execute("BEGIN IMMEDIATE")
                if waiting:
                    added += merge(db, path, newer=True).added
                else:
                    with suppress(_Unsound):
                        added += merge(db, path).added
                    games.insert(
                        db, "preferences", name=files.EXAMINED + os.path.basename(path), value=""
                    )
            if waiting:
                files.fold_log(db)  # so that a power cut cannot undo the merge
                os.remove(path)
    told = f"An older version had set some games aside. Games taken back: {added:,}."
    return [told] if added else []


class _Unsound(InputError):
    """A file is damaged or is no store, so it is no use to try it again."""


@contextmanager
def _private_copy(path: str, beside: str) -> Iterator[Connection]:
    """A checked copy of the store at a path, in the latest format. Any fault is an InputError.

    SQLite never opens the original, since even a reader would make files beside it.
    """
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(files.draft_beside(beside))
            _copy_store(os.path.realpath(path), copy)
            db = stack.enter_context(closing(files.connect(copy)))
            _check_and_upgrade(db)
        except InputError as error:
            raise type(error)(f"{path}: {error}") from None
        except (UnknownFormat, *files.FAULTS) as error:
            if files.is_damage(error):
                raise _Unsound(f"{path}: it is damaged") from None
            raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from None
        yield db


def _copy_store(path: str, copy: str) -> None:
    check_outside_store(path)
    check_outside_store(f"{path}-wal")
    before = os.stat(path)
    if not os.path.isfile(path):
        raise InputError("it is not a file")
    with open(path, "rb") as file:
        if (start := file.read(len(_SQLITE))) != _SQLITE:
            raise _Unsound(_NO_STORE if start else "it is empty")
    files.copy_with_log(path, copy)
    if os.stat(path).st_mtime_ns != before.st_mtime_ns:
        raise InputError("it changed while it was read, so try again")


def _check_and_upgrade(db: Connection) -> None:
    if not files.is_sound(db):
        raise _Unsound("it is damaged")
    if not (columns := files.columns(db)):
        raise _Unsound("it is empty; if it was copied, its games may be in games.db-wal")
    if ("games", "began") not in columns:
        raise _Unsound(_NO_STORE)
    if files.lacks_columns(files.upgraded(db)):
        raise _Unsound("it is damaged")


class _Merge:
    """One merge. A game of theirs is compared only with those that were here before it."""

    def __init__(self, db: Connection, other: Connection, free: Callable[[int], bool]) -> None:
        self._db, self._other, self._free = db, other, free
        self._counts = Merged()
        self._first_new = self._next = games.next_number(db)
        self._lone = {_figures(each): each["game"] for each in rows(db, _LONE_RESULTS)}
        self._numbers: dict[int, int] = {}
        """The number here of each game there whose result, answers and claim are wanted."""
        self._added: set[int] = set()

    def run(self, report: Report, *, newer: bool) -> Merged:
        db, ends = self._db, _ends(self._db)
        their_games = rows(self._other, "games ORDER BY number")
        for done, game in enumerate(their_games):
            report(done / len(their_games))
            self._take(game)
        same = f"results WHERE ({', '.join(_FIGURES)}) = (?, ?, ?, ?, ?, ?)"
        for result in rows(self._other, _LONE_RESULTS):
            if not rows(db, same, *_figures(result)):
                self._copy({"number": result["game"]}, self._new_number(0), "results")
        for theirs, end in _ends(self._other).items():
            if number := self._numbers.get(theirs):
                ends[number] = end if number in self._added else max(end, ends.get(number, end))
        settle(db, {n: ends[n] for (n,) in db.execute("SELECT game FROM results")})
        self._take_answers()
        self._take_preferences(newer=newer)
        self._take_recent()
        self._spoil_twins()
        return self._counts

    def _take(self, game: Row) -> None:
        """Add a game, or what is new of it. One played on differently keeps both its endings."""
        board = [game[name] for name in ("seed", "width", "height", "mines")]
        here = rows(self._db, f"{_SAME_BOARD} AND number < ?", *board, self._first_new)
        if game["state"] == DELETED:
            # It serves only to keep its board seen.
            if not any(_layouts(self._other, game) <= _layouts(self._db, own) for own in here):
                self._add(game)
            return
        copies = [own for own in here if own["began"] == game["began"] and own["state"] != DELETED]
        log = _log(self._other, game) if copies else set()
        logs = [(own, _log(self._db, own)) for own in copies]
        for own, own_log in sorted(logs, key=lambda pair: pair[1] != log):
            if log <= own_log or own_log < log:
                self._update(own, game, longer=own_log < log)
                return
        if copies or not self._is_here_by_another_way(game):
            deleted = next((own["number"] for own in here if _is_left_of(own, game)), 0)
            self._add(game, deleted)
            self._counts.deleted += bool(deleted) and game["state"] != DROPPED

    def _is_here_by_another_way(self, game: Row) -> bool:
        """Whether a finished game is here under another date.

        So that both stores end alike, an original replaces its export, and an earlier date a later.
        """
        query = (
            "SELECT 1 FROM layouts WHERE substr(mines, 1, 32) = substr(?1, 1, 32) AND mines = ?1"
            " AND game < ?2"
        )
        layouts, number = _layouts(self._other, game), None
        if any(self._db.execute(query, (*each, self._first_new)).fetchone() for each in layouts):
            with suppress(InputError):  # a damaged game is copied as it is
                session = games.read(self._other, game["number"])
                number = _same_game_in(self._db, session, self._first_new)
        if number is None or number in self._added:
            return False
        (own,) = rows(self._db, "games WHERE number = ?", number)
        if own["player"] is not None and (game["player"] is None or game["began"] < own["began"]):
            self._add(game, number)
            self._counts.added -= 1
        if game["player"] is not None:
            self._take_claim(game["number"], number)
            if Assist.UNFAIR in f"{own['assists']},{game['assists']}":
                _void(self._db, number, Assist.UNFAIR)
        return True

    def _add(self, game: Row, number: int = 0) -> None:
        """Copy a game whole, under a new number or in the place of another."""
        if number:
            _erase(self._db, number)
        elif self._lone and (own := rows(self._other, "results WHERE game = ?", game["number"])):
            number = self._lone.pop(_figures(own[0]), 0)
        number = number or self._new_number(game["number"])
        state = LEFT if game["state"] == PLAYING else game["state"]
        row: Row = game | {"number": number, "state": state}
        games.insert(self._db, "games", **row)
        self._copy(game, number, "moves", "layouts", "results", "reviews", "moments", "ideas")
        self._added.add(number)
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
        if game.get("player") is not None:
            self._take_claim(game["number"], number)
        for table in tables:
            cursor = self._other.execute(f"SELECT * FROM {table} WHERE game = ?", (game["number"],))
            names = [name for name, *_ in cursor.description]
            new = {"game": str(number), "sequence": "NULL"}
            kept = [i for i, name in enumerate(names) if name not in new]
            values = ", ".join(new.get(name, "?") for name in names)
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({values})"
            self._db.executemany(insert, ([row[i] for i in kept] for row in cursor))

    def _take_claim(self, theirs: int, number: int) -> None:
        for claim in rows(self._other, "preferences WHERE name = ?", f"{games.CLAIM}{theirs}"):
            name = f"{games.CLAIM}{number}"
            games.insert(self._db, "preferences", "IGNORE", name=name, value=claim["value"])

    def _take_answers(self) -> None:
        numbers = {str(theirs): ours for theirs, ours in self._numbers.items()}
        before = self._db.total_changes
        for answer in rows(self._other, "answers"):
            game, is_moment, move = str(answer["subject"]).partition("/")
            if is_moment:
                if game not in numbers:
                    continue
                answer["subject"] = f"{numbers[game]}/{move}"
            games.insert(self._db, "answers", "IGNORE", **answer)
        self._counts.answers = self._db.total_changes - before

    def _take_preferences(self, *, newer: bool) -> None:
        """Take what play left there and not here, and the menu's choices if none was made here."""
        chosen = f"preferences WHERE {games.NO_MARK} AND NOT ({_PLAYED_LAST})"
        choices = rows(self._other, chosen) if newer or not rows(self._db, chosen) else []
        for row in (*choices, *rows(self._other, f"preferences WHERE {_PLAYED_LAST}")):
            games.insert(self._db, "preferences", "REPLACE" if newer else "IGNORE", **row)
        self._counts.settings = len(choices)

    def _take_recent(self) -> None:
        """List the new games as played before all of this store's, so that none resumes."""
        (sequence,) = self._db.execute("SELECT coalesce(min(sequence), 0) FROM recent").fetchone()
        for (theirs,) in self._other.execute("SELECT game FROM recent ORDER BY sequence DESC"):
            if (number := self._numbers.get(theirs)) in self._added:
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
                games.set_assists(
                    self._db, rules.spoiled_by_merge(session, number, self._first_new, stored)
                )


def _is_left_of(own: Row, game: Row) -> bool:
    """Whether a row is what deleting left of this game, which is on the same board.

    It has the fraction of a second of the game's date, or from format 2 nothing of it.
    """
    same_date = isinstance(game["began"], float) and own["began"] in (0, game["began"] % 1)
    return own["state"] == DELETED and (same_date or game["player"] is not None)


def _log(db: Connection, game: Row) -> set[tuple[Any, ...]]:
    query = "SELECT number, action, x, y, ms FROM moves WHERE game = ?"
    return set(db.execute(query, (game["number"],)))


def _layouts(db: Connection, game: Row) -> set[tuple[bytes]]:
    return set(db.execute("SELECT mines FROM layouts WHERE game = ?", (game["number"],)))
