"""Graded deals beside the plain no-guess deal: python -m tests.benchmarks.grades"""

import time

from minesweeper_tui.deal.deals import graded_deal, unwatched
from minesweeper_tui.deal.options import LEVELS, Difficulty, Options
from tests.benchmarks.report import header, median, ms, row

BOARDS = 21
NAMES = ("beginner", "intermediate", "expert")


def measured(level, difficulty):
    times, missed = [], 0
    for seed in range(BOARDS):
        options = Options(level, seed=seed, difficulty=difficulty)
        began = time.process_time()
        grade = graded_deal(options, level.grid.centre, unwatched).grade
        times.append(time.process_time() - began)
        missed += difficulty not in (None, grade.difficulty)
    figures = f"{ms(median(times))} / {ms(max(times))}"
    return f"{figures}, {missed} not found" if missed else figures


def main():
    header(f"Median / worst of {BOARDS}", *(name.capitalize() for name in NAMES))
    for difficulty in (None, *Difficulty):
        row(difficulty or "any grade", *(measured(LEVELS[name], difficulty) for name in NAMES))


if __name__ == "__main__":
    main()
