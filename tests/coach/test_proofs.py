"""Every step of every proof, checked by brute force."""

from random import Random

import pytest
from hypothesis import given, settings

from minesweeper_tui.engine import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.search import explain, explain_many
from minesweeper_tui.solver.explain.steps import Chain, Supposition, Tally
from minesweeper_tui.solver.partial import certain_cells
from tests.coach.proofs import CHAINS, FLAGS, check_proof, check_smallest, real_positions
from tests.support import brute_force
from tests.support.play import lattice


def proved(position, mines, goals):
    steps = explain(position, mines, goals, goals[0])
    assert set(goals) & {*steps[-1].safe, *steps[-1].mines}
    check_proof(position, mines, steps, goals)
    return steps


def check_position(position, asked):
    """The hint, and the answers about so many of the certain cells."""
    analysis = analyze(position)
    certain = analysis.safe + analysis.mines
    cells = Random(0).sample(certain, min(asked, len(certain)))
    for goals in filter(None, [analysis.safe, *([cell] for cell in cells)]):
        steps = proved(position, analysis.mines, goals)
        check_smallest(position, analysis.mines, steps, goals)


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize(
    ("board", "games"), [((9, 9, 10), 4), ((6, 6, 12), 8), ((30, 1, 7), 4), ((30, 16, 99), 1)]
)
def test_proofs_in_real_games(board, games, flags):
    for game in range(games):
        for position in real_positions(board, 4 * game + FLAGS.index(flags), flags):
            check_position(position, asked=2)


@settings(max_examples=200)
@given(brute_force.small_positions)
def test_every_certain_cell_of_a_small_position_has_its_proof(position):
    check_position(position, asked=16)


@pytest.mark.parametrize(
    ("text", "mines"),
    [
        ("#3#3## 2###3# 2#423# 2#2_2# ##2_2# ##1_1#", 12),
        ("2####F ##4#3# 2#3121 ##1_1# #3223F ######", 12),
    ],
)
def test_counts_in_dense_endgames_are_told_directly(text, mines):
    position = Position.from_text(text, mines)
    analysis = analyze(position)
    proofs = [proved(position, analysis.mines, [c]) for c in analysis.safe + analysis.mines]
    counts = [step.argument for steps in proofs for step in steps if step.counter]
    assert any(isinstance(argument, Chain | Tally) for argument in counts)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("#2##2# #3#### ####4# #4###2 3#3#3# ##2###", (4, 1)),
        ("###23# ###3## #####3 2###3# ##21## #3##1#", (5, 5)),
    ],
)
def test_a_supposition_proves_what_no_chain_does(text, at):
    position = Position.from_text(text, 13)
    steps = proved(position, analyze(position).mines, [position.grid.cell(*at)])
    assert any(isinstance(step.argument, Supposition) for step in steps)


@pytest.mark.parametrize(("text", "mines", "at"), CHAINS)
def test_a_fact_is_passed_along_a_chain(text, mines, at):
    position = Position.from_text(text, mines)
    (step,) = proved(position, analyze(position).mines, [position.grid.cell(*at)])
    assert isinstance(step.argument, Chain)
    last = step.argument.last
    first, *others = last.taken
    false = last._replace(taken=(first._replace(least=0, most=len(first.cells)), *others))
    with pytest.raises(AssertionError, match="the link does not follow"):
        check_proof(position, [], [step._replace(argument=Chain(false))])


def test_a_frontier_too_wide_to_count_still_has_real_proofs():
    position, _ = lattice(30, 0)
    analysis = analyze(position)
    assert not analysis.exact
    for at in ((16, 25), (19, 18), (19, 26)):
        proved(position, analysis.mines, [position.grid.cell(*at)])


def test_a_proof_too_large_to_tell_names_no_clue_that_would_not_prove_it():
    position = Position.from_text(" ".join(["1" + "#" * 200, *["#" * 201] * 200]), 1)
    (step,) = explain(position, [], [far := position.grid.cell(3, 1)], far)
    assert (step.safe, step.argument.clues) == ((far,), ())
    assert explain_many(position, [], [far, far + 1], 12) == [step]


def test_with_no_total_no_step_uses_the_counter():
    for played in real_positions((9, 9, 16), 1, "some"):
        position = Position(played.grid, 0, played.glyphs)
        safe, mines, _ = certain_cells(position)
        for cell in safe:
            assert not any(step.counter for step in proved(position, mines, [cell]))


@pytest.mark.parametrize("flags", FLAGS)
def test_many_proofs_build_on_each_other_and_prove_nothing_twice(flags):
    for position in real_positions((12, 12, 28), 2, flags):
        analysis = analyze(position)
        if analysis.safe:
            steps = explain_many(position, analysis.mines, analysis.safe, 12)
            check_proof(position, analysis.mines, steps)


def test_the_check_refuses_a_step_without_the_one_before():
    position = Position.from_text("_1#1###", 2)
    analysis = analyze(position)
    _, last = proved(position, analysis.mines, analysis.safe)
    with pytest.raises(AssertionError):
        check_proof(position, analysis.mines, [last])
