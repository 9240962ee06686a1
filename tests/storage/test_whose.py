"""Whose an imported game is, when two games are one, and which set a time."""

import json
import os
import shutil
from contextlib import closing

import pytest

from minesweeper_tui.engine.game import Action
from minesweeper_tui.play.session import Assist
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import ROOT
from tests.support.commands import minesweeper as in_a_process
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.tools.staging import about_to_lose, played


@pytest.fixture
def replay(tmp_path):
    """Writes a replay on a row of nine cells, with the mine at one of 3 to 7."""
    (folder := tmp_path / "replays").mkdir()

    def write(player, mine, seconds, stamp="2024-03-01 10:00:00", *, mode="Classic", won=True):
        row = "".join("*" if x == mine else "0" for x in range(1, 10))
        header = f"RawVF_Version: Rev6.1\nPlayer: {player}\nTimestamp: {stamp}\nMode: {mode}"
        clicks = [(0, 1), (seconds, 9 if won else mine)]
        events = [f"{t} {e} {x} 1 ({16 * x - 8} 8)" for t, x in clicks for e in ("lc", "lr")]
        path = folder / f"{len(os.listdir(folder))}.rawvf"
        board = f"Width: 9\nHeight: 1\nMines: 1\nBoard:\n{row}\nEvents:"
        path.write_text("\n".join([header, board, *events]))
        return path

    write.folder = folder
    return write


def history(*options):
    return json.loads(minesweeper("history", "--json", *options).stdout)["games"]


def stats():
    return json.loads(minesweeper("stats", "--json").stdout)


def best():
    return [(table["played"], table["best_seconds"]) for table in stats()["levels"]]


def test_a_replay_is_someone_elses_until_it_is_claimed(replay, home):
    ann, bob = replay("Ann", 3, 20), replay("Bob", 4, 5, won=False)
    said = minesweeper("import", ann, bob).stdout
    assert "Someone else's: 2 (Ann, Bob)" in said
    assert "--mine" in said
    assert (stats()["played"], best(), [g["mine"] for g in history()]) == (0, [], [False] * 2)
    with closing(Store(str(home))) as store:
        assert (store.unreviewed(9), store.latest(9)) == ([], [])
    assert "Yours: 1," in minesweeper("import", ann, "--mine").stdout
    assert best() == [(1, 20)]
    assert [(g["player"], g["mine"]) for g in history("--player", "ANN")] == [("Ann", True)]


def test_replays_under_your_name_are_yours_even_from_an_earlier_release(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-3.db", home / "games.db")
    before = stats()["played"]
    assert [(g["player"], g["mine"]) for g in history() if g["deal"] == "imported"] == [
        (None, False),
        ("Ann", False),
    ]
    (home / "settings.toml").write_text('name = "ann"')
    assert (stats()["played"], history("--player", "Ann")[0]["mine"]) == (before + 1, True)


def test_a_name_given_in_the_settings_claims_its_replays_at_once(replay, home):
    minesweeper("import", replay("Ann", 3, 20))
    with closing(Store(str(home))) as store:
        Player(store=store).press("m").choose("Settings").choose("Your name").press(*"Ann", "enter")
        assert store.history.statistics(0).played == 1


def test_a_key_in_the_history_claims_a_player_and_gives_them_back(replay, home):
    for mine, player in enumerate(["Bob", "Ann", "Ann"], 3):
        replay(player, mine, 10 * mine, f"2024-03-0{mine} 10:00:00")
    minesweeper("import", replay.folder)
    with closing(Store(str(home))) as store:
        player = Player(store=store).press("m").choose("History")
        assert (player.text.count("Ann  "), "C claim" in player.text) == (2, True)
        assert "They used" in player.press("enter").panel
        assert "It counts as yours." in player.press("esc", "C").prose
        assert "You used" in player.press("enter").panel
        player.press("esc")
        assert best() == [(2, 40)]
        assert "If that is you, claim their games." in player.press("C").prose
    assert best() == []


def test_the_lessons_of_someone_elses_game_leave_learn(home, tmp_path):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-3.db", home / "games.db")
    number = history("--player", "Ann")[0]["number"]
    sql(home, f"REPLACE INTO moments VALUES ({number}, 1, '1-1', 0)")
    with closing(Store(str(home))) as store:
        assert number not in [moment.game for moment in store.learning().moments]
        store.history.claim("Ann", mine=True)
        assert number in [moment.game for moment in store.learning().moments]


def test_old_games_do_not_push_recent_ones_out_of_learn(replay, home):
    with closing(Store(str(home))) as store:
        store.leave(played("beginner", 1))
    for seconds in range(1, 111):
        replay("Ann", 3 + seconds % 5, seconds)
    minesweeper("import", replay.folder, "--mine")
    with closing(Store(str(home))) as store:
        assert [number for number, _ in store.unreviewed(1)] == [1]


def test_two_homes_that_import_one_folder_merge_into_the_same_games(replay, tmp_path, monkeypatch):
    paths = [replay("Ann", 3, 9, stamp=""), replay("Ann", 4, 8), replay("Bob", 5, 7)]
    for index, zone in enumerate(["Asia/Tokyo", "America/Los_Angeles"]):
        monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / str(index)))
        monkeypatch.setenv("TZ", zone)
        os.utime(paths[0], (1e9 + index, 1e9 + index))
        in_a_process("import", replay.folder, *["--player", "Ann", "--mine"] * (index == 0))
    assert minesweeper("import", tmp_path / "0" / "games.db").stdout.startswith("No new games")
    assert (len(history()), best()) == (3, [(2, 8)])


