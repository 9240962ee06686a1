import json
import subprocess
import sys
from contextlib import closing

import pytest

from minesweeper_tui.storage import folders
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import PROGRAM, ROOT
from tests.support.in_process import minesweeper, refusal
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


def test_eight_programs_that_finish_at_once_all_count(board_file):
    command = [*PROGRAM, "--plain", "--board", board_file("___*")]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    programs = [subprocess.Popen(command, cwd=ROOT, **pipes) for _ in range(8)]
    for program in programs:
        program.stdout.readline()
    for program in programs:
        program.stdin.write(b"1\n")
        program.stdin.flush()
    assert [program.communicate()[1] for program in programs] == [b""] * 8
    assert played() == 8


def test_a_folder_that_cannot_be_written_is_announced_and_so_is_the_unsaved_game(home, win):
    home.write_text("a file where the folder should be")
    notice, at_the_end = win()
    assert "the latest play in 1 game" in at_the_end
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
        assert (store.history.statistics(0).played, len(store.take_notices())) == (1, 1)
        store.close()
    assert played() == 1


def limit_pages(store, pages):
    """Stand in for a full disk. The limit holds only on the connection that sets it."""
    store.database.read(lambda db: db.execute(f"PRAGMA max_page_count = {pages}"))


def test_each_spell_of_a_full_disk_is_announced_and_so_is_what_stays_unsaved(home):
    store = Store(str(home))
    player = Player(store=store).press("space", "home", "pgup")
    for _ in range(2):
        limit_pages(store, 100_000)
        store.save(player.model.session)
        saved = list(player.game.log)
        limit_pages(store, 1)
        player.press(*"ff" * 400)
    store.close()
    full, room, full_again, at_the_end = store.take_notices()
    assert ("disk is full" in full, full_again) == (True, full)
    assert room == "Saving works again, and nothing was lost."
    assert at_the_end.endswith("disk is full): the latest play in 1 game.")
    with closing(Store(str(home))) as again:
        assert again.resume().game.log[: len(saved)] == saved


def python(code, *arguments, typed=""):
    """Run the program after some code of our own."""
    code += "\nfrom minesweeper_tui.cli.main import main\nraise SystemExit(main())"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=ROOT)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a limit on the size of files")
def test_a_full_disk_after_a_kill_still_shows_the_games_in_the_log(home):
    python(f"""
import os
from minesweeper_tui.storage.store import Store
from tests.support.player import Player
player = Player(store=Store({str(home)!r})).press("space").clear()
os._exit(0)""")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert json.loads(python(no_room, "stats", "--json").stdout)["played"] == 1
    assert played() == 1


@pytest.mark.parametrize("module", ["sqlite3", "_sqlite3"])
def test_without_sqlite_the_game_plays_and_says_that_it_cannot_save(board_file, module):
    missing = f"import sys; sys.modules[{module!r}] = None"
    result = python(missing, "--plain", "--board", board_file("___*"), typed="1\n")
    assert (result.returncode, "You win" in result.stdout) == (0, True)
    assert "(this Python has no sqlite3 module). Play goes on." in result.stderr
    for command in ("stats", "history", "replay", "export last --format text"):
        result = python(missing, *command.split())
        (line,) = result.stderr.splitlines()
        assert (result.returncode, "no sqlite3 module" in line) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_data_folder_is_private(home, win):
    win()
    assert home.stat().st_mode & 0o777 == 0o700


def test_an_error_that_is_no_corruption_sets_nothing_aside(home, win):
    win()
    sql(home, "ALTER TABLE recent RENAME TO other")
    assert "no such table" in win()[0]
    assert (played(), list(home.glob("*damaged*"))) == (1, [])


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


@pytest.mark.parametrize(("version", "cause"), [(99, "newer version"), (0, "other program")])
def test_a_store_of_an_unknown_format_is_left_untouched(home, win, version, cause):
    win()
    sql(home, f"PRAGMA user_version = {version}")
    before = (home / "games.db").read_bytes()
    assert [cause in notice for notice in win()] == [True, True]
    assert cause in refusal("stats")
    assert (home / "games.db").read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    ["UPDATE moves SET action = 'x'", "DELETE FROM layouts", "UPDATE games SET width = 'x'"],
)
def test_a_damaged_game_is_named(home, win, statement):
    win()
    sql(home, statement)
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


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a limit on the size of files")
def test_a_first_start_on_a_full_disk_leaves_no_empty_store(home):
    python("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", "stats")
    assert [path.name for path in home.iterdir()] == ["games.lock"]
