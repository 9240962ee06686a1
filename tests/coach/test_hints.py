import pytest
from hypothesis import given, settings

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import LEVELS, Deal
from minesweeper_tui.engine import Game, Position
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.deductions import pairs
from minesweeper_tui.solver.explain.reasons import Deep, MineCount
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.wording.hints import hint_steps
from minesweeper_tui.wording.verdicts import judging
from tests.support import brute_force
from tests.support.boards import SMALL, game


def texts(text, mines, cursor=(1, 1)):
    position = Position.from_text(text, mines)
    return [
        remark.text for remark in hint_steps(position, hint(position, position.grid.cell(*cursor)))
    ]


def assert_proves(position, reasons):
    """Each claim follows from the cited clues and from mines that are flagged or shown before."""
    xy, (covered, clues) = position.grid.xy, brute_force.clues_of(position)
    known = {cell for cell in covered if position.glyph(*cell) == "F"}
    for reason in reasons:
        assert not isinstance(reason.rule, Deep)
        cited = [clues[xy(at)] for at, _, _ in reason.clues]
        if isinstance(reason.rule, MineCount):
            cited.append((position.mines, set(covered)))
        for mine in map(xy, reason.given):
            assert mine in known
            cited = brute_force.supposing(cited, mine, 1)
        assert brute_force.can_be_met(cited)
        for cells, opposite in ((reason.safe, 1), (reason.mines, 0)):
            for cell in map(xy, cells):
                assert not brute_force.can_be_met(brute_force.supposing(cited, cell, opposite))
        known.update(map(xy, reason.mines))


@settings(max_examples=500)
@given(brute_force.small_positions)
def test_reasons_prove_their_claims_whatever_the_flags(position):
    analysis = analyze(position)
    for target in analysis.safe:
        reasons = explain(position, analysis, [target], target)
        assert target in reasons[-1].safe
        assert_proves(position, reasons)
        assert {mine for reason in reasons for mine in reason.given} <= set(analysis.mines)


@pytest.mark.parametrize(("level", "games"), [("beginner", 30), ("intermediate", 6), ("expert", 4)])
def test_following_hints_alone_clears_no_guess_boards(level, games):
    first = LEVELS[level].grid.centre
    for seed in range(games):
        layout = first_deal(LEVELS[level], Deal.NO_GUESS, first, seed).layout
        played = Game.on(layout.starting_at(first), "clear")
        while not played.over:
            position = played.position
            analysis = analyze(position)
            assert_proves(position, explain(position, analysis, analysis.safe, first))
            last = hint_steps(position, hint(position, first))[-1]
            for mine in last.mines:
                played.apply(Move(Action.FLAG, mine))
            for cell in last.safe:
                played.apply(Move(Action.REVEAL, cell))
        assert played.outcome == "won"


def test_a_hint_goes_in_steps_and_explains_an_unflagged_mine_first():
    assert texts("_1#1####", 2) == [
        "There is a safe move.",
        "Look at the 1 at cell 2 and the 1 at cell 4.",
        "Cell 3 is a mine: the 1 at cell 2 touches no other covered cell.",
        "Cell 5 is safe: the 1 at cell 4 already has its mine, at cell 3.",
    ]


def test_a_wrong_flag_comes_first():
    steps = texts("_1F1F##_#", 2, cursor=(9, 1))
    assert steps[0] == "There is a safe move. 1 flag is provably wrong."
    assert steps[-1].startswith("Cell 5 is safe")
    assert steps[-1].endswith("Take the flag off cell 5.")


def test_among_equals_the_nearest_is_chosen():
    assert "Cell 1 is safe" in texts("#1F1_1F1###", 3, cursor=(4, 1))[-1]
    assert "Cell 9 is safe" in texts("#1F1_1F1###", 3, cursor=(6, 1))[-1]


@pytest.mark.parametrize(
    ("text", "mines", "words"),
    [
        ("____ 1111 #### ####", 3, "by the 1-1 pattern"),
        ("##### ##1## #####", 1, "by the mine counter: 1 mine is left, and the 1 at (3,2) needs 1"),
        ("#1##1###", 2, "the marked clues share no cell and need 1 + 1 = 2"),
        ("#1#1#", 2, "at most 0 more: 1 in all, too few"),
    ],
)
def test_reasons_by_name(text, mines, words):
    assert words in texts(text, mines)[-1]


@pytest.mark.parametrize("name", ["1-2", "1-2-1", "1-2-2-1"])
def test_patterns_along_a_wall_have_their_names(name):
    grid, needs = Grid(9, 2), map(int, name.split("-"))
    wall = [
        (grid.cell(x, 1), need, tuple(grid.cell(x + dx, 2) for dx in (-1, 0, 1)))
        for x, need in enumerate(needs, 3)
    ]
    first = next(pairs(wall, grid))
    assert (first.rule.pattern, first.safe, first.mines) == (
        name,
        (grid.cell(2, 2),),
        (grid.cell(5, 2),),
    )


def test_with_no_safe_move_it_gives_the_best_guess():
    assert texts("#1#", 1)[1] == "The best guess is cell 1, with a risk of 50.0%."


def test_a_flagged_best_guess_says_so():
    assert texts("F1F", 1)[1].endswith("Take its flag off first.")


def test_the_shorter_chain_beats_the_nearer():
    assert "Cell 9 is safe" in texts("#1#1_1F1###", 3, cursor=(1, 1))[-1]


def test_a_counter_hint_does_not_go_through_every_unflagged_mine():
    steps = texts("_1#1" * 8 + "_1##1###", 10)
    assert steps[2].startswith("The 9 marked cells are mines")
    assert "by the mine counter" in steps[3]


def verdict_after(board, *moves):
    played = game(board)
    for action, x, y in moves:
        getattr(played, action)(x, y)
    return judging(played)().text


def test_a_provable_mine_is_no_forced_guess():
    assert verdict_after("S_*_*_", ("reveal", 3, 1)) == (
        "You could have known: cell 3 was provably a mine: "
        "the 1 at cell 2 touches no other covered cell."
    )


def test_a_loss_on_the_first_reveal_is_not_called_a_forced_guess():
    assert verdict_after("*__", ("reveal", 1, 1)).startswith("An unlucky first reveal: cell 1 had")


def test_the_three_verdicts():
    assert verdict_after("*__", ("reveal", 2, 1), ("reveal", 1, 1)) == (
        "A forced guess: cell 1 had a risk of 50.0%, and no cell was better."
    )
    assert verdict_after("__*__*_", ("reveal", 1, 1), ("reveal", 4, 1), ("reveal", 6, 1)) == (
        "You missed a safe cell: cell 6 had a risk of 50.0%. "
        "Cell 3 is a mine: the 1 at cell 2 touches no other covered cell. "
        "Cell 5 is safe: the 1 at cell 4 already has its mine, at cell 3."
    )
    assert verdict_after(SMALL, ("reveal", 1, 1), ("flag", 4, 1), ("chord", 3, 1)) == (
        "The flag at (4,1) was wrong, so the chord on (3,1) opened a mine."
    )
