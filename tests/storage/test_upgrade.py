"""Upgrades while a window of a real older release is open."""

import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from minesweeper_tui.storage import schema
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import PROGRAM, ROOT
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player

FORMATS = {"a046459": 1, "60501f3": 2}


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases")
    for commit in FORMATS:
        archive = folder / f"{commit}.zip"
        command = ["git", "archive", "-o", archive, commit, "minesweeper_tui"]
        if not shutil.which("git") or subprocess.run(command, cwd=ROOT).returncode:
            pytest.skip("the releases are not in this checkout")
        shutil.unpack_archive(archive, folder / commit)
    return folder


@pytest.fixture
def old_window(releases, home, board_file):
    """Opens an idle window of a release on its own store. It wins a game on leaving."""

    @contextmanager
    def window(commit):
        home.mkdir()
        shutil.copy(ROOT / "tests" / "fixtures" / f"format-{FORMATS[commit]}.db", home / "games.db")
        command = [*PROGRAM, "--plain", "--board", board_file("___*")]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, cwd=releases / commit, text=True, **pipes) as process:
            process.stdout.readline()
            yield process
            if process.returncode is None:
                assert process.communicate("1\n")[1] == ""

    return window


def ask(home, query):
    return sql(home, query)[0][0]


def results(home):
    return ask(home, "SELECT count(*) FROM results")


def win(store, seed):
    Player(store=store, seed=seed).press("space").clear()


def start(home):
    """The games played and the notices, as a new window finds them."""
    with closing(Store(str(home))) as store:
        return store.history.statistics(0).played, store.take_notices()


@pytest.mark.parametrize("commit", FORMATS)
@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_play_begins_once_an_older_window_closes(home, old_window, board_file, commit):
    from tests.support.terminal import Terminal

    with old_window(commit) as window:
        before = results(home)
        assert "close its window first" in refusal("stats")
        with Terminal("--board", board_file("*___")) as terminal:
            terminal.await_text("Waiting")
            assert ask(home, "PRAGMA user_version") == FORMATS[commit]
            assert window.communicate("1\n")[1] == ""
            terminal.await_text("quit")
            terminal.send(" ")
            terminal.await_(lambda: results(home) == before + 2)
    assert ask(home, "PRAGMA user_version") == schema.VERSION
    assert not list(home.glob("*waiting*"))


def test_a_copy_that_an_earlier_version_left_waiting_is_merged(home, tmp_path):
    for folder, seed in ((home, 1), (tmp_path / "copy", 2)):
        with closing(Store(str(folder))) as store:
            win(store, seed)
            store.remember("theme", str(seed))
    shutil.move(tmp_path / "copy" / "games.db", home / "games.db.waiting-17")
    assert start(home) == (2, ["An older version had set some games aside. Games taken back: 1."])
    assert ask(home, "SELECT value FROM preferences WHERE name = 'theme'") == "2"
    assert sorted(path.name for path in home.iterdir()) == ["games.db", "games.lock"]


def test_an_upgrade_leaves_the_store_open_to_other_windows(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    with closing(Store(str(home))):
        assert ask(home, "PRAGMA user_version") == schema.VERSION


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")
def test_a_sound_store_that_was_set_aside_is_taken_back_once(home, releases, old_window):
    with old_window("a046459") as window:
        before = results(home)
        upgrader = subprocess.run(
            [*PROGRAM, "stats"], cwd=releases / "60501f3", capture_output=True
        )
        assert upgrader.returncode == 0
        assert "set aside" in window.communicate("1\n")[1]
    (aside,) = home.glob("games.db.damaged-*")
    data = aside.read_bytes()
    assert results(home) == 1
    (notice,) = start(home)[1]
    assert ("Games taken back: " in notice, results(home)) == (True, before + 1)
    minesweeper("history", "--clear", "--yes")
    assert (start(home)[1], results(home), aside.read_bytes()) == ([], 0, data)
