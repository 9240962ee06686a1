"""The cost of saving, and of a full store: python -m tests.benchmarks.store"""

import sqlite3
import tempfile
import time
from contextlib import closing
from random import Random

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from tests.benchmarks.probe import first_frame
from tests.benchmarks.report import header, median, ms, percentile, row
from tests.support.commands import PROGRAM

GAMES = 100_000


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def spread(times):
    return f"{ms(median(times))} / {ms(percentile(times, 0.99))}"


def started(level, seed):
    session = Session(Options(level, Deal.OPENING, seed=seed))
    session.deal_and_play(Action.REVEAL, level.grid.centre, unwatched)
    return session


def saving(store, level, moves):
    """The times of the last thousand saves of a game."""
    session, times = started(level, 1), []
    mine = session.game.layout.mine_cells()[0]
    for _ in range(moves):
        session.play(Action.FLAG, mine)
        times.append(seconds(lambda: store.save(session)))
    return spread(times[-1000:])


def bare_inserts(folder):
    with closing(sqlite3.connect(f"{folder}/bare.db", isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = 2; CREATE TABLE t (a)")
        return spread(
            [seconds(lambda: db.execute("INSERT INTO t VALUES (1)")) for _ in range(1000)]
        )


def fill(store):
    rng, level = Random(1), LEVELS["beginner"]
    for seed in range(GAMES):
        session = started(level, seed)
        session.clock.seconds = 5 + 60 * rng.random()
        for mine in session.game.layout.mine_cells():
            session.play(Action.FLAG if seed % 4 else Action.REVEAL, mine)
        store.leave(session)
        if seed % 20 == 0:
            store.flush()


def main():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        header("Saving a move", "Median / p99")
        with closing(Store(full)) as store:
            row("One bare SQLite insert, for scale", bare_inserts(full))
            row("Expert", saving(store, LEVELS["expert"], 1000))
            row("Expert, after 20,000 moves", saving(store, LEVELS["expert"], 21_000))
            row("1000x1000", saving(store, Level(Grid(1000, 1000), 150_000), 1000))
            fill(store)
        header("Median", "Empty store", f"{GAMES:,} games")
        # Players have compiled modules, whatever this environment says.
        cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{empty}/cache"}
        starts = [
            [
                first_frame(
                    [*PROGRAM, "--level", "expert"], b"quit", MINESWEEPER_HOME=home, **cache
                )
                for home in (empty, full)
            ]
            for _ in range(101)
        ]
        row("First frame", *(ms(median(times)) for times in zip(*starts, strict=True)))


if __name__ == "__main__":
    main()
