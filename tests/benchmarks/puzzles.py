"""What a puzzle costs and holds, and how long its hints are: python -m tests.benchmarks.puzzles"""

import time

from minesweeper_tui.learn.puzzles import LEVELS, puzzle
from tests.benchmarks.report import header, median, ms, row
from tests.coach.following import hints_through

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
    print()
    header("Level", "Hints", "Median pages at 80x24", "Most pages", "Slowest hint")
    for level in LEVELS:
        hints = [hint for seed in SEEDS for hint in hints_through(puzzle(level, seed))]
        pages, slowest = [hint.panelfuls for hint in hints], max(hint.seconds for hint in hints)
        row(str(level), str(len(hints)), f"{median(pages):g}", str(max(pages)), ms(slowest))


if __name__ == "__main__":
    main()
