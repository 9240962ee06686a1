import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Difficulty
from minesweeper_tui.records.standings import Order, Selection
from minesweeper_tui.storage.store import Store
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player
from tests.tools.staging import career, played


@pytest.fixture
def stored(home):
    """Five beginner games, of which the fourth is lost, and an unfinished intermediate one."""
    with closing(Store(str(home))) as store:
        for session in [*career("beginner", 5), played("intermediate", 1, 0.7)]:
            store.leave(session)


def games(*options):
    return json.loads(minesweeper("history", "--json", *options).stdout)["games"]


def numbers(*options):
    return [game["number"] for game in games(*options)]


def agrees_with_its_replay(game):
    replay = json.loads(minesweeper("replay", game["number"], "--json").stdout)
    fields = "outcome", "seconds", "bbbv", "bbbv_per_second", "efficiency", "grade"
    assert {name: game[name] for name in fields} == {name: replay[name] for name in fields}


def test_json_has_the_figures_of_the_replay(stored):
    for game in games("--count", 3):
        agrees_with_its_replay(game)


def test_games_of_the_release_have_figures_and_their_old_lines(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    lines = re.sub(r"\S{10} \d\d:\d\d", "when", minesweeper("history").stdout).splitlines()
    assert lines[0] == "     6  when  6x4/3        fixed      unfinished    4.00 s assisted"
    assert lines[5] == "     1  when  beginner     no-guess   won          12.50 s"
    first = games("--sort", "speed")
    agrees_with_its_replay(first[0])
    assert games("--sort", "speed") == first


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--level Beginner --outcome won --sort oldest", [1, 2, 3, 5]),
        ("--level 16x16/40", [6]),
        ("--outcome lost", [4]),
        ("--outcome unfinished", [6]),
        ("--level expert", []),
    ],
)
def test_filters(stored, options, expected):
    assert numbers(*options.split()) == expected


@pytest.mark.parametrize(
    ("order", "field", "sign"),
    [
        ("time", "seconds", 1),
        ("3bv", "bbbv", -1),
        ("speed", "bbbv_per_second", -1),
        ("efficiency", "efficiency", -1),
    ],
)
def test_sorting_puts_the_best_first(stored, order, field, sign):
    values = [sign * game[field] for game in games("--outcome", "won", "--sort", order)]
    assert len(values) == 4
    assert values == sorted(values)


def test_a_sorted_list_shows_the_figure(stored):
    line = minesweeper("history", "--sort", "3bv", "--count", 1).stdout
    assert line.endswith(f"3BV {games('--sort', '3bv')[0]['bbbv']}\n")


def test_csv_says_what_json_says(stored):
    rows = csv.DictReader(minesweeper("history", "--csv").stdout.splitlines())
    texts = [{k: "" if v is None else str(v) for k, v in game.items()} for game in games()]
    assert list(rows) == texts


def test_no_formula_or_control_character_reaches_the_csv(stored, home):
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        for number, text in enumerate(["=1+1", "\t@A1", "-2\x1b[2J", " +3", 'a\r\n=4,"=5'], 1):
            db.execute("UPDATE games SET deal = ?1, grade = ?1 WHERE number = ?2", (text, number))
    rows = list(csv.reader(minesweeper("history", "--csv").stdout.splitlines()))
    assert len(rows) == 7
    for cell in (cell for row in rows for cell in row):
        assert cell.isprintable()
        assert not cell.lstrip().startswith(tuple("=+-@"))


def test_deleting_asks_first(stored):
    for typed in ("", "\n", "n\n", "yesterday\n"):
        out = minesweeper("history", "--delete", 4, typed=typed).stdout
        assert re.fullmatch(r"Delete game 4 \(beginner, lost, .*Nothing is deleted.\n", out)
    assert "Game 4 deleted." in minesweeper("history", "--delete", 4, typed="Y\n").stdout
    assert minesweeper("history", "--delete", "last", "--yes").stdout == "Game 6 deleted.\n"
    assert numbers() == [5, 3, 2, 1]
    assert "there is no game 4" in refusal("history", "--delete", 4, "--yes")


def test_clearing_asks_first(stored):
    assert "Delete ALL" in minesweeper("history", "--clear").stdout
    assert "6 games deleted." in minesweeper("history", "--clear", typed="yes\n").stdout
    assert minesweeper("history").stdout == "No games yet.\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--clear --yes --count 3", "--count does not go with"),
        ("--clear --yes --outcome lost", "--outcome does not go with"),
        ("--delete= --yes", "GAME"),
        ("--delete 99999999999999999999 --yes", "GAME"),
        ("--yes", "--yes goes with"),
        ("--level hard", "--level is beginner"),
    ],
)
def test_a_doubtful_request_is_refused(options, cause):
    assert cause in refusal("history", *options.split())


def test_stats_keeps_quick_play_and_a_difficulty_apart(home):
    with closing(Store(str(home))) as store:
        for seed, difficulty in enumerate([None, Difficulty.EASY] * 2):
            player = Player(store=store, seed=seed, difficulty=difficulty)
            player.model.session.quick = seed > 1
            player.press("space").clear()
    levels = json.loads(minesweeper("stats", "--json").stdout)["levels"]
    assert {(each["deal"], each["difficulty"], each["quick"]) for each in levels} == {
        ("no-guess", difficulty, quick) for difficulty in (None, "easy") for quick in (False, True)
    }
    assert "easy+quick" in minesweeper("stats").stdout


@pytest.mark.parametrize("selection", [Selection(graded=True), Selection(order=Order.SPEED)])
def test_figures_are_kept_once_they_are_worked_out(stored, home, selection):
    with closing(Store(str(home))) as store:
        store.database.rows("UPDATE results SET clicks = NULL")
        store.history.entries(selection)
    with closing(Store(str(home))) as store:
        assert store.database.rows("SELECT count(*) FROM results WHERE clicks IS NULL") == [(0,)]
