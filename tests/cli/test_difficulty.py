import json
from contextlib import closing

import pytest

from minesweeper_tui.cli.arguments import parse
from minesweeper_tui.cli.start import Start
from minesweeper_tui.deal import grades
from minesweeper_tui.deal.grades import grade
from minesweeper_tui.deal.options import Deal, Difficulty, Level, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.play.autoplay import tally
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player

ONE_MINE = ("--width", 5, "--height", 5, "--mines", 1)


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def start(store, line):
    return Start(parse(line.split()), store)


def write_settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text)


def win(store, seconds, seed, difficulty):
    player = Player(store=store, seed=seed, difficulty=difficulty and Difficulty(difficulty))
    return player.press("space").wait(seconds).clear()


def test_generate_prints_the_board_that_line_mode_plays_with_its_grade():
    options = ("--difficulty", "HARD", "--seed", 1, "--start", "5,5")
    printed = minesweeper("generate", *options)
    layout = Layout.from_text(printed.stdout)
    assert (grade(layout, layout.start).difficulty, printed.stderr) == ("hard", "")
    assert "Deal: no-guess   Difficulty: hard" in minesweeper("--plain", *options).stdout
    assert json.loads(minesweeper("replay", "--json").stdout)["grade"] == "hard"
    assert minesweeper("export", "last", "--format", "text").stdout == printed.stdout


def test_a_board_that_needs_a_guess_has_no_grade(board_file):
    assert json.loads(minesweeper("replay", board_file("S_*_*"), "--json").stdout)["grade"] is None


@pytest.mark.parametrize("command", ["--plain", "generate", "autoplay"])
def test_a_difficulty_is_refused_beside_what_it_cannot_apply_to(command, board_file):
    for other in (["--deal", "safe"], ["--daily"], ["--board", board_file("S__*")]):
        line = refusal(command, "--difficulty", "easy", *other)
        assert "--difficulty" in line
        assert other[0].removeprefix("--") in line


def test_a_board_too_large_to_grade_is_said_to_be_so_once():
    options = ("--width", 101, "--height", 100, "--mines", 900, "--difficulty", "evil", "--seed", 1)
    assert "too large to have a difficulty" in minesweeper("generate", *options).stderr
    played = minesweeper("--plain", *options, typed="50 50\n50 50\nundo\nredo\n")
    assert played.stdout.count("too large to have a difficulty") == 1
    told = minesweeper("autoplay", *options, "--games", 2, "--jobs", 1).stderr
    assert "No evil board was found for 2 of 2 games" in told


def test_the_nearest_grade_is_named(monkeypatch):
    monkeypatch.setattr(grades, "_WORK", 20_000)
    level = Level.from_size("9x9/2")
    player = Player(level=level, seed=1, difficulty=Difficulty.EVIL).press("space")
    assert "No evil board of this size was found, so this one is easy." in player.panel
    assert tally(Options(level, difficulty=Difficulty.EVIL), range(3)) == (3, 3, 3)
    assert tally(Options(level, difficulty=Difficulty.EASY), range(3)) == (3, 3, 0)


@pytest.mark.parametrize("source", ["file", "menu"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", "hard"),
        ("--level expert", "hard"),
        ("--deal no-guess", "hard"),
        ("--difficulty easy", "easy"),
        ("--difficulty easy --seed 1", "easy"),
        ("--seed 1", None),
        ("--daily", None),
        ("--deal safe", None),
        ("--level 1d", None),
    ],
)
def test_a_chosen_difficulty_gives_way_to_seeds_and_flags(home, store, source, line, expected):
    if source == "file":
        write_settings(home, 'difficulty = "hard"')
    else:
        player = Player(store=store).press("m").choose("New game")
        for _ in range(3):
            player.choose("Difficulty")
    assert start(store, line).options.difficulty == expected


def test_the_games_after_a_seeded_one_ignore_a_chosen_difficulty_too(home, store):
    write_settings(home, 'difficulty = "hard"')
    assert start(store, "--seed 1").settings.difficulty is None


def test_a_settings_file_that_asks_for_two_deals_is_told_so(home, store):
    write_settings(home, 'difficulty = "hard"\ndeal = "safe"')
    begun = start(store, "")
    assert "difficulty hard needs the no-guess deal, not safe" in begun.mistakes[0]
    assert begun.options.deal_asked is Deal.SAFE


def test_a_misspelt_deal_does_not_clash_with_a_difficulty(home, store):
    store.remember("deal", "fair")
    write_settings(home, 'deal = "noguesses"\ndifficulty = "hard"')
    (mistake,) = start(store, "").mistakes
    assert "deal must be one of" in mistake


def test_the_grade_is_shown_in_the_game_after_a_resume_and_in_the_replay(store):
    player = Player(store=store, seed=1, difficulty=Difficulty.MEDIUM).press("space")
    assert "no-guess   medium" in player.frame.text[0]
    resumed = Player()
    resumed.model.begin(store.resume())
    assert "no-guess   medium" in resumed.wait(0).frame.text[0]
    title = player.clear().press("v").frame.text[0]
    assert "Replay" in title
    assert "medium" in title


def test_a_classic_deal_keeps_its_grade_to_itself():
    assert Player(deal=Deal.OPENING, seed=1).press("space").model.session.grade is None


def test_times_are_kept_for_each_difficulty(store):
    assert "Your first easy Beginner time." in win(store, 10, 1, "easy").panel
    assert "Your first medium Beginner time." in win(store, 30, 2, "medium").panel
    assert "Your first Beginner time." in win(store, 5, 3, None).panel
    assert "2nd fastest of 2 easy Beginner wins" in win(store, 20, 4, "easy").panel
    levels = json.loads(minesweeper("stats", "--json").stdout)["levels"]
    assert {(each["deal"], each["difficulty"], each["best_seconds"]) for each in levels} == {
        ("no-guess", None, 5),
        ("no-guess", "easy", 10),
        ("no-guess", "medium", 30),
    }
    rows = [line.split() for line in minesweeper("stats").stdout.splitlines() if "beginner" in line]
    assert {row[1]: row[2] for row in rows} == {"no-guess": "1", "easy": "2", "medium": "1"}
