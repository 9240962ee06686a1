from collections import Counter

import pytest

from minesweeper_tui.engine import InputError, deal
from tests.support.boards import around, mine_set


@pytest.mark.parametrize("kind", ["random", "safe", "opening"])
@pytest.mark.parametrize("board", [(30, 16, 99), (8, 8, 62), (8, 8, 63), (2, 1, 1), (1, 9, 5)])
def test_the_mine_count_is_exact_and_the_first_cell_is_safe(kind, board):
    for seed in range(30):
        mines = mine_set(deal(*board, kind=kind, first=(1, 1), seed=seed))
        assert len(mines) == board[2]
        assert kind == "random" or (1, 1) not in mines


@pytest.mark.parametrize("mines", [10, 55])
def test_an_opening_is_blank_wherever_the_mines_leave_room(mines):
    for seed in range(30):
        laid = mine_set(deal(8, 8, mines, kind="opening", first=(4, 4), seed=seed))
        assert laid.isdisjoint([(4, 4), *around(4, 4, 8, 8)])


def test_the_densest_large_board_deals():
    assert deal(1000, 1000, 999_999, kind="opening", first=(5, 5)).mines == 999_999


@pytest.mark.parametrize(
    ("kind", "mines", "ways"), [("random", 2, 15), ("safe", 2, 10), ("safe", 4, 5)]
)
def test_every_layout_is_equally_likely(kind, mines, ways):
    draws = 300 * ways
    seen = Counter(deal(3, 2, mines, kind=kind, first=(2, 1), seed=seed) for seed in range(draws))
    assert len(seen) == ways
    assert all(235 < count < 365 for count in seen.values())


def test_a_seed_gives_the_same_board_in_every_python():
    assert str(deal(8, 3, 5, kind="safe", first=(1, 1), seed=7)).split() == [
        "_*_*___*",
        "____*__*",
        "________",
    ]


@pytest.mark.parametrize(
    ("board", "limit"),
    [
        ((0, 5, 1), "1 to 1000"),
        ((5, 1001, 1), "1 to 1000"),
        ((1, 1, 1), "2 cells"),
        ((3, 3, 9), "1 to 8"),
    ],
)
def test_limits_are_stated(board, limit):
    with pytest.raises(InputError, match=limit):
        deal(*board)
