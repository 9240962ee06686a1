"""Every screen keeps to one table of keys."""

import re
from importlib import import_module
from pkgutil import walk_packages

import pytest

from minesweeper_tui import ui
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Click, Release
from minesweeper_tui.ui.model import Screen
from minesweeper_tui.ui.screens.widgets import FieldScreen
from tests.support.player import Player
from tests.support.ways import WAYS_IN
from tests.tools.staging import played

MEANINGS = {
    "arrows": {"move"},
    "up/down": {"move", "scroll", "speed"},
    "left/right": {"step", "level"},
    "right": {"step"},
    "tab": {"highlight"},
    # These two act on whatever is chosen.
    "space": {"reveal", "choose", "start"},
    "p": {"play", "pause"},
    "enter": {"next", "play", "save", "apply"},
    "ctrl-u": {"clear"},
    "+/-": {"mines", "level"},
    "!": {"what if"},
    "f": {"flag"},
    "i": {"hint", "read on"},
    "u": {"undo"},
    "n": {"new", "skip"},
    "t": {"practise", "what to practise"},
    "b": {"play from here"},
    "v": {"review", "review best"},
    "R": {"race"},
    "x": {"delete"},
    "esc": {"back", "menu"},
    "?": {"help"},
    "q": {"quit"},
}
BOARDS_WITH_A_MENU = {
    "PlayScreen": "MenuScreen",
    "StartScreen": "MenuScreen",
    "StudyScreen": "StudyMenuScreen",
}


@pytest.fixture
def visit(tmp_path_factory):
    """Return a way to open a screen in a new program."""
    stores = []

    def open_screen(name):
        stores.append(store := Store(str(tmp_path_factory.mktemp("store"))))
        store.leave(played("beginner", 1))
        player = Player(store=store, seed=2).press("space")
        for step in WAYS_IN[name]:
            (player.choose if step[0].isupper() else player.press)(step)
        assert on_show(player) == name
        return player

    yield open_screen
    for store in stores:
        store.close()


def on_show(player):
    return type(player.model.screen).__name__


def hints(player):
    return list(re.finditer(r"(\S+) (\S+(?: \S+)*)", player.frame.text[-1]))


def screens_under(base):
    heirs = [each for each in base.__subclasses__() if each.__module__.startswith(ui.__name__)]
    return [*heirs, *(screen for heir in heirs for screen in screens_under(heir))]


def test_the_walk_reaches_every_screen():
    for module in walk_packages(ui.__path__, f"{ui.__name__}."):
        import_module(module.name)
    assert {screen.__name__ for screen in screens_under(Screen)} == {
        *WAYS_IN,
        "BoardScreen",
        "ChoiceScreen",
        "CountingScreen",
        "FieldScreen",
        "Scroller",
        # No few keys lead to these two. tests/learn/test_today.py reaches them.
        "DoneScreen",
        "_Blank",
    }


@pytest.mark.parametrize("name", WAYS_IN)
def test_each_key_shows_once_and_with_its_one_meaning(visit, name):
    shown = [hint.groups() for hint in hints(visit(name))]
    assert [(key, label) for key, label in shown if label not in MEANINGS[key]] == []
    assert len(dict(shown)) == len(shown)
    assert dict(shown)["esc"] == ("menu" if name in BOARDS_WITH_A_MENU else "back")


@pytest.mark.parametrize("name", WAYS_IN)
def test_help_esc_and_quit_work_everywhere(visit, name):
    player = visit(name)
    depth, typing = len(player.model.screens), isinstance(player.model.screen, FieldScreen)
    if not typing and name != "HelpScreen":
        assert "Keys on this screen" in player.press("?").text
        assert on_show(player.press("esc")) == name
    player.press("esc")
    if name in BOARDS_WITH_A_MENU:
        assert on_show(player) == BOARDS_WITH_A_MENU[name]
    else:
        assert len(player.model.screens) == depth - 1
    assert visit(name).press("q").model.quit != typing


@pytest.mark.parametrize("name", WAYS_IN)
def test_a_click_on_the_key_line_does_what_the_key_does(visit, name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for hint in hints(visit(name)):
        key = "left" if hint[1] == "arrows" else hint[1].partition("/")[0]
        if (name, key) != ("SaveScreen", "enter"):  # the file can be written only once
            spot = hint.start(), 23
            clicked = visit(name).send(Click("left", *spot), Release("left", *spot))
            pressed = visit(name).press(key)
            assert (clicked.text, clicked.model.quit) == (pressed.text, pressed.model.quit), key
