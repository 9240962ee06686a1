import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.engine import InputError, Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.guess.choice import best_move
from tests.support import brute_force
from tests.support.play import lattice, played_positions, stuck_positions, toollib_rows


def assert_matches_brute_force(position):
    analysis, expected, grid = analyze(position), brute_force.risks(position), position.grid
    assert analysis.exact
    assert {cell: analysis.risk(grid.cell(*cell)) for cell in expected} == {
        cell: float(risk) for cell, risk in expected.items()
    }
    assert list(map(grid.xy, analysis.safe)) == [c for c, risk in expected.items() if risk == 0]
    assert list(map(grid.xy, analysis.mines)) == [c for c, risk in expected.items() if risk == 1]
    best = best_move(analysis)
    if best is None:
        assert set(expected.values()) == {1}
    else:
        assert expected[grid.xy(best)] < (1e-9 if analysis.safe else 1)


@settings(max_examples=600)
@given(brute_force.small_positions)
def test_risks_equal_brute_force(position):
    assert_matches_brute_force(position)


@settings(max_examples=500)
@given(
    st.lists(st.text("####_1123", min_size=4, max_size=4), min_size=1, max_size=3),
    st.integers(1, 3),
)
def test_any_text_is_either_solved_or_impossible(rows, mines):
    position = Position.from_text(" ".join(rows), mines)
    if brute_force.fitting_layouts(position):
        assert_matches_brute_force(position)
    else:
        with pytest.raises(InputError, match="impossible position"):
            analyze(position)


def test_risks_equal_ms_toollib_on_expert():
    positions = stuck_positions(range(25))
    assert len(positions) > 50
    for position in positions:
        theirs, _ = ms_toollib.cal_probability_onboard(toollib_rows(position), 99)
        analysis = analyze(position)
        for cell in position.grid.cells():
            x, y = position.grid.xy(cell)
            if (risk := analysis.risk(cell)) is not None:
                assert risk == pytest.approx(theirs[y - 1][x - 1], abs=1e-9)


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("#3# ___", 1, r"the 3 at \(2,1\)"),
        ("_#1_##", 1, "the _ at cell 1|the 1 at cell 3"),
        ("#2####", 1, "the mine count is 1, but the numbers need at least 2"),
        ("#1#_#_#", 4, "the mine count is 4, but there is room for at most 1"),
    ],
)
def test_an_impossible_position_names_its_fault(text, mines, cause):
    with pytest.raises(InputError, match=cause):
        analyze(Position.from_text(text, mines))


def test_past_the_work_limit_it_keeps_its_proofs_and_claims_no_more():
    position, layout = lattice(60)
    analysis = analyze(position, steps=20_000)
    assert not analysis.exact
    assert analysis.safe
    assert not any(layout.mask[cell] for cell in analysis.safe)
    assert all(layout.mask[cell] for cell in analysis.mines)
    extremes = {cell for cell in position.grid.cells() if analysis.risk(cell) in (0, 1)}
    assert extremes == {*analysis.safe, *analysis.mines}


def test_estimates_are_near_the_exact_risks():
    errors = []
    for position, exact in played_positions(3):
        rough = analyze(position, steps=0)
        errors += [abs(rough.risk(cell) - risk) for cell, risk in exact.frontier.items()]
    assert 0 < sum(errors) / len(errors) < 0.1
