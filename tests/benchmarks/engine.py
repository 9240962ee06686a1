"""The flood and the deal on the largest board: python -m tests.benchmarks.engine"""

import resource
import time

import ms_toollib

from minesweeper_tui.engine import Game, deal
from tests.benchmarks.report import header, median, ms, row


def timed(work):
    times = []
    for _ in range(5):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return ms(median(times))


def main():
    layout = deal(1000, 1000, 10, kind="opening", first=(1, 1), seed=1)
    header("1000x1000, median of 5", "Ours", "ms-toollib (Rust)")
    flood = timed(lambda: Game.on(layout).reveal(1, 1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    row("One reveal floods the board with 10 mines", f"{flood}, {peak} MB", "")
    for mines in (150_000, 500_000, 999_000):
        ours = timed(lambda mines=mines: deal(1000, 1000, mines, kind="safe", first=(1, 1)))
        theirs = timed(lambda mines=mines: ms_toollib.laymine(1000, 1000, mines, 0, 0))
        row(f"Laying {mines:,} mines", ours, theirs)


if __name__ == "__main__":
    main()
