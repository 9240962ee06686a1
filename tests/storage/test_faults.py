import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from minesweeper_tui.storage import folders
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.effects import save
from tests.support.commands import PROGRAM, ROOT, minesweeper, refusal
from tests.support.player import Player


def played():
    return json.loads(minesweeper("stats", "--json").stdout)["played"]


@pytest.fixture
def win(board_file):
    def play():
        result = minesweeper("--plain", "--board", board_file("___*"), typed="1\n")
        assert (result.returncode, "You win" in result.stdout) == (0, True)
        return result.stderr.splitlines()

    return play


def test_twenty_programs_that_finish_at_once_all_count(board_file):
    command = [*PROGRAM, "--plain", "--board", board_file("___*")]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    programs = [subprocess.Popen(command, cwd=ROOT, **pipes) for _ in range(20)]
    for program in programs:
        program.stdout.readline()
    for program in programs:
        program.stdin.write(b"1\n")
        program.stdin.flush()
    assert [program.communicate()[1] for program in programs] == [b""] * 20
    assert played() == 20


def test_a_folder_that_cannot_be_written_gives_one_notice(home, win):
    home.write_text("a file where the folder should be")
    (notice,) = win()
    assert f"Games cannot be saved in {home}" in notice


def test_a_read_only_store_still_shows_its_games(home, win, monkeypatch):
    win()

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    # File modes would not stop root, who runs many test machines.
    with monkeypatch.context() as patch:
        patch.setattr("os.open", refuse)
        store = Store(str(home))
    assert "You win" in Player(store=store).press("space").clear().text
    assert (store.statistics(0).played, len(store.take_notices())) == (2, 1)
    store.close()
    assert played() == 1


def test_a_full_disk_gives_one_notice_and_the_game_is_saved_once_there_is_room(home):
    store = Store(str(home))
    store.database.run(lambda db: db.execute("PRAGMA max_page_count = 1"))
    player = Player(store=store).press("space")
    for _ in range(3):
        save(player.press("home", "pgup", *"ff" * 200).model, store)
    (notice,) = store.take_notices()
    assert "disk is full" in notice
    store.database.run(lambda db: db.execute("PRAGMA max_page_count = 100000"))
    store.close()
    with closing(Store(str(home))) as again:
        assert again.resume().game.log == player.game.log


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["overwritten", "cut short", "bad pages"],
)
def test_a_damaged_store_is_set_aside_and_the_player_is_told_where(home, win, damage):
    win()
    broken = damage((home / "games.db").read_bytes())
    (home / "games.db").write_bytes(broken)
    (notice,) = win()
    (aside,) = [path for path in home.glob("games.db.damaged-*") if path.name[-1].isdigit()]
    assert (str(aside) in notice, aside.read_bytes()) == (True, broken)
    assert played() == 1


def edit(home, statement):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        db.execute(statement)


def test_a_store_from_a_newer_version_is_left_untouched(home, win):
    win()
    edit(home, "PRAGMA user_version = 99")
    before = (home / "games.db").read_bytes()
    (notice,) = win()
    assert "newer version" in notice
    assert "newer version" in refusal("stats")
    assert (home / "games.db").read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    ["UPDATE moves SET action = 'x'", "DELETE FROM layouts", "UPDATE games SET width = 'x'"],
)
def test_a_damaged_game_is_named(home, win, statement):
    win()
    edit(home, statement)
    assert "game 1 is damaged" in refusal("replay", "1", "--json")


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {}, "user/.local/share"),
        ("linux", {"XDG_DATA_HOME": "xdg"}, "xdg"),
        ("darwin", {}, "user/Library/Application Support"),
        ("win32", {"LOCALAPPDATA": "local"}, "local"),
    ],
)
def test_each_platform_has_its_usual_folder(tmp_path, monkeypatch, platform, variables, expected):
    monkeypatch.delenv("MINESWEEPER_HOME")
    monkeypatch.setattr("sys.platform", platform)
    for name, value in variables.items():
        monkeypatch.setenv(name, str(tmp_path / value))
    assert folders.data_folder() == str(tmp_path / expected / "minesweeper_tui")
