import re

import pytest
from hypothesis import given

from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.ui.events import Click, Resize, Wheel
from tests.support.boards import SMALL, scripts
from tests.support.player import Player

LARGE = Level(Grid(100, 60), 900)


def opened():
    return Player(SMALL).at(1, 1).press("space")


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        (["left", "h", "a"], (2, 5)),
        (["right", "l", "d"], (8, 5)),
        (["up", "k", "w"], (5, 2)),
        (["down", "j", "s"], (5, 8)),
        (["left"] * 9 + ["up"] * 9, (1, 1)),
        (["end", "pgdn", "right", "down"], (9, 9)),
        (["home", "pgup"], (1, 1)),
    ],
)
def test_the_cursor_moves_and_stops_at_the_edge(keys, cursor):
    assert Player().press(*keys).cursor == cursor


@pytest.mark.parametrize("key", ["shift-right", "L", "D"])
def test_a_jump_passes_open_and_flagged_cells(key):
    player = opened().at(4, 2).press("f").at(1, 2)
    assert player.press(key).cursor == (5, 2)
    assert player.press("H").cursor == (5, 2)


def test_tab_visits_the_unfinished_numbers_in_a_ring():
    player = opened()
    visits = [player.press("tab").cursor for _ in range(6)]
    assert visits == [(3, 1), (3, 2), (1, 3), (2, 3), (3, 3), (3, 1)]
    assert player.press("shift-tab").cursor == (3, 3)


def test_space_on_a_flag_does_nothing_but_say_why():
    player = Player(SMALL).at(4, 2).press("f", "space")
    assert player.game.position.glyph(4, 2) == "F"
    assert "The flag protects this cell." in player.text


def test_a_chord_with_too_few_flags_says_what_it_needs():
    player = opened().at(3, 3).press("enter")
    assert player.game.position == opened().game.position
    assert "This 1 needs 1 more flag before it can open its cells." in player.panel


def test_f_on_a_number_flags_what_must_be_mines():
    assert str(Player("*_*__*").at(2, 1).press("space", "f").game.position) == "F2F###"


def test_a_loss_by_chord_shows_the_wrong_flag_and_the_fatal_mine():
    text = opened().at(4, 1).press("f", "left", "space").cells
    assert text.startswith("_ _ 1 xF # #\n_ _ 1 >M< # #")


def test_no_stray_key_dismisses_the_result():
    player = Player("___*").press("space", *"fxy;p1", "space", "enter", "left", "tab")
    assert "You win" in player.text


@pytest.mark.parametrize("key", ["n", "r"])
@pytest.mark.parametrize("answer", ["f", "space", "enter", "esc"])
def test_leaving_a_game_needs_a_yes(key, answer):
    player = opened().at(4, 2).press(*"fff")
    game, position = player.game, player.game.position
    assert f"Press {key} again" in player.press(key).panel
    assert player.press(answer).game is game
    assert game.position == position
    assert player.press(key, "y").game is not game


def test_the_same_board_again_has_the_same_mines_and_the_same_first_cell():
    player = Player().at(2, 3).press("space")
    first = player.game.position
    player.at(9, 9).press("r", "y")
    assert set(str(player.game.position)) == {"#", "\n"}
    assert player.press("space").game.position == first


def test_the_clock_runs_from_the_first_reveal_while_the_board_shows():
    player = Player(SMALL).press("f", "f").wait(5)
    assert "Time 0:00" in player.text
    assert "Time 1:05" in player.at(1, 1).press("space").wait(65).text
    for key in "pm?":
        assert "_ _" not in player.press(key).wait(100).prose
        assert "Time 1:05" in player.press("esc").text
    assert "Time 1:05" in player.at(4, 2).press("space").wait(9).text


def test_flags_placed_before_the_deal_stay():
    player = Player(deal=Deal.OPENING).at(1, 1).press("f", "space").at(5, 5).press("space")
    assert player.game.position.glyph(1, 1) + player.game.position.glyph(5, 5) == "F_"


def test_the_mouse_reveals_flags_and_chords():
    player = Player(SMALL).click(1, 1).click(4, 2, "right").click(3, 3, "middle").click(3, 1)
    assert player.game.position.rows() == ["__11##", "__1F##", "1112##", "#1_1##"]


def test_clicks_outside_the_board_are_ignored():
    player = Player().send(*(Click("left", *spot) for spot in [(0, 0), (1, 8), (79, 8), (40, 23)]))
    assert player.game.log == []


def test_a_click_near_the_edge_does_not_scroll_the_board():
    player = Player(level=LARGE)
    viewport = player.model.screen.pane.viewport
    corner = viewport.x, viewport.y
    player.click(*corner, "right")
    assert (viewport.x, viewport.y) == corner


def test_the_wheel_scrolls_and_takes_the_cursor_along():
    player = Player(level=LARGE)
    top = player.model.screen.pane.viewport.y
    player.send(Wheel(0, 1))
    assert player.model.screen.pane.viewport.y == top + 3
    assert "[#]" in player.text


@pytest.mark.parametrize("level", ["beginner", "expert", "1d", LARGE])
def test_the_cursor_shows_at_every_size(level):
    player = Player(level=level).press("end", "pgdn")
    for width in (20, 21, 33, 64, 80, 200):
        for height in (8, 9, 12, 19, 20, 21, 24, 70):
            assert re.search(r"\[#\]|┃ +# +┃", player.send(Resize(width, height)).text)


def test_a_window_too_small_says_so_and_takes_no_moves():
    player = Player().send(Resize(19, 5)).press("space")
    assert "too small" in player.text
    assert player.game.log == []


@given(scripts(actions=("left", "right")))
def test_a_covered_mine_never_shows_in_a_frame(script):
    layout, moves = script
    player = Player(str(layout))
    for button, x, y in moves:
        player.click(x, y, button)
        if not player.game.over:
            assert "M" not in player.cells


def test_two_layouts_that_look_alike_give_the_same_frame():
    one, other = (Player(board).press("space").frame for board in ("__*_*__", "__*___*"))
    assert (one.text, one.styles) == (other.text, other.styles)
