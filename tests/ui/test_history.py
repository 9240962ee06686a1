import re
import sqlite3
from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Wheel
from tests.support.player import Player
from tests.tools.staging import career, played


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


@pytest.fixture
def player(store):
    """In the History of five beginner games, of which the fourth is lost, and a 1d game."""
    for session in [*career("beginner", 5), played("1d", 11, 0.01)]:
        store.leave(session)
    return Player(store=store, seed=99).press("m").choose("History")


def listed(player):
    return [int(number) for number in re.findall(r"(\d+) \d{4}-\d\d-\d\d", player.text)]


def many(store, games=130):
    player = Player("*_", store=store)
    for _ in range(games):
        player.press("space", "r")
    return player


def test_with_no_games_there_is_nothing_to_filter(store):
    player = Player(store=store).press("m").choose("History").press("down", "x", "v", "right")
    assert "No games yet." in player.text
    assert "<" not in player.text


def test_a_row_names_the_deal_as_the_menu_does_and_its_speed_is_explained(store):
    player = Player(store=store, seed=1, deal=Deal.SAFE).press("space").wait(9).clear()
    assert "beginner safe start won" in player.press("m").choose("History").prose
    assert "Speed: 3BV/s = clicks needed / seconds taken" in player.prose


def test_the_filters_combine(player):
    assert listed(player.choose("Level")) == [5, 4, 3, 2, 1]
    assert listed(player.press("right")) == []
    assert "No such games." in player.text
    player.press("left", "down")
    while "< lost >" not in player.text:
        player.press("right")
    assert listed(player) == [4]


def test_the_fastest_wins_come_first_and_losses_last(player, store):
    player.choose("Level").choose("Order").choose("Order")
    wins = sorted((1, 2, 3, 5), key=lambda number: store.history.entry(number).ms)
    assert listed(player) == [*wins, 4]


def test_deleting_asks_first_and_only_yes_deletes(player, store):
    player.choose("Level").choose("lost").press("m", "x")
    assert re.search(r"Delete game 4 \(beginner, lost, \S+ s\) for good\? Press y", player.prose)
    for no in ("n", "space", "enter", "x", "esc"):
        assert 4 in listed(player.press(no))
        assert "for good" not in player.text
        player.press("x")
    assert listed(player.press("y")) == [5, 3, 2, 1]
    assert store.history.statistics(0).standings[0][2:6] == (4, 4, 4, 4)


def test_a_click_answers_no(player):
    before = listed(player)
    assert listed(player.press("x").choose("Started").press("y")) == before


@pytest.mark.parametrize("turn", [-1, 1])
def test_yes_deletes_the_game_that_was_named_though_the_wheel_has_turned(player, turn):
    named, *others = listed(player)
    assert f"Delete game {named}" in player.press("x").send(Wheel(0, turn)).prose
    assert listed(player.press("y")) == others


def clear(player):
    """From the History, choose to clear the records."""
    assert "Clear" not in player.text
    return player.press("m").choose("Settings").choose("Clear the records")


def test_clearing_is_in_the_settings_and_asks_first(player, store):
    assert "Delete ALL your games" in clear(player).prose
    player.press("n")
    assert len(store.history.entries(Selection())) == 5
    assert "Deleted 5 games." in player.press("space", "y").text
    assert (store.history.entries(Selection()), store.history.statistics(0).played) == ([], 0)


def test_the_game_in_play_is_kept(store):
    player = Player(store=store, seed=1).press("space", "m").choose("History")
    assert "game 1 is being played" in player.press("x", "y").prose
    assert listed(clear(player).press("y", "m").choose("History")) == [1]
    player.press("m", "m").clear()
    assert store.history.statistics(0).won == 1


def test_a_deleted_game_that_is_still_on_the_screen_does_not_come_back(store):
    player = Player(store=store, seed=1).press("space").blunder().press("m").choose("History")
    assert "No games yet." in player.press("x", "y").text
    player.press("m", "m", "u").clear().press("n")
    assert (store.history.entries(Selection()), store.history.statistics(0).played) == ([], 0)


def test_it_pages_through_every_game_and_deleting_keeps_the_place(store):
    player = many(store).press("m").choose("History").press("6", "0", "G", "x", "y")
    assert ">    70 " in player.text
    assert 71 not in listed(player)
    seen = set()
    for _ in range(69):
        seen.update(listed(player.press("down")))
    assert ">     1 " in player.text
    assert seen >= set(range(1, 71))


def test_a_damaged_game_does_not_hide_the_older_ones(store, home):
    player = many(store)
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("UPDATE games SET width = 0 WHERE number = 100")
    player.press("m").choose("History").press("end")
    assert listed(player) == list(range(len(listed(player)), 0, -1))


def test_counts_gg_and_capital_g_move_among_the_games(store):
    player = many(store, 250).press("m").choose("History")
    for keys, number in [
        ("8j", 242), ("3k", 245), ("G", 1), ("gg", 250), ("5G", 246), ("10j", 236), ("2gg", 249),
        ("999j", 1),
    ]:  # fmt: skip
        assert re.search(rf"> +{number} \d{{4}}-", player.press(*keys).text), keys


def test_a_count_shows_in_the_bar_and_esc_drops_it(player):
    assert player.press("3").frame.text[0].endswith(" 3 ")
    assert re.search(r"> +[45] \d{4}-", player.press("esc", "j").text)
    assert "History" in player.frame.text[0]


def test_other_lists_take_counts_unless_their_digits_are_shortcuts():
    player = Player().press("m", "G")
    assert "> Help" in player.text
    assert "> Today" in player.press("g", "g").text
    assert player.press("3").game.mines == 99


@pytest.mark.parametrize("screen", ["History", "Settings", "New game"])
def test_help_names_left_and_right_where_they_change_a_value(player, screen):
    assert "left/right change a < value >" in player.press("m").choose(screen).press("?").prose


def test_a_replay_words_ten_moves_once_and_capital_g_goes_to_its_end(player):
    assert player.press("v", "?", "i").prose.count("ten") == 1
    assert re.search(r"Move (\d+)/\1\b", player.press("esc", "G").text)
    assert "Move 0/" in player.press("g", "g").text
