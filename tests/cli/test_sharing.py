"""The line that tells of a win, the player's name, and the words for someone else's replay."""

import re
import shlex
from contextlib import closing

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Options, daily_options
from minesweeper_tui.engine.game import Action, WinRule
from minesweeper_tui.formats.sharing import win_line
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Paste, Resize
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.tools.staging import played

CODE = "4x3:1,2,mf7b"


def begun(options):
    session = Session(options)
    session.deal_and_play(Action.REVEAL, options.start or session.grid.cell(3, 1), unwatched)
    session.clock.seconds = 12.34
    return session


@pytest.mark.parametrize(
    "options",
    [
        Options(seed=5),
        Options(LEVELS["1d"], seed=5),
        Options(LEVELS["expert"], seed=5).numbered(3),
        Options(LEVELS["expert"], Deal.SAFE, seed=5),
        Options(LEVELS["expert"], seed=5, difficulty=Difficulty.MEDIUM),
    ],
)
def test_the_command_of_a_win_gives_the_same_mines(options):
    session = begun(options)
    told, _, command = win_line(session, 0).partition(" Try it: minesweeper ")
    assert told == f"I won {options.level.title} in 12.34 s."
    assert len(command) < 90
    printed = minesweeper("generate", *shlex.split(command)).stdout
    assert re.sub("[^*\n]", "_", printed).split()[-session.grid.height :] == (
        re.sub("[^*\n]", "_", str(session.game.layout)).split()
    )


def test_a_daily_win_names_its_date_and_streak():
    session = begun(daily_options(LEVELS["beginner"], 20_000, WinRule.EITHER))
    assert win_line(session, 3) == (
        "I won the Beginner daily of 2024-10-04 in 12.34 s, 3 days in a row."
        " Try it: minesweeper --daily 2024-10-04 --level beginner"
    )


def test_share_shows_a_win_and_takes_a_friends_line():
    player = Player(level="beginner", seed=1).press("space").wait(2).clear()
    assert "I won Beginner in 2.00 s" in player.press("@").text
    player.press("esc", "m").choose("New game").choose("A friend's board")
    assert "That is a command" in player.press(*"minesweeper --daily", "enter").text
    player.press("ctrl-u", *f"I won. Try it: minesweeper --board {CODE}", "enter", "space")
    assert player.game.position.rows() == ["####", "111#", "__1#"]


def test_the_menu_takes_a_command_whose_board_is_written_out():
    friend = Player().press("m").send(Paste("minesweeper --board __*___*_")).press("enter")
    assert str(friend.model.session.options.layout).strip() == "__*___*_"


def test_the_menu_takes_all_that_a_win_copies():
    player = Player(level="expert", seed=1).press("space").clear().press("@")
    assert "--seed 1" in player.model.clipboard
    friend = Player().press("m").send(Paste(player.model.clipboard)).press("enter", "space")
    assert friend.game.layout.mask == player.game.layout.mask


def test_a_win_that_is_undone_and_made_again_keeps_its_time():
    player = Player(seed=1).press("space").wait(2).clear().press("u").wait(5).press("ctrl-r")
    assert "You win! 2.00 s" in player.panel
    assert "I won Beginner in 2.00 s." in player.press("@").text


def test_a_win_after_an_undone_loss_is_shared_as_assisted():
    player = Player(seed=1).press("space").wait(2).blunder().press("u").clear()
    assert "in 2.00 s, assisted." in player.press("@").text


def test_a_code_too_long_to_show_is_not_taken_for_the_last_games(home):
    with closing(Store(str(home))) as store:
        for level in ("expert", "beginner"):
            store.leave(played(level, 1))
        player = Player(store=store).press("m").choose("History").press("down", "v", "@")
        assert player.model.clipboard.count("30x16:") == 1
        assert "minesweeper export GAME --format tatham" in player.send(Resize(40, 12)).prose


def test_there_is_nothing_to_share_before_the_first_reveal():
    assert "no board to share before the first reveal" in Player().press("@").panel


def test_the_name_is_typed_in_the_menu():
    player = Player().press("m").choose("Settings").choose("Your name").press(*"Zoë", "enter")
    assert "Zoë" in player.text
    assert player.store.preferences()["name"] == "Zoë"


def test_an_export_has_the_name_and_only_anothers_review_says_they(home, tmp_path):
    minesweeper("--plain", "--board", CODE, typed="1 1\n")
    settings, path = home / "settings.toml", tmp_path / "game.RAWVF"
    settings.write_text('name = "Ada\\u001b\\nL"')
    minesweeper("export", "last", "-o", path)
    assert "\nPlayer: Ada L\n" in path.read_text()
    assert "You could have" in minesweeper("replay", path).stdout
    settings.unlink()
    review = minesweeper("replay", path).stdout
    assert "They could have" in review
    assert not re.search("(?i)you", review)


def test_an_export_with_no_format_says_how_to_give_one(tmp_path):
    assert "give --format" in minesweeper("export", CODE, "-o", tmp_path / "a.png").stderr
    assert not (tmp_path / "a.png").exists()


def test_autoplay_says_why_it_always_wins_only_where_it_does():
    assert "logic alone" in minesweeper("autoplay", "--games", 2).stdout
    assert "logic alone" not in minesweeper("autoplay", "--games", 2, "--deal", "safe").stdout
