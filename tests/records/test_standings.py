import pytest

from minesweeper_tui.deal.options import LEVELS
from minesweeper_tui.records.standings import rank, standing


@pytest.mark.parametrize(
    ("times", "best", "median"), [([], None, None), ([9, 2, 4], 2, 4), ([9, 2, 5, 4], 2, 4.5)]
)
def test_a_standing(times, best, median):
    found = standing(
        LEVELS["expert"],
        "fair",
        "WWWLLW",
        len(times),
        lambda skip, count: sorted(times)[skip : skip + count],
        lambda count: times[::-1][:count],
    )
    assert found[2:] == (6, 4, 1, 3, best, median, times)


def test_a_tie_for_the_best_time_goes_to_the_game_that_ended_first():
    wins = [(500, 2, 7), (500, 1, 8), (900, 0, 9)]
    assert [game for game in (7, 8, 9) if rank(game, wins).place == 1] == [8]
    assert sorted(rank(game, wins)[:2] for game in (7, 8, 9)) == [(1, 3), (2, 3), (3, 3)]
    assert rank(7, []) is None
