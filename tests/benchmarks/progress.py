"""Opening Progress and the History on a full store: python -m tests.benchmarks.progress"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from minesweeper_tui.storage.schema import STEPS
from minesweeper_tui.storage.store import Store
from tests.benchmarks.report import header, median, ms, row
from tests.support.commands import ROOT
from tests.tools.staging import career

GAMES, PLAYED, RUNS = 10_000, 50, 5
_KEYS = {"games": "number", "moves": "game", "layouts": "game", "results": "game"}

# A new process pays for the imports, as a player does. It ends without saving what it worked out.
_OPEN = """
import sys, time
from minesweeper_tui.storage.store import Store
from tests.support.player import Player

home, level, screen, sign = sys.argv[1:]
player = Player(level=level, store=Store(home)).press("m")
began = time.process_time()
assert sign in player.choose(screen).text
print(time.process_time() - began)
"""


def columns(db, table):
    return [name for _, name, *_ in db.execute(f"PRAGMA main.table_info({table})")]


def fill(home):
    """Beginner games, copied with all their moves, and then expert games."""
    with closing(Store(home)) as store:
        for session in career("beginner", PLAYED):
            store.leave(session)
    with closing(sqlite3.connect(f"{home}/games.db")) as db, db:
        db.execute("CREATE TEMP TABLE shifts (shift)")
        db.executemany("INSERT INTO shifts VALUES (?)", zip(range(PLAYED, GAMES - PLAYED, PLAYED)))
        for table, key in _KEYS.items():
            moved = {key, "sequence", "seed"}
            values = ", ".join(f"{c} + shift" if c in moved else c for c in columns(db, table))
            db.execute(f"INSERT INTO {table} SELECT {values} FROM shifts CROSS JOIN {table}")
    with closing(Store(home)) as store:
        for session in career("expert", PLAYED):
            store.leave(session)
        assert store.history.statistics(0).played == GAMES


def copy_as_format_1(source, home):
    with closing(sqlite3.connect(f"{home}/games.db")) as db, db:
        db.executescript(f"{STEPS[0]} PRAGMA user_version = 1;")
        db.execute("ATTACH ? AS new", (f"{source}/games.db",))
        for table in _KEYS:
            db.execute(
                f"INSERT INTO {table} SELECT {', '.join(columns(db, table))} FROM new.{table}"
            )


def opening(home, cache, *what):
    """The median time of first visits: each run starts from the same store."""
    # Players have compiled modules, whatever this environment says.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    times = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as copy:
            shutil.copy(f"{home}/games.db", copy)
            command = [sys.executable, "-c", _OPEN, copy, *what]
            times.append(float(subprocess.check_output(command, cwd=ROOT, env=env)))
    return ms(median(times))


def main():
    with tempfile.TemporaryDirectory() as folder:
        few, new, old, cache = (f"{folder}/{name}" for name in ("few", "new", "old", "cache"))
        with closing(Store(few)) as store:
            for session in [*career("beginner", PLAYED), *career("expert", PLAYED)]:
                store.leave(session)
        fill(new)
        Path(old).mkdir()
        copy_as_format_1(new, old)
        began = time.process_time()
        Store(old).close()
        upgrade = time.process_time() - began
        header("From key to frame", f"{2 * PLAYED} games", f"{GAMES:,}", f"{GAMES:,} of format 1")
        for name, *what in (
            ("Progress, beginner", "beginner", "Progress", "Best "),
            ("Progress, expert", "expert", "Progress", "Best "),
            ("History", "expert", "History", "3BV/s"),
        ):
            row(name, *(opening(home, cache, *what) for home in (few, new, old)))
        print(f"\nThe upgrade from format 1, once: {ms(upgrade)}")


if __name__ == "__main__":
    main()
