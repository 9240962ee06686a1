"""No single press opens a cell that the screen is calling a mine."""

import pytest

from minesweeper_tui.ui.events import Click, Release
from tests.support.player import Player

# Once (1,1) is revealed, the 1 at (3,1) has one covered neighbour: the mine at (4,1).
ROW = "...*..*.."
WARNING = "That would open a mine. Press again to open it anyway."


def begun(**settings):
    return Player(ROW, settings=settings).click(1, 1)


@pytest.mark.parametrize("guard", [False, True])
@pytest.mark.parametrize(("x", "keys"), [(4, "e"), (3, "e"), (1, "o")])
def test_the_first_press_warns_and_the_second_plays(x, keys, guard):
    player = begun(guard=guard).at(x, 1).press(*keys).at(4, 1).press("space")
    assert WARNING in player.panel
    assert not player.game.over
    assert "You lose." in player.press("space").panel


@pytest.mark.parametrize("releases", [True, False])
@pytest.mark.parametrize(("x", "keys"), [(4, "e"), (1, "o")])
def test_a_double_click_only_warns_and_a_later_click_plays(x, keys, releases):
    player = begun().at(x, 1).press(keys)
    player.model.mouse_releases = releases
    spot = player.model.screen.pane.viewport.spot(player.game.grid.cell(4, 1))
    click = [Click("left", *spot), *[Release("left", *spot)] * releases]
    assert WARNING in player.send(*click).wait(0.3).send(*click).panel
    assert not player.game.over
    assert player.wait(0.6).send(*click).game.over


def test_a_double_click_does_not_pass_the_guard():
    # The 1 at (2,1) and the 1 at (1,1) prove (3,1) and (3,2) safe, so (5,2) is a needless guess.
    player = Player("......\n*...*.", settings={"guard": True}).click(1, 1).click(2, 1)
    player.click(5, 2).wait(0.3).click(5, 2)
    assert ("There is a sure move" in player.panel, player.game.over) == (True, False)
    assert player.wait(0.6).click(5, 2).game.over


def test_a_warned_mine_can_be_flagged_at_once():
    player = begun().press("o").click(4, 1).click(4, 1, "right")
    assert player.game.position.glyph(4, 1) == "F"


def test_a_hint_guards_a_mine_once_it_has_shown_it():
    player = Player("S_*__*__*_").click(4, 1).press("home", "i", "i", "i")
    assert "A1 *#" in player.cells
    assert WARNING in player.click(3, 1).panel
    assert player.wait(1).click(3, 1).game.over


def test_another_key_between_the_presses_brings_the_warning_back():
    player = begun().press("o").at(4, 1).press("space", "right")
    assert WARNING not in player.panel
    assert WARNING in player.press("left", "space").panel
    assert not player.game.over


def test_a_mine_that_nothing_has_named_opens_at_once():
    assert begun().at(4, 1).press("space").game.over


@pytest.mark.parametrize("quick", [False, True])
def test_a_chord_on_a_wrong_flag_is_stopped_too(quick):
    # The 1 at (2,1) touches the mine at (3,2), which the 1 at (2,3) proves, and the safe (3,1).
    player = Player("....\n..*.\n....\n....\n*..*", settings={"quick": quick})
    player.click(1, 1).click(3, 3).click(3, 4).click(2, 4).press("o").click(3, 1, "right")
    assert ("A flag here is wrong" in player.panel) == quick
    assert WARNING in player.click(2, 1).panel
    assert not player.game.over
    assert player.wait(1).click(2, 1).game.over
