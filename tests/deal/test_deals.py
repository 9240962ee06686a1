from collections import Counter
from random import Random

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.deal.deals import fair_layout, first_deal, unwatched
from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine import Game, Layout, Position
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.sampling import sparing
from tests.support import brute_force
from tests.support.boards import mine_set
from tests.support.play import lattice, toollib_rows


def cleared_without_our_solver(layout, first):
    """Single clues, and when they run out, the cells to which ms-toollib gives no risk at all."""
    game = Game.on(layout.starting_at(first), "clear")
    mines = set()
    while not game.over:
        covered, clues = brute_force.clues_of(game.position)
        mines.update(*(cells for number, cells in clues.values() if number == len(cells)))
        safe = {c for n, cells in clues.values() if len(cells & mines) == n for c in cells - mines}
        if not safe:
            risks, _ = ms_toollib.cal_probability_onboard(toollib_rows(game.position), layout.mines)
            safe = {(x, y) for x, y in covered if risks[y - 1][x - 1] < 1e-12}
        if not safe:
            return False
        for cell in safe:
            game.reveal(*cell)
    return game.outcome == "won"


@pytest.mark.parametrize(
    ("level", "games"),
    [(LEVELS["beginner"], 20), (LEVELS["expert"], 6), (Level(Grid(30, 16), 170), 3)],
    ids=["beginner", "expert", "repaired"],
)
def test_no_guess_boards_are_cleared_by_an_independent_check(level, games):
    for seed in range(games):
        first = level.grid.cell(1 + seed % 9, 1 + seed % 4)
        layout, deal, _ = first_deal(Options(level, Deal.NO_GUESS, seed=seed), first)
        assert (deal, layout.mines) == (Deal.NO_GUESS, level.mines)
        assert Game.on(layout.starting_at(first)).position.number(first) == 0
        assert cleared_without_our_solver(layout, first)


def test_the_independent_check_can_fail():
    level = LEVELS["expert"]
    layouts = [
        first_deal(Options(level, Deal.OPENING, seed=seed), level.grid.centre).layout
        for seed in range(3)
    ]
    assert not all(cleared_without_our_solver(layout, level.grid.centre) for layout in layouts)


def test_repaired_boards_are_not_lopsided():
    level, quarters = Level(Grid(30, 16), 170), Counter()
    for seed in range(30):
        layout = first_deal(Options(level, Deal.NO_GUESS, seed=seed), level.grid.cell(4, 4)).layout
        quarters.update((x > 15, y > 8) for x, y in mine_set(layout))
    assert all(0.32 < mines / (30 * 120) < 0.39 for mines in quarters.values())


def test_fallbacks():
    dense, huge = Level(Grid(8, 8), 62), Level(Grid(300, 300), 100)
    assert first_deal(Options(dense, Deal.NO_GUESS, seed=1), dense.grid.centre).deal is Deal.FAIR
    assert first_deal(Options(huge, Deal.FAIR, seed=1), huge.grid.centre).deal is Deal.OPENING


def test_the_default_deal_depends_on_the_shape():
    assert Options(LEVELS["1d"]).deal_asked is Options(Level(Grid(1, 9), 2)).deal_asked is Deal.FAIR
    assert Options().deal_asked is Deal.NO_GUESS


@settings(max_examples=300)
@given(st.sampled_from([(4, 3, 3), (12, 1, 4), (3, 3, 5)]), st.integers(0, 999), st.randoms())
def test_fair_spares_forced_guesses_and_never_contradicts_a_number(board, seed, rng):
    grid = Grid(*board[:2])
    session = Session(Options(Level(grid, board[2]), Deal.FAIR, "clear", seed))
    game = session.game
    while not game.over:
        before, layout = game.position, game.layout
        risks = brute_force.risks(before)
        cell = rng.choice(sorted(risks))
        session.deal_and_play(Action.REVEAL, grid.cell(*cell), unwatched)
        assert mine_set(game.layout) in brute_force.fitting_layouts(before)
        if 0 in risks.values() or risks[cell] == 1:
            assert game.layout == layout
        else:
            assert game.outcome != "lost"


def test_fair_lays_the_mines_uniformly():
    position = Position.from_text("1### ##2# ####", 3)
    expected = [mines for mines in brute_force.fitting_layouts(position) if (4, 1) not in mines]
    old = Layout.from_text("_*_* ____ _*__")
    rng, guess = Random(1), [position.grid.cell(4, 1)]
    draws = (fair_layout(position, old, guess, rng) for _ in range(200 * len(expected)))
    seen = Counter(frozenset(mine_set(layout)) for layout in draws)
    assert set(seen) == set(expected)
    assert all(150 < count < 250 for count in seen.values())


def test_a_guess_is_spared_even_where_the_position_is_too_large_to_count():
    position, layout = lattice(40)
    analysis = analyze(position)
    assert not analysis.exact
    guess = min(layout.mine_cells(), key=analysis.risk)
    game = Game.on(sparing(position, layout, [guess], Random(1)))
    for cell in position.grid.cells():
        if position.number(cell) is not None:
            game.apply(Move(Action.REVEAL, cell))
    assert game.position == position
    assert not game.layout.mask[guess]


def test_neighbouring_seeds_share_no_board():
    options = [Options(seed=seed).numbered(n) for seed in (-1, 1, 2) for n in range(3)]
    layouts = {
        first_deal(Options(each.level, Deal.RANDOM, seed=each.seed), 0).layout for each in options
    }
    assert len(layouts) == 9
