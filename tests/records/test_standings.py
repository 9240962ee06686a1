import pytest

from minesweeper_tui.deal.options import LEVELS
from minesweeper_tui.records.standings import Ended, rank, standing


def results(outcomes, times):
    """Wins are assisted once the times run out."""
    times = iter(times)
    for game, letter in enumerate(outcomes):
        ms = next(times, None) if letter == "W" else 1
        yield Ended(game, letter == "W", ms or 1, assisted=ms is None, probed=False)


@pytest.mark.parametrize(
    ("times", "best", "median"), [([], None, None), ([9, 2, 4], 2, 4), ([9, 2, 5, 4], 2, 4.5)]
)
def test_a_standing(times, best, median):
    found = standing(LEVELS["expert"], "fair", [*results("WWWLLW", times)])
    assert found[2:] == (6, 4, 1, 3, best, median, times)


def test_a_tie_for_the_best_time_goes_to_the_game_that_ended_first():
    wins = [*results("WWWL", [900, 500, 500])]
    assert [rank(game, wins) for game in range(4)] == [(3, 3, 500), (1, 3, 500), (2, 3, 500), None]