def undone_loss():
    session = about_to_lose("beginner", 1, 0.5)
    session.play(Action.REVEAL, session.cursor)
    session.step(Action.UNDO)
    for cell in session.grid.cells():
        if not (session.game.over or session.game.layout.mask[cell]):
            session.clock.seconds += 0.1
            session.play(Action.REVEAL, cell)
    return session


def win_by_flags():
    session = played("beginner", 2, 0.3)
    for cell in session.game.layout.mine_cells():
        if session.game.targets(Action.REVEAL, cell):
            session.clock.seconds += 1
            session.play(Action.FLAG, cell)
    return session


@pytest.mark.parametrize("game", [lambda: played("beginner", 3), undone_loss, win_by_flags])
def test_your_own_export_is_your_game_by_any_way_in(game, home, tmp_path, monkeypatch):
    with closing(Store(str(home))) as store:
        store.leave(game())
    own, file = history(), tmp_path / "game.rawvf"
    minesweeper("export", "last", "-o", file)
    assert "0 added, 1 already there" in minesweeper("import", file, "--mine").stdout
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "other"))
    minesweeper("import", file, "--mine")
    (copy,) = history()
    assert (copy["started"], copy["outcome"]) == (own[0]["started"], "won")
    assert copy["assisted"] == (game is undone_loss)
    minesweeper("backup", tmp_path / "backup")
    minesweeper("import", home / "games.db")
    assert history() == own
    monkeypatch.setenv("MINESWEEPER_HOME", str(home))
    minesweeper("import", tmp_path / "backup")
    assert history() == own
    minesweeper("backup", tmp_path / "own")
    minesweeper("history", "--clear", "--yes")
    for path in (file, tmp_path / "own"):
        minesweeper("import", path)
    assert history() == [own[0] | {"number": 2}]


def test_a_replay_from_the_future_leaves_your_streak_alone(replay, home, tmp_path, monkeypatch):
    def play(folder, session):
        with closing(Store(str(folder))) as store:
            store.leave(session)

    lost = about_to_lose("beginner", 1, 0.5)
    lost.play(Action.REVEAL, lost.cursor)
    minesweeper("import", replay("Ann", 3, 9, "2036-01-01 10:00:00"))
    play(home, lost)
    for seed in (2, 3):
        play(tmp_path / "other", played("beginner", seed))
    minesweeper("import", tmp_path / "other" / "games.db")
    assert [table["streak"] for table in stats()["levels"]] == [2]


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_first_fair_play_of_a_board_sets_a_time(replay, order):
    paths = [
        replay("Ann", 3, 14, "2024-03-01 10:00:00"),
        replay("Ann", 3, 4, "2024-03-02 10:00:00"),
        replay("Ann", 4, 3, mode="UPK"),
        replay("Ann", 5, 2, mode="Cheat"),
    ]
    for path in paths[::order]:
        minesweeper("import", path, "--mine")
    assert best() == [(4, 14)]


def test_a_deleted_replay_comes_back_as_it_was(replay):
    path = replay("Ann", 3, 14)
    minesweeper("import", path, "--mine")
    minesweeper("history", "--clear", "--yes")
    assert "1 had been deleted here" in minesweeper("import", path).stdout
    assert [(g["number"], g["assisted"], g["mine"]) for g in history()] == [(1, False, False)]


def test_a_probed_win_is_no_win_for_a_streak(home):
    with closing(Store(str(home))) as store:
        for seed in range(3):
            session = played("beginner", seed)
            session.assists = {Assist.PROBE} if seed == 1 else set()
            store.leave(session)
    (table,) = stats()["levels"]
    assert (table["won"], table["streak"], table["best_streak"]) == (3, 2, 2)
