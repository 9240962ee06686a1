import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action, WinRule
from minesweeper_tui.formats.catalogue import FORMATS, read, write
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.session import Session
from tests.support.boards import layouts
from tests.support.brute_force import positions

EXAMPLE = Layout.from_text("*___ ___* _S__")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("text", b"*___\n___*\n_S__\n"),
        ("position", b"4x3x2\n####\n111#\n__1#\n"),
        ("tatham", b"4x3:1,2,mf7b\n"),
        ("mbf", b"\4\3\0\2\0\0\3\1"),
        ("hex", b"04 03 00 02 00 00 03 01\n"),
        ("mine", b"4x3x2\n?HHH\n111?\n001H\n"),
    ],
)
def test_each_format_is_written_as_other_programs_expect(name, data):
    assert write(Contents(EXAMPLE), name) == data


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "position"])
@given(layout=layouts(max_width=14), data=st.data())
def test_a_layout_survives(name, layout, data):
    layout = layout.starting_if_safe(data.draw(st.sampled_from([None, *layout.grid.cells()])))
    back = read(write(Contents(layout), name)).layout
    assert back.starting_at(None) == layout.starting_at(None)
    assert back.start == (layout.start if name in ("text", "tatham", "rawvf") else None)


@pytest.mark.parametrize("name", ["position", "mine"])
@given(position=positions())
def test_a_position_survives(name, position):
    assert read(write(Contents(None, position), name)).position == position


@given(layouts(max_mines=8), st.data())
def test_a_game_survives_as_rawvf(layout, data):
    session = Session(Options(win=data.draw(st.sampled_from(WinRule))).on(layout))
    moves = st.tuples(st.sampled_from(list(Action)), st.sampled_from(list(layout.grid.cells())))
    for action, cell in data.draw(st.lists(moves, min_size=1, max_size=20)):
        if action in (Action.UNDO, Action.REDO):
            session.step(action)
        elif not session.game.over:
            session.clock.seconds += 0.123 * session.game.started
            session.deal_and_play(action, cell, unwatched)
    game, contents = session.game, Contents.of(session)
    back = read(write(contents, "rawvf"))
    assert back.moves == contents.moves
    if game.outcome == "won":
        assert back.session().game.cleared
    elif game.standing_moves() and not game.cleared:
        assert back.position == game.position
    plain = {move.action for move in game.log} <= {Action.REVEAL, Action.CHORD, Action.FLAG}
    if plain and game.log and game.win is WinRule.CLEAR:
        assert (back.moves[-1].ms, len(back.moves)) == (session.ms, game.clicks)
