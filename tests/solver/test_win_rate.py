"""Whole games on fixed boards, to show that the ways of guessing win what they should."""

import pytest

from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.play import autoplay


# The solver wins 82 and 171 of these games. Always taking the lowest risk wins 72 and 153.
@pytest.mark.parametrize(("size", "games", "floor"), [("30x16/99", 200, 78), ("9x9/18", 300, 165)])
def test_autoplay_keeps_its_win_rate(size, games, floor):
    options = Options(Level.from_size(size), Deal.SAFE, seed=2)
    assert autoplay.tally(options, range(games)).won >= floor
