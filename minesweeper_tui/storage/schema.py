"""The format of the games database. See docs/architecture.md."""

import sqlite3

_STEPS = (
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
)
"""Step n takes a database from format n to n + 1. Released steps never change: add a new one."""

VERSION = len(_STEPS)


class NewerFormat(Exception):
    """The database was written by a later version of the game."""


def upgrade(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise NewerFormat(f"format {version}; this version reads up to {VERSION}")
    if version < 0 or (version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise sqlite3.DatabaseError("it is some other program's database")
    # With a write-ahead log, a save needs no wait for the disk and still survives kill -9.
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    for number in range(version, VERSION):
        db.executescript(f"BEGIN; {_STEPS[number]} PRAGMA user_version = {number + 1}; COMMIT;")
