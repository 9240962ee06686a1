import ms_toollib
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_tui.engine import Game, deal
from minesweeper_tui.engine.board import measure
from minesweeper_tui.engine.game import Action, Move
from tests.support.boards import game, layouts

PLAYS = [action for action in Action if action not in (Action.UNDO, Action.REDO)]


def state(played):
    return played.position, played.outcome, played.mines_left


@given(layouts(max_mines=6), st.data())
def test_undo_walks_back_through_every_state_and_redo_forward(layout, data):
    played, cells = Game.on(layout), list(layout.grid.cells())
    states = [state(played)]
    for move in data.draw(
        st.lists(
            st.builds(Move, st.sampled_from(PLAYS), st.sampled_from(cells), st.just(0), st.none())
        )
    ):
        if played.apply(move):
            states.append(state(played))
    for action, expected in ((Action.UNDO, states[-2::-1]), (Action.REDO, states[1:])):
        for each in expected:
            played.apply(Move(action, cells[0]))
            assert state(played) == each
        assert not played.apply(Move(action, cells[0]))


def test_a_new_move_ends_the_redo():
    played = game("*_*__")
    played.flag(1, 1)
    played.apply(Move(Action.UNDO, 0))
    played.reveal(2, 1)
    assert not played.apply(Move(Action.REDO, 0))


def test_question_marks_cycle_and_protect_nothing():
    played = game("_*_*")
    mark, seen = Move(Action.MARK, played.grid.cell(1, 1)), ""
    for _ in range(5):
        played.apply(mark)
        seen += played.position.glyph(1, 1)
    played.reveal(1, 1)
    assert seen + played.position.glyph(1, 1) == "F?#F?1"


def test_3bv_and_openings_equal_ms_toollib():
    for seed in range(60):
        layout = deal(30, 16, 20 + 2 * seed, seed=seed)
        cells = Game.on(layout).board.cells
        rows = [[-1 if c & 1 else c >> 4 for c in row] for row in layout.grid.rows(cells)]
        measures = measure(Game.on(layout).board)
        assert measures == (ms_toollib.cal_bbbv(rows), 0, ms_toollib.cal_op(rows))


def test_an_opening_held_back_by_a_flag_is_not_solved():
    played = game("____*_*")
    played.flag(1, 1)
    played.reveal(3, 1)
    played.reveal(6, 1)
    assert measure(played.board) == (2, 1, 1)
