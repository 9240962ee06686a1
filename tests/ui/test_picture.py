"""The picture that is kept between steps of the cursor is never stale."""

from random import Random

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.ui.events import Click, Notice
from tests.support.player import Player

KEYS = ["left", "right", "up", "down"] * 4 + ["space", "f", "o", "i", "u", "n", "9", "tab"]


def drawn(player):
    frame = player.frame
    return frame.text, frame.styles


@pytest.mark.parametrize("level", ["beginner", Level.from_size("60x40/300")])
def test_a_kept_picture_equals_one_drawn_anew(level):
    rng, player, kept = Random(1), Player(level=level, seed=3), 0
    for step in range(250):
        player.wait(rng.random() / 2).press(rng.choice(KEYS))
        if step % 60 == 30:
            player.send(Notice("A notice."), Click("left", 20, 10))
        kept += player.model.picture is not None
        shown, player.model.picture = drawn(player), None
        assert shown == drawn(player)
    assert kept > 10
