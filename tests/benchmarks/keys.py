"""How many keys an expert board takes, with and without quick play."""

import os
from tempfile import TemporaryDirectory

from minesweeper_tui.engine.game import Outcome
from tests.benchmarks.report import header, median, row
from tests.support.player import Player
from tests.support.typist import Typist

SEEDS = range(1, 51)
WAYS = (
    ("Tab, until a number gives a move", False, {"tab": True}),
    ("Arrows, to the nearest such number", False, {}),
    ("The same, with counts", False, {"counts": True}),
    ("Quick play: Tab", True, {"tab": True}),
)


def keys(seed, quick, habits):
    player = Player(level="expert", seed=seed, settings={"quick": quick})
    pressed = Typist(player, **habits).clear()
    assert player.game.outcome is Outcome.WON
    player.store.close()
    return pressed


def main():
    header("Way to the next move", "Median keys", "Fewest", "Most")
    with TemporaryDirectory() as home:
        os.environ["MINESWEEPER_HOME"] = home
        for name, quick, habits in WAYS:
            counts = [keys(seed, quick, habits) for seed in SEEDS]
            row(name, f"{median(counts):,}", f"{min(counts):,}", f"{max(counts):,}")


if __name__ == "__main__":
    main()
