import pytest
from hypothesis import given

from minesweeper_tui.engine import InputError, Position
from minesweeper_tui.solver.partial import certain_cells
from tests.support import brute_force


@given(brute_force.small_positions)
def test_a_cell_is_certain_just_if_the_opposite_breaks_some_number(position):
    covered, clues = brute_force.clues_of(position)
    for cells, opposite in zip(certain_cells(position)[:2], (1, 0), strict=True):
        assert set(map(position.grid.xy, cells)) == {
            cell
            for cell in covered
            if not brute_force.can_be_met(brute_force.supposing([*clues.values()], cell, opposite))
        }


def test_numbers_that_conflict_are_refused():
    with pytest.raises(InputError, match="impossible position"):
        certain_cells(Position.from_text("#2_", 1))
