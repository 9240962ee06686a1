"""A copy of games.db alone has every game, however the window ended."""

import shutil
import sys
from contextlib import closing, nullcontext

import pytest

from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")


@pytest.mark.parametrize(
    ("ending", "alone"), [("hang-up", True), ("hang-up", False), ("term", False)]
)
@pytest.mark.parametrize(
    ("mode", "ready", "keys"), [((), "quit", " "), (("--plain",), "Move", "1\r")]
)
def test_the_log_is_folded_in(home, tmp_path, board_file, mode, ready, keys, ending, alone):
    from tests.support.terminal import Terminal

    with (
        nullcontext() if alone else closing(Store(str(home))),
        Terminal(*mode, "--board", board_file("__*__*__")) as terminal,
    ):
        terminal.await_text(ready)
        log = home / "games.db-wal"
        terminal.send(keys)
        terminal.await_(lambda: b"reveal" in log.read_bytes())
        if ending == "hang-up":
            terminal.hang_up()
        else:
            terminal.process.terminate()
        terminal.await_exit()
        (tmp_path / "copy").mkdir()
        shutil.copy(home / "games.db", tmp_path / "copy")
    assert sql(tmp_path / "copy", "SELECT action FROM moves") == [("reveal",)]


def test_a_save_waits_for_the_disk_so_that_a_power_cut_loses_nothing(home):
    full = 2  # SQLite's number for that
    with closing(Store(str(home))) as store:
        assert store.database.rows("PRAGMA synchronous") == [(full,)]
