"""Importing other programs' replays."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from minesweeper_tui.storage import merge
from tests.formats.test_samples import SAMPLES
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper
from tests.support.replays import WIN, avf, evf, rmv

LOSS = "lc lr 1 3, lc lr 1 1"


def history():
    return json.loads(minesweeper("history", "--json").stdout)["games"]


@pytest.fixture
def folder(tmp_path):
    (deeper := tmp_path / "replays" / "old").mkdir(parents=True)
    (deeper / "won.AVF").write_bytes(avf(WIN))
    (deeper / "won again.rmv").write_bytes(rmv(WIN))
    for name, data in {
        "cut.avf": avf(WIN)[:40],
        "lost.evf": evf(LOSS, b"=Bob"),
        "notes.txt": b"practise more",
        "._lost.evf": b"\0\5",
    }.items():
        (deeper.parent / name).write_bytes(data)
    return deeper.parent


def test_a_folder_comes_in_once_and_a_bad_file_stops_nothing(folder):
    first = minesweeper("import", folder, "--mine")
    assert "Of 4 replays: 2 added, 1 refused, 1 already there." in first.stdout
    assert "cut.avf: byte 40: the AVF replay is cut short" in first.stderr
    assert "0 added, 1 refused, 3 already there" in minesweeper("import", folder).stdout
    games = {(game["player"], game["outcome"], game["deal"]) for game in history()}
    assert games == {("Ann", "won", "imported"), ("=Bob", "lost", "imported")}
    assert "'=Bob" in minesweeper("history", "--csv").stdout
    (table,) = json.loads(minesweeper("stats", "--json").stdout)["levels"]
    assert (table["deal"], table["played"], table["best_seconds"]) == ("imported", 2, 1.2)


def test_a_replay_keeps_its_date_and_is_the_last_game_if_there_is_no_other(folder):
    minesweeper("import", folder / "old" / "won.AVF")
    assert history()[0]["started"] == "2020-01-01 01:01"
    assert json.loads(minesweeper("replay", "last", "--json").stdout)["player"] == "Ann"


def test_only_the_named_players_games_are_taken(folder):
    assert "1 by other players" in minesweeper("import", folder, "--player", "ann").stdout
    assert [game["player"] for game in history()] == ["Ann"]


def test_ctrl_c_keeps_what_is_done(folder, monkeypatch):
    def once(*arguments, add=merge.add_replay, **options):
        if options["session"].player == "Ann":
            raise KeyboardInterrupt
        return add(*arguments, **options)

    monkeypatch.setattr(merge, "add_replay", once)
    result = minesweeper("import", folder)
    assert (result.returncode, "Stopped early" in result.stdout) == (130, True)
    assert [game["player"] for game in history()] == ["=Bob"]


@pytest.mark.skipif(not SAMPLES.exists(), reason="the real replays are not here")
def test_a_real_replay_has_the_date_of_its_stamp():
    minesweeper("import", SAMPLES / "beginner-question-marks-won.avf")
    assert history()[0]["started"] == "2021-06-03 23:14"


@pytest.mark.parametrize("way", ["opened", "merged"])
def test_format_3_comes_back_whole_and_clearing_leaves_none_of_it(home, way):
    def rows(path, query):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()

    home.mkdir(exist_ok=True)
    fixture = shutil.copy(ROOT / "tests" / "fixtures" / "format-3.db", home.parent / "kept.db")
    if way == "opened":
        shutil.copy(fixture, home / "games.db")
    else:
        minesweeper("import", fixture)
    imported = {(g["player"], g["outcome"]) for g in history() if g["deal"] == "imported"}
    assert imported == {("Ann", "won"), (None, "lost")}
    ideas = "SELECT * FROM ideas"
    assert rows(home / "games.db", ideas) == rows(fixture, ideas) != []
    minesweeper("history", "--clear", "--yes")
    assert rows(home / "games.db", ideas) == []
    assert rows(home / "games.db", "SELECT DISTINCT player FROM games") == [(None,)]


def test_a_win_by_flags_comes_in_and_an_abandoned_game_does_not(tmp_path):
    (tmp_path / "flags.avf").write_bytes(avf("lc lr 1 3, rc rr 1 1, rc rr 4 2"))
    (tmp_path / "left.avf").write_bytes(avf("lc lr 1 3, rc rr 1 1"))
    assert "left.avf: its game was not played to the end" in minesweeper("import", tmp_path).stderr
    assert [(game["player"], game["outcome"]) for game in history()] == [("Ann", "won")]
