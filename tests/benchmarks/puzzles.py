"""How long a puzzle takes to make, and what it holds: python -m tests.benchmarks.puzzles"""

import time

from minesweeper_tui.learn.puzzles import LEVELS, puzzle
from tests.benchmarks.report import header, median, ms, row

SEEDS = range(12)


def timed(level, seed):
    began = time.process_time()
    made = puzzle(level, seed)
    return time.process_time() - began, made


def main():
    header("Level", "Median CPU time", "Longest", "Open cells", "Stops")
    for level in LEVELS:
        seconds, puzzles = zip(*(timed(level, seed) for seed in SEEDS), strict=True)
        opened = [sum(map(str.isdigit, str(made.position))) for made in puzzles]
        stops = [len(made.stops) for made in puzzles]
        spans = (f"{min(counts)} to {max(counts)}" for counts in (opened, stops))
        row(str(level), ms(median(seconds)), ms(max(seconds)), *spans)


if __name__ == "__main__":
    main()
