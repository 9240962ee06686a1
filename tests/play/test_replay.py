from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.game import Action, Game, Move
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session

GRID = Grid(5, 4)
CELLS = st.builds(GRID.cell, st.integers(1, 5), st.integers(1, 4))
LAYOUTS = st.builds(Layout.from_cells, st.just(GRID), st.sets(CELLS, min_size=3, max_size=3))
ACTIONS = st.sampled_from([*Action, Action.REVEAL, Action.UNDO, Action.UNDO, Action.REDO])
MOVES = st.builds(Move, ACTIONS, CELLS, layout=st.none() | st.none() | LAYOUTS)


def state(game):
    return vars(game) | {"board": vars(game.board), "_position": game.position.glyphs}


@settings(max_examples=200)
@given(LAYOUTS, st.lists(MOVES, min_size=10, max_size=40), st.lists(st.integers(0, 40), min_size=1))
def test_stepping_back_equals_replaying_from_the_start(layout, moves, stops):
    first = Move(Action.FLAG, GRID.cell(1, 1), layout=layout)
    replay = Replay(Session.restore(Options().on(layout), [first, *moves]))
    for stop in [40, *stops, 0]:
        replay.seek(stop)
        afresh = Game(GRID, 3, replay.game.win)
        for move in replay.log[:stop]:
            afresh.apply(move)
        assert state(replay.game) == state(afresh)


def test_a_step_back_plays_no_move_again(monkeypatch):
    layout = Layout.from_text("*___ ___* ____")
    flags = [Move(Action.FLAG, layout.grid.cell(2, 2), layout=layout)] * 100
    replay = Replay(Session.restore(Options().on(layout), flags))
    replay.seek(100)
    monkeypatch.delattr(Game, "apply")
    replay.seek(99)
    assert (replay.game.clicks, replay.game.mines_left) == (99, 1)
