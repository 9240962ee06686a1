"""A seed gives the same board for good, even where the no-guess deal is made by repair."""

from zlib import crc32

import pytest

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level, Options


@pytest.mark.parametrize(
    ("size", "seed", "released"),
    [
        ("30x16/170", 1, 0x47243716),
        ("30x16/170", 2, 0xC27054C8),
        ("50x50/500", 1, 0x8179E724),
        ("12x12/60", 1, 0xEBAAAD0E),
        ("16x16/120", 3, 0x80387FC9),
    ],
)
def test_a_repaired_deal_gives_the_released_board_for_its_seed(size, seed, released):
    level = Level.from_size(size)
    layout, deal, _ = first_deal(Options(level, Deal.NO_GUESS, seed=seed), level.grid.cell(4, 4))
    mines = sorted(map(level.grid.xy, layout.mine_cells()))
    assert (deal, crc32(repr(mines).encode())) == (Deal.NO_GUESS, released)
