"""A store's file as another program sees it."""

import sqlite3
from contextlib import closing


def sql(folder, statement):
    """Run a statement on the games.db in a folder, and return its rows."""
    with closing(sqlite3.connect(folder / "games.db", isolation_level=None)) as db:
        return db.execute(statement).fetchall()
