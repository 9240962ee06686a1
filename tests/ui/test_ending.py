"""How a win and a loss look."""

import re

import pytest

from minesweeper_tui.ui.events import Click, Release
from minesweeper_tui.ui.frame import Style
from minesweeper_tui.wording.game import ordinal
from tests.support.boards import SMALL
from tests.support.player import Player


def flourishing(player):
    return any(Style.FLOURISH in row for row in player.frame.styles)


def won(**settings):
    return Player(seed=1, settings=settings).press("space").clear()


def test_a_win_shows_flags_a_counter_at_0_and_no_marks():
    player = Player(seed=1).press("space", *"oiii")
    assert set(player.cells) & set("+*")
    cells = player.clear().wait(1).cells
    assert cells.count("F") == 10
    assert set(cells) <= set("F_12345678[] \n")
    assert "Mines 0 " in player.text
    assert "100%" in player.text


def test_the_flourish_is_brief_and_hides_no_text():
    player = won()
    text = player.text
    assert flourishing(player.wait(0.3))
    assert player.text == text
    assert not flourishing(player.wait(0.5))
    assert player.model.screen.next_change(player.model) is None


def test_the_flourish_swallows_no_key():
    player = won().wait(0.3)
    game = player.game
    assert player.at(2, 3).cursor == (2, 3)
    assert flourishing(player)
    assert player.press("n").game is not game
    assert not flourishing(player)


def test_the_flourish_can_be_turned_off():
    player = won(flourish=False)
    assert not any(flourishing(player.wait(0.1)) for _ in range(8))


def test_places_are_written_as_in_english():
    places = map(ordinal, (2, 3, 4, 11, 12, 13, 21, 102, 111))
    assert " ".join(places) == "2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"


@pytest.mark.parametrize("colours", [256, 0])
def test_a_loss_puts_the_fatal_mine_first(colours):
    player = Player(SMALL).on_terminal(colours).click(1, 1).click(4, 1, "right").click(3, 1)
    assert (player.cells.count(">M<"), player.cells.count("M"), player.cursor) == (1, 3, (4, 2))
    assert not flourishing(player.wait(0.3))
    spots = map(player.model.screen.pane.viewport.spot, player.game.layout.mine_cells())
    fatal = [
        Style.FATAL in player.frame.styles[row][column - 3 : column + 4] for column, row in spots
    ]
    assert fatal == [True, False, False]
    assert player.panel.startswith("You lose.")


def key_line(player):
    return re.split(r"\s{2,}", player.frame.text[-1].strip())


@pytest.mark.parametrize("level", ["beginner", "expert"])
@pytest.mark.parametrize("end", [Player.blunder, Player.clear])
def test_the_end_has_six_keys_at_most_and_no_jargon(level, end):
    player = end(Player(seed=1, level=level).press("space"))
    keys = [hint.split()[0] for hint in key_line(player)]
    assert len(set(keys)) == len(keys) <= 6
    assert "n new game" in key_line(player)
    assert not any(Style.KEY in row for row in player.frame.styles[:-1])
    assert not re.search(r"\+ count|Share|\.\.\.", player.text)


def test_a_win_by_flags_is_shown_open_and_counts_as_wholly_solved():
    player = Player("...*..*..").click(1, 1).wait(2).click(4, 1, "right").click(7, 1, "right")
    assert player.model.screen.pane.position.glyphs.count(b"#") == 0
    assert re.sub(r"[\[\]\s]", "", player.cells) == "__1F11F1_"
    # Two openings and two lonely numbers, in two seconds: three clicks, and three that were left.
    result = player.model.session.result
    assert (result.bbbv_per_second, result.efficiency) == (2, 4 / 6)


def test_a_hidden_clock_shows_once_the_game_is_over():
    player = Player(seed=1, settings={"show_clock": False}).press("space").wait(7)
    assert "Time" not in player.text
    assert "0:07" not in player.text
    assert "Time 0:07" in player.blunder().text


def under_way():
    player = Player(seed=1).press("space")
    for cell in player.game.layout.mine_cells()[:4]:
        player.click(*player.game.grid.xy(cell), "right")
    return player


@pytest.mark.parametrize("keys", [["f2"], ["n", "n"], ["r", "r"]])
def test_a_game_under_way_is_left_by_f2_or_by_a_key_pressed_twice(keys):
    player = under_way()
    game = player.game
    assert player.press(*keys[:-1]).game is game
    assert player.press(keys[-1]).game is not game
    assert "kept in the History" in player.panel


def test_a_new_game_is_one_click_away():
    player = under_way()
    game, spot = player.game, (player.frame.text[-1].index("n new"), 23)
    assert player.send(Click("left", *spot), Release("left", *spot)).game is not game
    assert "kept in the History" in player.panel
