import json
import signal
from contextlib import closing

import pytest

from minesweeper_tui.cli.arguments import parse
from minesweeper_tui.cli.start import Start
from minesweeper_tui.storage.store import Store
from tests.screen.test_terminals import script
from tests.support.boards import SMALL
from tests.support.commands import minesweeper

BOARD = "1 _ _ 1 # # #", "2 _ _ 1 F [#] #"


def stored_seconds():
    return json.loads(minesweeper("replay", "--json").stdout or "{}").get("seconds", 0)


@pytest.fixture
def playing(launch, board_file):
    terminal = launch("--board", board_file(SMALL))
    terminal.press("home", "pgup", "space", "down", "L", "f", "right")
    terminal.await_cells(*BOARD)
    return terminal


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (lambda terminal: terminal.press("q"), 0),
        (lambda terminal: terminal.press("ctrl-c"), 130),
        (lambda terminal: terminal.press("ctrl-\\"), 131),
        (lambda terminal: terminal.process.terminate(), 143),
    ],
    ids=["q", "ctrl-c", "ctrl-backslash", "sigterm"],
)
def test_every_ending_restores_the_terminal_and_saves_the_game(launch, playing, end, status):
    end(playing)
    assert playing.await_exit() == status
    playing.assert_restored()
    launch().await_cells(*BOARD, "Here is your game")


def test_a_closed_terminal_saves_the_game(launch, playing):
    playing.hang_up()
    playing.await_exit()
    launch().await_cells(*BOARD)


def test_kill_9_loses_at_most_the_last_second(launch, playing):
    playing.await_(lambda: stored_seconds() >= 1)
    playing.process.send_signal(signal.SIGKILL)
    playing.await_exit()
    again = launch()
    assert "Time 0:00" not in again.text
    again.await_cells(*BOARD)


def test_a_second_window_leaves_the_first_one_its_game(launch, playing):
    playing.await_(stored_seconds)
    second = launch()
    second.await_text("Beginner 9x9")
    second.press("space", "m", *["up"] * 4, "space")
    second.await_text("History", "unfinished")
    second.press("down", "space")
    second.await_text("game 1 is open in another window")


def test_the_next_start_keeps_the_level_but_not_the_rules_that_flags_gave(launch, home):
    first = launch("--level", "intermediate", "--deal", "random", "--win", "flags")
    first.await_text("Intermediate 16x16   random")
    first.press("q")
    first.await_exit()
    launch().await_text("Intermediate 16x16   no-guess")
    with closing(Store(str(home))) as store:
        assert Start(parse([]), store).options.win == "either"


@pytest.mark.parametrize("left", [("last_deal", "random"), ("last_difficulty", "evil")])
def test_a_flag_that_an_earlier_release_remembered_is_forgotten(launch, home, left):
    with closing(Store(str(home))) as store:
        store.remember(*left)
    launch().await_text("Beginner 9x9   no-guess")
    with closing(Store(str(home))) as store:
        assert Start(parse([]), store).options.difficulty is None


def test_the_menus_daily_board_goes_by_the_local_date(launch):
    # It is 04:00 on 2026-12-22 in UTC, and the evening before in Los Angeles.
    evening = """
import os, time
os.environ["TZ"] = "PST8"
time.tzset()
time.time = lambda: 20_809 * 86_400 + 4 * 3600"""
    terminal = launch(program=script(evening))
    terminal.press("m", "6", "space")
    terminal.await_text("daily no-guess", "[_]")
    terminal.press("q")
    terminal.await_exit()
    played = minesweeper("export", "last", "--format", "text").stdout
    assert played == minesweeper("generate", "--daily", "2026-12-21").stdout != ""


def test_replay_opens_on_the_full_screen(launch, board_file):
    minesweeper("--plain", "--board", board_file(SMALL), typed="1 1\n4 2\n")
    terminal = launch("replay", ready="needless")
    terminal.press("tab")
    terminal.await_text("Move 1/2", "A needless guess", "+#")


def test_a_notice_shows_beside_the_board(launch, home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "pink"')
    launch().await_text("theme must be", "colour-blind", "[#]")


def test_mistakes_in_the_settings_that_have_no_room_are_listed_at_the_end(launch, home):
    home.mkdir()
    (home / "settings.toml").write_text("wrap = 3\ntheme = 4")
    terminal = launch()
    terminal.await_(lambda: "Quit to see 1 more." in terminal.beside("Mines 10"))
    terminal.press("q")
    terminal.await_(lambda: "thememustbeoneof" in "".join(terminal.text.split()))


def test_only_the_very_first_start_says_what_the_game_is(launch):
    first = launch(ready="Reveal every cell")
    first.press("q")
    first.await_exit()
    assert "Reveal every cell" not in launch(ready="Press space").text
