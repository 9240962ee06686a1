"""The stored games, as the rest of the program sees them.

Changes are queued, and `flush` writes them. Every read flushes first. The history, the statistics
and Learn are imported late, since the first frame needs none of them.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.records import rules
from minesweeper_tui.storage import games
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.folders import dropped_path, read_file

if TYPE_CHECKING:
    from sqlite3 import Connection

    from minesweeper_tui.learn.findings import Findings
    from minesweeper_tui.learn.schedule import Answer, Learning
    from minesweeper_tui.records.standings import Rank
    from minesweeper_tui.storage.history import History

_CACHES = ("recent", "ideas", "moments", "reviews", "figures")
"""The kinds of write whose loss is not worth a word."""


def _chapter_mark(session: Session) -> str:
    """Return the name of the preference that says which chapter a game finishes."""
    return f"unfinished game {session.options.level.size} {session.options.seed}"


class _OpenGame:
    """A game that this window plays, or has left and not yet saved."""

    def __init__(self, number: int | None = None) -> None:
        self.number = number
        self.left = False
        self.queued: tuple[object, ...] = (None,)
        """How it stood when it was last queued, to tell whether it has changed."""


class Store:
    """The stored games. What cannot be saved at once waits, in order, until it can."""

    def __init__(self, folder: str, *, patient: bool = False) -> None:
        self.database = Database(folder, patient=patient)
        self.name = ""
        """The player's name. Imported replays that bear it are theirs."""
        self._open: dict[Session, _OpenGame] = {}
        self._deleted: set[Session] = set()
        """Finished games that are still on the screen, and must not be saved again."""
        self._last_answer = 0

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    @property
    def waiting(self) -> bool:
        """Whether `flush` should be called again soon, even if nothing happens."""
        return bool(self.database.fault and not self.database.fault.lasting)

    # Saving.

    def follow(self, session: Session) -> None:
        """Have every flush save this game, until it is left."""
        if session not in self._deleted:
            self._open.setdefault(session, _OpenGame()).left = False

    def leave(self, session: Session) -> None:
        """Queue a game that the player has left for another. Other windows may then have it."""
        self.follow(session)
        if game := self._open.get(session):
            game.left, game.queued = True, (None,)
            self._queue_changes()

    def save(self, session: Session) -> None:
        """Follow a game, and flush. Cheap enough for each frame."""
        self.follow(session)
        self.flush()

    def flush(self) -> None:
        """Write all that waits, as far as that can be done now."""
        database = self.database
        database.reconnect()
        self._queue_changes()
        if database.flush():
            for session, game in [*self._open.items()]:
                if game.left:
                    del self._open[session]
                    if game.number:
                        database.locks.release(game.number)

    def close(self) -> None:
        """Save and close. This once a lock is waited for, and a notice says what stays unsaved.

        The clock's last second is written too, but is worth neither a wait nor an alarm.
        """
        database = self.database
        self._queue_changes()
        kinds = [kind for kind, _ in database.queue if kind not in _CACHES]
        database.patient, count = bool(kinds), kinds.count("games")
        for session, game in self._open.items():
            if game.number:
                database.later(("games", session), partial(self._write_game, session))
        if database.queue and not database.flush() and kinds:
            play = f"the latest play in {count} {'game' if count == 1 else 'games'}"
            lost = [play] * bool(count) + ["your latest choices and answers"] * (len(kinds) > count)
            where = f"{database.path} ({database.cause})"
            database.notices.append(f"Not saved in {where}: {', and '.join(lost)}.")
        database.close()

    def _queue_changes(self) -> None:
        """Queue each open game that has changed, by a move or a new second, or is in a new file."""
        database = self.database
        for session, game in self._open.items():
            clock, moves = session.clock, len(session.game.log)
            moment = int(clock.seconds) if clock.running else (session.cursor, session.ms)
            help_taken = len(session.assists), len(session.helped), session.mines_shown
            stands = moves, help_taken, moment, database.connection
            if moves and stands != game.queued:
                session.began = session.began or time.time()
                database.later(("games", session), partial(self._write_game, session))
                if moves != game.queued[0]:
                    database.queue.pop(("recent", session), None)  # so that it comes last
                    database.later(("recent", session), partial(self._make_latest, game))
                game.queued = stands

    def _write_game(self, session: Session, db: "Connection") -> None:
        """Write what is new: a few short rows, however large the board and long the game."""
        game, locks = self._open[session], self.database.locks
        number = game.number
        saved = games.saved_moves(db, number, session) if number and locks.take(number) else None
        if number is None or saved is None:
            if number:
                locks.release(number)
            number, saved = games.next_number(db), 0
            while not locks.take(number):
                number += 1
        game.number = number
        games.set_assists(db, rules.spoiled_by_save(session, number, saved, games.Lookup(db)))
        games.write(db, number, session, saved, left=game.left)

    def _make_latest(self, game: _OpenGame, db: "Connection") -> None:
        if db.execute(games.LATEST).fetchone() != (game.number,):
            games.insert(db, "recent", game=game.number)

    def _insert(self, table: str, key: object, **row: Any) -> None:
        self.database.later((table, key), partial(games.insert, table=table, **row))

    def _queued(self, table: str) -> list[Any]:
        """The rows that `_insert` has queued for a table, each as a list of its values."""
        writes = [write for (kind, _), write in self.database.queue.items() if kind == table]
        return [[*each.keywords.values()][1:] for each in writes if type(each) is partial]

    def _rows_if_any(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        """Rows that play can go on without."""
        self.flush()
        with suppress(InputError):
            return self.database.rows(query, *values)
        return []

    # Games.

    def load(self, number: int) -> Session:
        """A copy of a stored game."""
        self.flush()
        return self.database.read(partial(games.read, number=number, name=self.name))

    def reopen(self, number: int) -> Session:
        """A game to play on, unless another window has it."""
        self.flush()
        for session, game in self._open.items():
            if game.number == number:
                return session
        if not self.database.locks.take(number):
            raise InputError(f"game {number} is open in another window")
        session = self.load(number)
        session.finishes = self.preferences().get(_chapter_mark(session), "")
        self._open[session] = _OpenGame(number)
        return session

    def study(self, number: int, assist: Assist) -> Session:
        """A copy of a game, to look into. If it is unfinished, that counts as this assist."""

        def spoil(db: "Connection") -> None:
            games.set_assists(db, rules.spoiled_by_study(session, number, assist, games.Lookup(db)))

        session = self.load(number)
        if session.result is None:
            self.database.later(("studied", number), spoil)
            self.flush()
        return session

    def resume(self) -> Session | None:
        """The game played last, if it is unfinished. Games in other windows do not count."""
        query = "SELECT game, state FROM recent JOIN games ON number = game ORDER BY sequence DESC"
        for number, state in self._rows_if_any(f"{query} LIMIT 50"):  # more than there are windows
            if self.database.locks.take(number):
                self.database.locks.release(number)
                return self._try_to_reopen(number) if state == games.PLAYING else None
        return None

    def daily(self, options: Options) -> Session:
        """The unfinished game on this daily board, else a new one."""
        for session in self._open:
            if session.options == options and session.in_progress:
                return session
        query = "SELECT number, state FROM games WHERE seed = ? AND day = ? ORDER BY 1 DESC"
        found = self._rows_if_any(query, str(options.seed), options.day)
        for number, state in found:
            if state not in (games.OVER, games.DELETED):
                return self._try_to_reopen(number) or Session(options)
        if found:
            self.database.notices.append("You have played this daily board, so it sets no time.")
        return Session(options)

    def _try_to_reopen(self, number: int) -> Session | None:
        try:
            return self.reopen(number)
        except InputError as error:
            self.database.notices.append(f"This is a new game, since {error}.")
            return None

    def last_number(self) -> int:
        """The number of the game played last, or else of the newest that was imported."""
        newest = f"SELECT number FROM games WHERE {games.LISTED} ORDER BY began DESC LIMIT 1"
        self.flush()
        for (number,) in self.database.rows(games.LATEST) or self.database.rows(newest):
            return int(number)
        raise InputError("there is no game in the history yet")

    # The history and the records.

    @property
    def history(self) -> "History":
        from minesweeper_tui.storage.history import History

        self.flush()
        return History(self.database, self.name)

    def rank(self, session: Session) -> "Rank | None":
        """Save a game, and say where its time stands, if it has one that counts."""
        self.save(session)
        game = self._open.get(session)
        if game and game.number and ("games", session) not in self.database.queue:
            with suppress(InputError):
                return self.history.rank(game.number, session.options.level)
        return None

    def delete(self, number: int | None) -> int:
        """Delete a game, or with None all, and count them. A game that is being played stays."""
        from minesweeper_tui.storage.history import delete

        self.flush()
        locks = self.database.locks
        own = {game.number: session for session, game in self._open.items() if game.number}
        every = "SELECT number FROM games WHERE state != ? UNION SELECT game FROM results"
        asked = self.database.rows(every, games.DELETED) if number is None else [(number,)]
        free = [n for (n,) in asked if (own[n].game.over if n in own else locks.take(n))]
        if number is not None and not free:
            raise InputError(f"game {number} is being played, so leave it first")
        try:
            gone = self.database.write(partial(delete, numbers=free))
            for each in own.keys() & free:
                session = own.pop(each)
                self._deleted.add(session)
                del self._open[session]
                for kind in ("games", "recent"):
                    self.database.queue.pop((kind, session), None)
        finally:
            # The locks kept other windows from taking up a game as it went.
            for each in free:
                if each not in own:
                    locks.release(each)
        return gone

    # Learn.

    def learning(self) -> "Learning":
        """Where you stand. With no store at all, the course goes on from what is unsaved."""
        from minesweeper_tui.learn.schedule import Learning
        from minesweeper_tui.storage.learning import answers, learning, wins

        self.flush()
        unsaved = self._queued("answers")
        if not self.database.connection:
            return Learning(answers(unsaved))
        found = self.database.read(partial(learning, name=self.name, unsaved=unsaved))
        # A tick is stored, so that it outlives the game that earned it.
        for tick in found.tick_chapters(partial(wins, self.database)):
            self.keep_answer(tick)
        return found

    def chapter_game(self, options: Options, chapter: str) -> Session:
        """The latest game with these options that a win would still count for, else a new one."""
        query = (
            f"SELECT number {games.WITH_RESULTS} WHERE game IS NULL AND state != ?"
            " AND (g.width, g.height, g.mines, g.deal) = (?, ?, ?, ?) AND difficulty IS ?"
            " AND day IS NULL AND player IS NULL ORDER BY number DESC LIMIT 1"
        )
        grid, mines = options.level
        kind = grid.width, grid.height, mines, options.deal_asked, options.difficulty
        found = self._rows_if_any(query, games.DELETED, *kind)
        session = (self._try_to_reopen(found[0][0]) if found else None) or Session(options)
        session.finishes = chapter
        self.remember(_chapter_mark(session), chapter)
        return session

    def keep_answer(self, answer: "Answer") -> None:
        # A coarse clock can give two answers the same time.
        at = self._last_answer = max(time.time_ns(), self._last_answer + 1)
        self._insert("answers", at, at=at, **answer._asdict())

    def latest(self, limit: int) -> list[int]:
        """The numbers of your latest games that have ended, but not at once, the newest first."""
        self.flush()
        if not self.database.connection:
            return []
        counted = self.database.read(partial(games.counted, name=self.name))
        query = f"SELECT game {games.WITH_RESULTS} WHERE won NOT NULL AND {counted}"
        query += f" AND NOT {games.EARLY_LOSS} ORDER BY began DESC LIMIT ?"
        return [number for (number,) in self.database.rows(query, limit)]

    def findings(self, numbers: list[int]) -> "dict[int, Findings]":
        from minesweeper_tui.storage.learning import findings

        self.flush()
        return self.database.read(partial(findings, numbers=numbers)) if numbers else {}

    def unreviewed(self, limit: int, among: list[int] | None = None) -> list[tuple[int, Session]]:
        """Numbered games whose findings are not yet kept, by default among your latest."""
        from minesweeper_tui.learn.findings import LATEST_GAMES

        if among is None:
            unsaved = {game for game, _ in self._queued("reviews")}
            among = [number for number in self.latest(LATEST_GAMES) if number not in unsaved]
        read = self.findings(among)
        found: list[tuple[int, Session]] = []
        for number in among:
            if len(found) < limit and number not in read:
                with suppress(InputError):  # a damaged game has nothing to teach
                    found.append((number, self.load(number)))
        return found

    def keep_findings(self, found: "Sequence[Findings]") -> None:
        from minesweeper_tui.storage.learning import PART

        for game, cause, moments, times in found:
            self._insert("reviews", game, game=game, cause=cause)
            for _, move, pattern, ms, _ in moments:
                row = {"game": game, "move": move, "pattern": pattern, "pause_ms": ms}
                self._insert("moments", (game, move), **row)
            for idea, (moves, ms) in times.items():
                self._insert("ideas", (game, idea), game=game, idea=PART + idea, moves=moves, ms=ms)

    # Preferences, and files of the player's own.

    def preferences(self) -> dict[str, str]:
        rows = self._rows_if_any(f"SELECT name, value FROM preferences WHERE {games.NO_MARK}")
        return {str(name): str(value) for name, value in rows + self._queued("preferences")}

    def remember(self, name: str, value: str) -> None:
        self._insert("preferences", name, name=name, value=value)
        if name == "name":
            self.name = value

    def dropped_file(self, pasted: str) -> bytes | None:
        """Read the file whose path was pasted. Give None if the text is no path."""
        path = dropped_path(pasted)
        return None if path is None else read_file(path)

    def save_text(self, path: str, text: str) -> str:
        """Write a new file of the player's own, and give its full path."""
        from minesweeper_tui.storage.backup import write_new_text

        return write_new_text(path, text)
