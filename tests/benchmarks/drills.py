"""How long a drill takes to find and to draw: python -m tests.benchmarks.drills"""

import time
from random import Random

from minesweeper_tui.learn.course import COURSE
from minesweeper_tui.learn.runs import training
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.ui.screens.exercise import DrillScreen, tutor_for
from tests.benchmarks.report import header, median, ms, percentile, row
from tests.support.player import Player

DRILLS = 40


def times(pattern, right):
    """The search for each drill, and the way from there to its frame."""
    learning = Learning([Answer(pattern, 0, Mark.RIGHT)] * right, [])
    player = Player()
    tutor = tutor_for(player.model, training(pattern, learning, Random(1)), learning)
    for _ in range(DRILLS):
        began = time.process_time()
        tutor.look_ahead()
        found = time.process_time()
        tutor.advance(0)
        player.model.open(DrillScreen(tutor))
        assert "Your move" in player.wait(0).text
        yield found - began, time.process_time() - found


def main():
    header("CPU time", "Median", "99th percentile", "Longest", "Within 0.1 s")
    pairs = [pair for pattern in COURSE for right in (0, 3) for pair in times(pattern, right)]
    for name, seconds in (
        ("The next drill, found while the player reads", [drawn for _, drawn in pairs]),
        ("The first drill, or one after a skip", list(map(sum, pairs))),
    ):
        share = sum(each <= 0.1 for each in seconds) / len(seconds)
        figures = median(seconds), percentile(seconds, 0.99), max(seconds)
        row(name, *map(ms, figures), f"{share:.1%}")


if __name__ == "__main__":
    main()
