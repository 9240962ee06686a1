import re

import pytest

from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.ui.events import Paste
from minesweeper_tui.ui.keys import DEFAULT_BINDINGS, Command
from tests.support.player import Player


def test_no_key_is_bound_twice():
    keys = [key for keys in DEFAULT_BINDINGS.values() for key in keys]
    assert len(keys) == len(set(keys))


def test_help_lists_the_keys_that_are_really_bound():
    player = Player(size=(80, 60), settings={"keys": {**DEFAULT_BINDINGS, Command.FLAG: (";",)}})
    assert re.search(r"\n +; +flag", player.press("?").text)
    assert player.press("esc", "f", ";").game.board.flags == 1


def test_help_scrolls_to_its_end():
    player = Player(size=(40, 12)).press("?")
    assert "new game" not in player.text
    assert "new game" in player.press("end").prose


@pytest.mark.parametrize(
    ("key", "title"),
    [("1", "Beginner 9x9"), ("2", "Intermediate 16x16"), ("3", "Expert 30x16"), ("4", "1-D 20x1")],
)
def test_the_menu_starts_each_level(key, title):
    assert title in Player(level="expert").press("m", key).text


def test_a_stray_escape_and_space_lead_back_to_the_game():
    player = Player().press("space")
    game = player.game
    assert player.press("esc", "space").game is game


def test_the_menu_sets_the_rules_of_the_next_game():
    player = Player().press("m").choose("Settings").choose("Rules and").choose("Win by")
    player.press("esc", "esc").choose("New game").choose("Deal").choose("Deal").choose("Expert")
    assert (player.model.session.deal, player.game.win) == ("safe", "clear")


def deals_on_offer(player, turns):
    return [re.search("Deal +< (.*) >", player.choose("Deal").text)[1] for _ in range(turns)]


def test_new_game_offers_three_deals_and_the_settings_all():
    player = Player().press("m").choose("New game")
    assert deals_on_offer(player, 4) == ["fair", "safe start", "no-guess", "fair"]
    assert "Win by" not in player.text
    player.press("esc").choose("Settings").choose("Rules and")
    assert deals_on_offer(player, 3) == ["opening", "safe start", "random"]
    assert "< random >" in player.press("esc", "esc").choose("New game").text
    assert player.choose("Expert").model.session.deal == "random"


def test_the_custom_form_checks_each_answer():
    player = Player().press("m", "5", *"1001", "enter")
    assert "width must be from 1 to 1000" in player.text
    player.press("4", "enter", "3", "enter", *"12", "enter")
    assert "mines must be from 1 to 11" in player.text
    player.press("backspace", "enter")
    assert "Custom 4x3" in player.text
    assert player.game.mines == 1


def test_the_menu_has_at_most_eleven_entries_and_explains_the_selected_one():
    player = Player().press("m")
    entries = [item for item in player.model.screen.items(player.model) if item.choose]
    assert 0 < len(entries) <= 11
    for entry in entries:
        assert entry.about
        assert [other for other in entries if other.about in player.prose] == [entry]
        player.press("down")


def test_the_rules_of_a_new_game_have_no_bare_names():
    assert not re.search("< (automatic|either) >", Player().press("m").choose("New game").text)


@pytest.mark.parametrize("board", ["X..\n...", "X..\n.S."])
def test_a_pasted_board_says_how_its_marks_were_read(board):
    (note,) = read(board.encode()).notes
    player = Player().press("m").send(Paste(board)).press("enter", *["space"] * board.count("S"))
    assert player.panel == f"Note: {note}."
    assert "Note" not in player.press("m", "1").panel
