"""No-guess deals that are too dense for repair."""

from random import Random
from zlib import crc32

import pytest

from minesweeper_tui.deal.deals import first_deal, graded_deal, unwatched
from minesweeper_tui.deal.no_guess import is_beyond_repair
from minesweeper_tui.deal.options import Deal, Difficulty, Level, Options
from minesweeper_tui.deal.repair import bunched
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver.playout import logic_clears
from tests.deal.test_deals import cleared_without_our_solver


@pytest.mark.parametrize("size", ["16x16/170", "16x16/200", "30x30/500", "50x50/2000", "200x5/600"])
def test_very_dense_boards_open_and_need_no_guess(size):
    level = Level.from_size(size)
    grid = level.grid
    for seed, first in enumerate([grid.centre, grid.cell(1, 1), grid.cell(grid.width, 5)]):
        dealt = first_deal(Options(level, Deal.NO_GUESS, seed=seed), first)
        assert (dealt.deal, dealt.layout.mines) == (Deal.NO_GUESS, level.mines)
        assert not any(dealt.layout.mask[cell] for cell in [first, *grid.neighbours(first)])
        assert logic_clears(dealt.layout, first)


def test_a_bunched_board_is_cleared_by_an_independent_check():
    level = Level.from_size("16x16/170")
    first = level.grid.centre
    assert cleared_without_our_solver(bunched(level, first, Random(1), unwatched), first)


def test_bunching_keeps_its_promises_at_any_shape_and_density():
    rng, found = Random(1), 0
    for _ in range(400):
        grid = Grid(rng.randint(2, 12), rng.randint(2, 12))
        level, first = Level(grid, rng.randrange(1, grid.area)), rng.choice(list(grid.cells()))
        if layout := bunched(level, first, rng, unwatched):
            found += 1
            opening = [first, *grid.neighbours(first)]
            assert layout.mines == level.mines
            assert logic_clears(layout, first)
            if len(opening) <= grid.area - level.mines:
                assert not any(layout.mask[cell] for cell in opening)
    assert found > 300


def test_bunching_takes_over_when_repair_fails_and_progress_only_rises():
    level, reports = Level.from_size("12x12/100"), []
    dealt = first_deal(Options(level, Deal.NO_GUESS, seed=1), level.grid.centre, reports.append)
    assert dealt.deal is Deal.NO_GUESS
    assert logic_clears(dealt.layout, level.grid.centre)
    assert reports == sorted(reports)
    assert reports[len(reports) // 2] < 0.6
    assert 0.9 <= reports[-2] <= 0.99
    assert reports[-1] == 1


@pytest.mark.parametrize(
    "size", ["16x16/140", "12x12/90", "30x30/430", "100x100/4000", "16x16/240", "256x1/170"]
)
def test_repair_still_runs_where_it_has_given_boards(size):
    assert not is_beyond_repair(Level.from_size(size))


@pytest.mark.parametrize(
    ("size", "fallback"),
    [("8x8/62", Deal.FAIR), ("20x1/18", Deal.FAIR), ("1000x1000/600000", Deal.OPENING)],
)
def test_a_hopeless_search_falls_back(size, fallback):
    level = Level.from_size(size)
    assert first_deal(Options(level, Deal.NO_GUESS, seed=1), level.grid.centre).deal is fallback


@pytest.mark.parametrize("wanted", [Difficulty.EASY, Difficulty.MEDIUM])
def test_a_very_dense_board_can_have_a_chosen_difficulty(wanted):
    level = Level.from_size("16x16/170")
    dealt = graded_deal(Options(level, seed=1, difficulty=wanted), level.grid.centre, unwatched)
    assert dealt.grade.difficulty is wanted


@pytest.mark.parametrize(("size", "pinned"), [("16x16/170", 0x53BD0841), ("30x30/500", 0x0037D725)])
def test_a_seed_keeps_its_bunched_board(size, pinned):
    level = Level.from_size(size)
    layout = first_deal(Options(level, Deal.NO_GUESS, seed=1), level.grid.cell(4, 4)).layout
    assert crc32(str(layout).encode()) == pinned
