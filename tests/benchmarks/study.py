"""How soon the study board's odds follow a key: python -m tests.benchmarks.study"""

import time
from random import Random
from tempfile import TemporaryDirectory

from minesweeper_tui import Game, analyze, generate
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Paste
from tests.benchmarks.report import header, median, ms, percentile, row
from tests.support.player import Player

GAMES = 30


def positions():
    """Each round of a game reveals every safe cell, and sets no flag."""
    for seed in range(GAMES):
        game = Game.on(generate(30, 16, 99, seed=seed))
        while not game.over:
            yield game.position
            for cell in analyze(game.position).safe:
                game.reveal(*cell)


def timed(player, key):
    began = time.process_time()
    text = player.press(key).text
    return time.process_time() - began, "Impossible" in text


def main(home):
    rng, keys, alone = Random(1), [], []
    player = Player(store=Store(home)).press("z")
    for position in positions():
        began = time.process_time()
        analyze(position)
        alone.append(time.process_time() - began)
        player.send(Paste(f"30x16x99\n{position}"))
        numbers = [at for at in position.grid.cells() if position.number(at)]
        for key in "#", rng.choice("1234"):
            player.model.screen.pane.cursor = rng.choice(numbers)
            keys.append(timed(player, key))
    header("Expert, CPU time", "Count", "Median", "99th percentile", "Longest")
    for name, seconds in (
        ("The solver alone", alone),
        ("Key to frame, with the odds", [each for each, impossible in keys if not impossible]),
        ("Key to frame, with a conflict", [each for each, impossible in keys if impossible]),
    ):
        figures = median(seconds), percentile(seconds, 0.99), max(seconds)
        row(name, len(seconds), *map(ms, figures))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
