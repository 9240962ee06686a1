"""The clock, the word `assisted`, and the figures of a result."""

import re

import pytest

from minesweeper_tui.ui.events import Click, Focus, Release, Resize
from tests.support.in_process import minesweeper
from tests.support.player import Player

ROW = "_*_*_*_*_*_"
"""Each of its six safe cells is a unit of 3BV."""
AWAY, BACK = Focus(gained=False), Focus(gained=True)


def begun(**options):
    return Player(seed=1, **options).press("space")


def bar(player):
    return player.frame.text[0]


def test_a_click_starts_a_hidden_board_and_plays_no_move():
    player = Player().press("m", "6").wait(20)
    player.send(Click("left", 6, 4), Release("left", 6, 4)).wait(3)
    assert (len(player.game.log), player.model.session.ms) == (1, 3000)


@pytest.mark.parametrize(
    ("keys", "seconds"), [("i", 7), ("o", 7), ("z", 7), ("m", 0), ("?", 0), ("p", 0)]
)
def test_the_clock_runs_just_while_the_board_is_on_show(keys, seconds):
    player = begun().press(*keys).wait(7)
    assert player.model.session.ms == 1000 * seconds
    assert (player.text.count("#") > 9) == bool(seconds)


def test_a_window_too_small_starts_no_hidden_board():
    player = Player().press("m", "6").send(Resize(12, 4)).press("space").send(Resize(80, 24))
    assert "Space starts" in player.text


def test_a_game_pauses_while_the_focus_is_away():
    player = begun().wait(2).send(AWAY, AWAY).wait(60)
    assert "Paused" in player.text
    assert "Time 0:05" in player.send(BACK).wait(3).text


def test_a_pause_by_hand_outlasts_the_focus_and_its_click():
    assert "Paused" in begun().press("p").send(AWAY, BACK, Click("left", 6, 4)).text


def test_the_focus_hides_no_board_whose_clock_stands():
    assert "Paused" not in Player().send(AWAY).text + begun().blunder().send(AWAY).text


@pytest.mark.parametrize("report_first", [True, False])
def test_the_click_that_brings_the_focus_back_plays_no_cell(report_first):
    player = begun()
    spot = player.model.screen.pane.viewport.spot(player.game.layout.mine_cells()[0])
    click = [Click("left", *spot), Release("left", *spot)]
    player.send(AWAY).wait(5).send(*([BACK, *click] if report_first else [*click, BACK]))
    assert len(player.game.log) == 1
    assert "You lose" in player.wait(0.3).send(*click).text


@pytest.mark.parametrize("key", "ieouz")
def test_the_bar_says_assisted_at_once(key):
    player = begun(level="expert")
    assert "assisted" not in bar(player)
    player.press(key)
    del player.model.screens[1:]
    assert "assisted" in bar(player)


def test_a_game_is_assisted_once_its_loss_is_undone():
    player = begun().blunder()
    assert "assisted" not in bar(player)
    assert "assisted" in bar(player.press("u"))


@pytest.mark.parametrize("key", "ieouz")
def test_with_assists_off_a_stray_key_says_why_and_spoils_nothing(key):
    player = begun(settings={"assists": False})
    cells = player.cells
    assert (
        player.press(key).panel == "Sorry, the Assists setting turns that off until the game ends."
    )
    assert player.cells == cells
    assert "Your first Beginner time" in player.clear().panel


def test_with_assists_off_the_history_reviews_no_unfinished_game():
    player = begun(settings={"assists": False}).press("m").choose("History").press("v")
    assert ("assists are off" in player.prose, player.model.session.assists) == (True, set())


def test_with_assists_off_the_guard_is_off_and_undo_comes_back_at_the_end():
    player = begun(settings={"assists": False, "guard": True}).blunder()
    assert "You lose" in player.text
    assert not player.press("u").game.over


def test_assists_are_off_in_line_mode_too(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("assists = false")
    said = minesweeper("--plain", "--level", "beginner", typed="5 5\nhint\nodds\nundo\nwhy 1 1\n")
    assert str(said).count("turns that off") == 4


def test_a_win_shows_its_figures_beside_the_time():
    player = Player(ROW).click(1, 1).click(2, 1, "right").click(4, 1, "right").wait(4).clear()
    assert "You win! 4.00 s 3BV 6 3BV/s 1.50 efficiency 75%" in player.panel


def test_the_figures_take_one_line_beside_expert():
    text = begun(level="expert").wait(100).clear().text
    assert re.search(r"You win!  100.00 s   3BV \d+   3BV/s \d.\d\d   efficiency \d+%", text)


@pytest.mark.parametrize(
    ("cells", "newcomer", "said"),
    [((3,), False, []), ((3, 5), False, ["12.00 s"]), ((3, 5), True, [])],
)
def test_a_loss_past_a_third_shows_the_time_it_was_heading_for(cells, newcomer, said):
    player = Player(ROW).click(1, 1).wait(6)
    player.model.newcomer = newcomer
    for x in cells:
        player.click(x, 1)
    assert re.findall(r"You were heading for (\S+ s)", player.blunder().panel) == said
