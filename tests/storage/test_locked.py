"""Another program holds the store's lock."""

import sqlite3
import sys
from contextlib import closing

import pytest

from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from tests.support.commands import minesweeper
from tests.support.player import Player

LOCKS = {
    "writing": "BEGIN IMMEDIATE",
    "exclusive": "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
}


def locked(home, how="writing"):
    db = sqlite3.connect(home / "games.db", isolation_level=None)
    db.executescript(LOCKS[how])
    return closing(db)


def test_what_waited_is_saved_in_order_once_the_lock_goes(home):
    with closing(Store(str(home))) as store:
        with locked(home):
            player = Player(store=store, seed=1).press("space").clear()
            player.press("m", "2", "space").blunder()
            assert store.waiting
        store.flush()
        assert [entry.outcome for entry in store.history.entries(Selection(limit=9))] == [
            "lost",
            "won",
        ]
        assert (store.waiting, store.preferences()["last_level"]) == (False, "16x16/40")


def test_a_lock_on_leaving_raises_no_alarm_for_a_game_that_is_saved(home):
    store = Store(str(home))
    Player(store=store, seed=1).press("space").clear()
    with locked(home):
        store.close()
    assert store.take_notices() == []
    with closing(Store(str(home))) as store:
        assert [entry.outcome for entry in store.history.entries(Selection(limit=9))] == ["won"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("how", "mode", "ready", "keys"),
    [("exclusive", (), "quit", " "), ("writing", ("--plain",), "Move", "1\r")],
)
def test_saving_needs_no_key_once_the_lock_goes(home, board_file, how, mode, ready, keys):
    from tests.support.terminal import Terminal

    Store(str(home)).close()
    with (
        locked(home, how) as db,
        Terminal(*mode, "--board", board_file("__*__*__"), size=(250, 24)) as terminal,
    ):
        terminal.await_text(ready)
        terminal.send(keys)
        # Where the notice wraps depends on the length of the temporary folder's name.
        terminal.await_(lambda: "another program has locked it" in " ".join(terminal.text.split()))
        db.close()
        terminal.await_(lambda: "unfinished" in minesweeper("history").stdout)
