import re

import pytest

from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.events import Tick
from tests.support.boards import SMALL
from tests.support.dates import set_day
from tests.support.in_process import minesweeper
from tests.support.player import Player

HINT, SEEN = "you took a hint", "you had seen this board before"


@pytest.fixture
def store(home):
    store = Store(str(home))
    yield store
    store.close()


def win(store, seconds, seed, *keys):
    return Player(store=store, seed=seed).press("space", *keys).wait(seconds).clear()


def well_begun(player):
    """The History leaves out a game of only a few clicks."""
    for mine in player.game.layout.mine_cells()[:5]:
        player.click(*player.game.grid.xy(mine), "right")
    return player


def standing(store):
    (only,) = store.history.statistics(0).standings
    return only


def test_the_result_gives_the_rank_and_the_review_the_figures(store):
    player = win(store, 12.345, 1)
    assert player.panel == (
        "You win! 12.35 s 3BV 17 3BV/s 1.38 efficiency 81% Your first Beginner time. Now beat it!"
    )
    assert (
        "takes 17 clicks without flags (its 3BV). You used 21, at 1.38 3BV/s."
        in player.press("v").panel
    )
    assert "Your 2nd fastest of 2 Beginner wins. Your best is 12.35 s." in win(store, 20, 2).panel
    assert "A new best time! The fastest of your 3 Beginner wins." in win(store, 10, 3).panel
    assert standing(store)[2:] == (3, 3, 3, 3, 10_000, 12_345, [12_345, 20_000, 10_000])


@pytest.mark.parametrize(
    ("keys", "name"),
    [("i", HINT), ("o", "you saw the odds"), ("u", "you undid a move"), ("ry ", SEEN)],
)
def test_help_makes_a_game_assisted(store, keys, name):
    keys = ["space" if key == " " else key for key in keys]
    assert f"Assisted, since {name}." in win(store, 5, 1, *keys).panel
    assert standing(store).best_ms is None


def test_a_seed_played_before_is_a_seen_board(store):
    win(store, 9, 1)
    assert SEEN in win(store, 5, 1).panel


def test_undo_after_a_loss_plays_on_but_the_loss_stands(store):
    player = Player(store=store, seed=1).press("space").blunder()
    assert "You lose" not in player.press("u").text
    assert "You lose" in player.press("ctrl-r").text
    assert "The loss before the undo still counts." in player.press("u").clear().panel
    assert standing(store)[2:5] == (1, 0, 0)


def test_with_mines_hidden_a_loss_shows_only_the_fatal_one():
    player = Player(SMALL, settings={"show_mines": False}).click(6, 1, "right").click(4, 2)
    board = player.cells
    assert (board.count("M"), board.count("x")) == (1, 0)


def test_with_mines_hidden_the_review_hides_them_too():
    player = Player(SMALL, settings={"show_mines": False}).click(4, 2).press("v", "end")
    assert player.cells.count("M") == 1


def test_a_win_that_is_undone_and_made_again_is_no_new_best(store):
    assert "Your first" not in win(store, 5, 1).press("u").wait(9).press("ctrl-r").panel


def test_a_game_left_for_the_same_board_again_is_seen_too(store):
    player = Player(store=store, seed=1).press("space")
    player = well_begun(player).press("r", "y", "space").blunder()
    player.press("m").choose("History").choose("unfinished")
    assert SEEN in player.clear().panel


def test_the_history_reviews_an_unfinished_game_which_is_a_hint(store):
    player = Player(store=store, seed=1).press("space", "m").choose("History")
    assert re.search(r"Unfinished[^a-z]*(after \S+ s. )?0 proved reveals", player.press("v").panel)
    assert HINT in player.press("m", "m", "m").clear().panel


@pytest.mark.parametrize(
    ("command", "standing"),
    [
        ("replay --json", HINT),
        ("export last --format position", "Your first Beginner time."),
    ],
)
def test_a_look_from_another_window_counts(store, command, standing):
    player = Player(store=store, seed=1).press("space")
    minesweeper(*command.split())
    assert standing in player.clear().panel


def test_a_daily_is_seen_once_another_window_shows_it(store):
    player = Player(store=store).send(Tick(0, day := today())).press("m", "6", "space")
    minesweeper("--plain", "--daily", "--level", "beginner", typed="")
    player.clear()
    # Past midnight, the other window had another board.
    assert store.history.statistics(day).daily_streak == 0 or today() != day


def test_the_history_reopens_a_game_that_was_left(store):
    player = well_begun(Player(store=store, seed=1).press("space")).at(4, 5).wait(7)
    position = player.game.position
    player.press("m", "3", "m").choose("History").choose("unfinished")
    assert (player.game.position, player.cursor) == (position, (4, 5))
    assert "Time 0:07" in player.text


def test_a_replay_plays_steps_jumps_and_can_be_taken_up(store):
    player = Player(SMALL, store=store).click(1, 1).wait(4).click(6, 1).wait(1).click(4, 2)
    assert (
        "Lost after 5.00 s. 0 proved reveals, 0 forced guesses, 2 needless guesses."
        in player.press("v").panel
    )
    assert "Move 1/3" in player.press("p").wait(3.9).text
    assert "Move 2/3" in player.press("up").wait(0.1).text
    assert "A needless guess" in player.press("home", "tab").panel
    assert player.cells.startswith("_ _ 1 # # [#]")
    assert "Move 0/3" in player.press("left").text
    assert "Move 1/3" in player.press("space").wait(9).text
    player.press("end", "b")
    assert (player.game.outcome, player.game.position.glyph(6, 1)) == ("unfinished", "_")
    assert player.model.session.assists
    assert standing(store).played == 1


def test_the_daily_board_is_resumed_and_keeps_a_streak(store, monkeypatch):
    player = Player(store=store)
    for day in (100, 101):
        set_day(monkeypatch, day)
        game = player.send(Tick(0, day)).press("m", "6", "space").game
        assert "daily no-guess" in player.text
        assert player.press("m", "1", "m", "6", "space").game.position == game.position
        player.clear()
    assert (store.history.statistics(102)[1:], store.take_notices()) == ((2, 2), [])
    player.press("m", "6")
    assert store.take_notices() == ["You have played this daily board, so it sets no time."]


def test_the_menu_offers_the_daily_board_of_each_level(store):
    player = Player(store=store).press("m", *["down"] * 2, "right", "right", "space")
    assert "Expert 30x16   daily no-guess" in player.text
