"""The format of the games database. See docs/architecture.md."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite3 import Connection

STEPS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        began REAL NOT NULL,
        width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
        win TEXT NOT NULL, seed TEXT NOT NULL,
        start_x INTEGER, start_y INTEGER, day INTEGER,
        deal_asked TEXT,
        deal TEXT NOT NULL,
        cursor_x INTEGER NOT NULL, cursor_y INTEGER NOT NULL, ms INTEGER NOT NULL,
        assists TEXT NOT NULL, mines_shown INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    CREATE INDEX games_by_seed ON games (seed);
    CREATE TABLE moves (
        game INTEGER NOT NULL, number INTEGER NOT NULL,
        action TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, ms INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE layouts (
        game INTEGER NOT NULL, move INTEGER NOT NULL, mines BLOB NOT NULL,
        PRIMARY KEY (game, move)
    );
    CREATE TABLE results (
        sequence INTEGER PRIMARY KEY,
        game INTEGER NOT NULL UNIQUE,
        width INTEGER NOT NULL, height INTEGER NOT NULL, mines INTEGER NOT NULL,
        deal TEXT NOT NULL, won INTEGER NOT NULL, ms INTEGER NOT NULL, assisted INTEGER NOT NULL,
        daily_win INTEGER
    );
    CREATE INDEX results_in_order ON results
        (width, height, mines, deal, sequence, won, assisted, ms);
    CREATE INDEX results_by_time ON results (width, height, mines, deal, ms)
        WHERE won AND NOT assisted;
    CREATE INDEX results_by_day ON results (daily_win) WHERE daily_win IS NOT NULL;
    CREATE TABLE recent (sequence INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE);
    CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    """
    CREATE INDEX layouts_by_mines ON layouts (substr(mines, 1, 32));
    ALTER TABLE games ADD COLUMN difficulty TEXT;
    ALTER TABLE games ADD COLUMN grade TEXT;
    ALTER TABLE games ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN quick INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN rival TEXT;
    ALTER TABLE moves ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN flagged INTEGER;
    ALTER TABLE results ADD COLUMN clicks INTEGER;
    ALTER TABLE results ADD COLUMN bbbv INTEGER;
    ALTER TABLE results ADD COLUMN solved INTEGER;
    ALTER TABLE results ADD COLUMN openings INTEGER;
    UPDATE results SET flagged = EXISTS (
        SELECT 1 FROM moves
        WHERE moves.game = results.game AND action IN ('flag', 'flag-around', 'mark')
    ) WHERE won;
    CREATE INDEX results_flagless ON results (width, height, mines, deal) WHERE won AND NOT flagged;
    CREATE TABLE answers (
        at INTEGER PRIMARY KEY, subject TEXT NOT NULL, day INTEGER NOT NULL, mark TEXT NOT NULL
    );
    CREATE TABLE reviews (game INTEGER PRIMARY KEY, cause TEXT);
    CREATE TABLE moments (
        game INTEGER NOT NULL, move INTEGER NOT NULL, pattern TEXT, pause_ms INTEGER NOT NULL,
        PRIMARY KEY (game, move)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE games ADD COLUMN player TEXT;
    CREATE INDEX games_by_date ON games (began);
    CREATE TABLE ideas (
        game INTEGER NOT NULL, idea TEXT NOT NULL, moves INTEGER NOT NULL, ms INTEGER NOT NULL,
        PRIMARY KEY (game, idea)
    ) WITHOUT ROWID;
    """,
)
"""Step n takes a database from format n to n + 1. Released steps never change: add a new one."""

VERSION = len(STEPS)


class UnknownFormat(Exception):
    """The database was written by a later version of the game, or by another program."""


class InUse(Exception):
    """The database needs an upgrade, but is open elsewhere."""


def upgrade(db: "Connection", to: int | None = None) -> None:
    """Bring a database to a format, by default the latest."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise UnknownFormat(
            f"it is from a newer version of the game: format {version}, "
            f"where this version reads up to {VERSION}"
        )
    # The read comes first, since SQLite 3.22 gives some damaged files a format below 0.
    if version <= 0 and (db.execute("SELECT 1 FROM sqlite_master").fetchone() or version < 0):
        raise UnknownFormat("it is some other program's database")
    # With a write-ahead log, a save that survives a power cut waits for the disk only once.
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    for number, step in enumerate(STEPS[version:to], version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {step} PRAGMA user_version = {number}; COMMIT;")
