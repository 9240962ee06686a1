import re
import shutil
from contextlib import closing

import pytest

from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click
from minesweeper_tui.wording.tables import plot
from tests.learn.pupil import Pupil
from tests.support.commands import ROOT
from tests.support.player import Player
from tests.support.scripted import scripted_game
from tests.tools.staging import career, played


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def win(store, seconds, seed, *keys):
    return Player(store=store, seed=seed).press("space", *keys).wait(seconds).clear()


def progress(store, sessions=(), **options):
    """The screen, once it has read every game."""
    for session in sessions:
        store.leave(session)
    player = Pupil(store=store, seed=99, **options).press("m").choose("Progress")
    while (wait := program.next_change(player.model)) is not None:
        player.wait(wait)
    return player


def test_with_no_games_it_says_so_and_keys_do_no_harm(store):
    player = progress(store).press("down", "space", "right", "end", "tab", "t")
    assert "You have finished no game yet." in player.send(Click("left", 5, 2)).text


def test_a_trend_waits_for_enough_wins_and_v_reviews_the_best(store):
    for seed, seconds in enumerate((40, 41, 42, 43, 44, 20, 19, 21, 22)):
        win(store, seconds, seed)
    assert "Getting" not in progress(store).text
    win(store, 23, 9)
    player = progress(store)
    assert "Best 19.00 s Latest 23.00 s Getting faster: from 42.0 s to 21.0 s" in player.prose
    assert "An average win takes 31.5 s" in player.text
    assert "game 7 " in player.press("v").frame.text[0]


def test_an_assisted_win_counts_but_has_no_time(store):
    win(store, 5, 1, "i")
    assert "Won 1 of 1 (100%). A win that is not assisted" in progress(store).prose


def test_a_loss_that_was_undone_is_still_a_loss(store):
    player = Player("*___* _*_*_ _____ _____", store=store).click(1, 4).click(2, 2).press("u")
    store.leave(player.click(1, 2).model.session)
    assert (
        "Why you lost lately In 1 game, you opened a cell that had to be a mine"
        in progress(store).prose
    )


def test_it_opens_on_the_level_last_played_with_its_difficulties_together(store):
    games = [played("beginner", 1), played("intermediate", 1), scripted_game(2, {})]
    player = progress(store, games)
    assert "< Intermediate, all games > Won 2 of 2" in player.prose
    assert "< Intermediate, medium > Won 1 of 1" in player.press("tab", "tab").prose
    assert "< Beginner >" in player.press("right").text


def test_one_key_practises_the_slow_idea_against_the_usual_time(store):
    player = progress(store, (scripted_game(seed, {"inside": 99}) for seed in range(3)))
    assert "Practice: One number inside another" in player.press("t").text
    usual = re.search(r"Right in 4.0 s. Usually (\S+) s", player.wait(4).solve().panel)[1]
    assert float(usual) == pytest.approx(100, rel=0.15)


@pytest.mark.parametrize(
    ("thinking", "said"),
    [
        ({"wasted clicks": 20}, "A wasted click: 20.0 s This click opened nothing."),
        ({}, "Your longest trip"),
    ],
)
def test_one_key_shows_the_place_in_the_last_game(store, thinking, said):
    player = progress(store, (scripted_game(seed, thinking) for seed in range(2))).press("t")
    assert "game 2 " in player.frame.text[0]
    assert said in player.panel


def test_a_small_window_reaches_everything(store):
    player, seen = progress(store, career("beginner", 10), size=(44, 12)), ""
    for _ in range(30):
        seen += player.text
        player.press("down")
    for part in ("Won 8 of 10", "Easy moves", "would", "Why you lost"):
        assert part in seen


def test_games_stored_by_the_first_release_count(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    with closing(Store(str(home))) as store:
        player = progress(store)
        assert "Best 12.50 s" in "".join(player.press("right").text for _ in range(4))


def test_a_plot_rises_from_zero():
    assert plot([10, 40, 25], 2) == ["  █ ▂", "▄ █ █"]


def test_the_times_show_before_any_game_is_read_and_one_is_read_at_a_time(store):
    for session in career("beginner", 3):
        store.leave(session)
    player = Player(store=store).press("m").choose("Progress")
    assert "Best " in player.text
    assert len(store.unreviewed(9)) == 3
    player.wait(1)
    assert len(store.unreviewed(9)) == 2
