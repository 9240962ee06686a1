"""How a win and a loss look."""

import pytest

from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.results import ordinal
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
    fatal = [player.frame.styles[row][column] == Style.FATAL for column, row in spots]
    assert fatal == [True, False, False]
    assert player.panel.startswith("You lose.")
