"""Which move a hint chooses, and what is said of one cell."""

import pytest
from hypothesis import given, settings

from minesweeper_tui.coach.cells import Doubt, Number, Proved, why
from minesweeper_tui.coach.hints import OnlyMines, hint
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import LEVELS, Deal, Options
from minesweeper_tui.engine import Game, Position
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.learn.puzzles import puzzle
from tests.coach.following import hints_through
from tests.coach.proofs import easiest_move
from tests.support import brute_force


def hinted(text, mines, x=1):
    """The columns of the safe cells that the hint proves, on a board of one row."""
    position = Position.from_text(text, mines)
    found = hint(position, position.grid.cell(x, 1))
    return [position.grid.xy(cell)[0] for cell in found.steps[-1].safe]


@pytest.mark.parametrize(("level", "games"), [("beginner", 10), ("expert", 1)])
def test_following_hints_alone_clears_no_guess_boards(level, games):
    first = LEVELS[level].grid.centre
    for seed in range(games):
        layout = first_deal(Options(LEVELS[level], Deal.NO_GUESS, seed=seed), first).layout
        played = Game.on(layout.starting_at(first), "clear")
        while not played.over:
            for step in hint(played.position, first).steps:
                for mine in step.mines:
                    played.apply(Move(Action.FLAG, mine))
                for cell in step.safe:
                    played.apply(Move(Action.REVEAL, cell))
        assert played.outcome == "won"


@pytest.mark.parametrize("level", [2, 3, 5, 6, 7])
def test_a_puzzle_hint_is_one_step_of_the_easiest_idea_in_eight_pages(level):
    for seed in range(3):
        for found in hints_through(puzzle(level, seed)):
            (step,) = {page.step for page in found.pages if page.step}
            overlaps = step.pattern in ("1-2", "1-2+", "1-2-1", "1-2-2-1")
            assert (len(step.places), overlaps) == easiest_move(found.position)
            assert found.panelfuls <= 8


def test_a_wrong_flag_comes_first():
    assert hinted("_1F1F##_#", 2, x=9) == [5]


def test_among_equals_the_nearest_is_chosen():
    assert hinted("#1F1_1F1###", 3, x=4) == [1]
    assert hinted("#1F1_1F1###", 3, x=6) == [9]


def test_the_shorter_chain_beats_the_nearer():
    assert hinted("#1#1_1F1###", 3, x=1) == [9]


def test_when_only_mines_are_left_the_hint_names_them():
    position = Position.from_text("#2#", 2)
    assert hint(position, 0) == OnlyMines((position.grid.cell(1, 1), position.grid.cell(3, 1)))


def test_a_number_takes_the_flags_at_their_word():
    position = Position.from_text("F1#", 1)
    flag, number, covered = position.grid.cells()
    assert why(position, number) == Number(number, [flag], [covered])


@settings(max_examples=100)
@given(brute_force.small_positions)
def test_a_cell_is_proved_or_has_two_layouts_that_fit(position):
    grid, layouts = position.grid, brute_force.fitting_layouts(position)
    risks, (_, clues) = brute_force.risks(position), brute_force.clues_of(position)
    flags = {cell for cell, risk in risks.items() if risk == 1 and position.glyph(*cell) == "F"}
    for cell, risk in risks.items():
        found = why(position, grid.cell(*cell))
        if risk in (0, 1):
            assert isinstance(found, Proved)
            assert found.cell in (found.steps[-1].mines if risk else found.steps[-1].safe)
            assert found.mine == risk
            continue
        assert isinstance(found, Doubt)
        assert found.risk == pytest.approx(risk)
        for example, mine in ((found.as_mine, True), (found.as_safe, False)):
            shown = set(map(grid.xy, example.mines)) | flags
            assert len(shown) + example.elsewhere == position.mines
            assert any(shown <= layout and (cell in layout) == mine for layout in layouts)
            assert (cell in shown) == mine
            assert all(len(shown & near) == n for n, near in clues.values() if cell in near)
