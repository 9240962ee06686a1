import re
import shutil
from contextlib import closing

import pytest

from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Resize
from minesweeper_tui.wording.tables import change, plot
from tests.support.commands import ROOT
from tests.support.player import Player
from tests.tools.staging import career, played


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def win(store, seconds, seed, *keys):
    return Player(store=store, seed=seed).press("space", *keys).wait(seconds).clear()


def statistics(store, sessions=(), **options):
    """The screen, once it has reviewed every game."""
    for session in sessions:
        store.leave(session)
    player = Player(store=store, seed=99, **options).press("m").choose("Statistics")
    while (wait := program.next_change(player.model)) is not None:
        player.wait(wait)
    return player


def test_with_no_games_it_says_so_and_keys_do_no_harm(store):
    player = statistics(store).press("down", "space", "right", "end")
    assert "No game is finished yet." in player.send(Click("left", 5, 2)).text


def test_it_shows_the_trend_of_time_speed_and_efficiency(store):
    for seed, seconds in enumerate((40, 30, 50, 20, 10, 15)):
        win(store, seconds, seed)
    text = statistics(store).prose
    assert "Median time 25.00 s Won 6 of 6 (100%), 6 without flags." in text
    assert "Time: 15.0 s lately, 40.0 s before" in text
    assert "your last 6 wins, oldest first" in text
    now, before = re.search(r"3BV/s\): (\S+) lately, (\S+) before", text).groups()
    assert float(now) > float(before)
    assert re.search(r"Efficiency: (steady at )?\d+%", text)


def test_plots_wait_for_the_sixth_win(store):
    for seed in range(5):
        win(store, 10 + seed, seed)
    text = statistics(store).text
    assert "3BV/s = clicks needed / seconds taken" in text
    assert "█" not in text
    win(store, 9, 5)
    assert "█" in statistics(store).text


def test_an_assisted_win_counts_but_has_no_time(store):
    win(store, 5, 1, "i")
    text = statistics(store).prose
    assert "Won 1 of 1" in text
    assert "Best times" not in text


def test_a_win_with_a_flag_is_not_flagless(store):
    win(store, 5, 0)
    assert "Won 2 of 2 (100%), 1 without flags." in statistics(store, [played("beginner", 1)]).text


def test_the_ten_best_are_in_order_and_each_opens_its_replay(store):
    for seed in range(12):
        win(store, 30 - seed, seed)
    player = statistics(store)
    assert re.findall(r"(\d+)\.00 s +\S+  \d{4}-", player.text) == list(map(str, range(19, 29)))
    for place in range(10):
        assert f"game {12 - place} " in player.press("space").frame.text[0]
        player.press("m", "down")
    assert "game 10 " in player.choose("21.00 s").frame.text[0]


def test_losses_have_causes_and_a_costly_pattern_is_one_key_from_its_drill(store):
    player = statistics(store, career("beginner", 10))
    causes = re.findall(r"(\d)x (?:opened a cell that had to be a mine|guessed, with)", player.text)
    assert sum(map(int, causes)) == 2
    pattern = re.search(r"> (\S+) +\d+ s stuck", player.press("end").text)[1]
    assert "space practise" in player.text
    assert pattern in player.press("space").frame.text[0].lower()
    assert "Lessons that would help you most" in player.press("m").text


def test_it_opens_on_the_level_in_play_and_turns_to_the_others(store):
    player = statistics(
        store, [played("beginner", 1), played("intermediate", 1)], level="intermediate"
    )
    assert "< Intermediate, no-guess >" in player.text
    assert "< Beginner, no-guess >" in player.press("right").text


def test_a_small_window_reaches_everything(store):
    player, seen = statistics(store, career("beginner", 10), size=(44, 12)), ""
    for _ in range(30):
        seen += player.text
        player.press("down")
    for part in ("Time:", "Best times", "Lessons that would", "10 games played"):
        assert part in seen
    assert "Won 8 of 10" in player.send(Resize(120, 35)).text


def test_games_stored_by_the_release_count(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    with closing(Store(str(home))) as store:
        text = statistics(store).prose
        speed = store.load(1).result.bbbv_per_second
    assert f"1 12.50 s {speed:.2f} " in text
    assert "4 games played, 2 won (50%)" in text


def test_a_plot_runs_from_the_lowest_value_to_the_highest():
    assert plot([10, 25, 17], 3, 2) == [" █ ", "▁██"]
    assert plot([7, 7], 2, 2) == ["  ", "▁▁"]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([9, 4], ("4 last time", None)),
        ([100, 100, 100, 101, 101, 101], ("steady at 101", None)),
        ([5, 5, 900, 8, 8, 8], ("8 lately, 5 before", True)),
        ([8, 8, 8, 5, 5, 5], ("5 lately, 8 before", False)),
    ],
)
def test_a_trend_needs_enough_games_and_a_real_change(values, expected):
    assert change(values, "{:.0f}") == expected


def test_the_figures_show_before_any_game_is_reviewed_and_one_is_reviewed_at_a_time(store):
    for session in career("beginner", 3):
        store.leave(session)
    player = Player(store=store).press("m").choose("Statistics")
    assert "Best times" in player.text
    assert len(store.unreviewed(9)) == 3
    player.wait(1)
    assert len(store.unreviewed(9)) == 2
