import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from functools import partial
from itertools import product

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine import InputError
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.salvage import salvage
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper
from tests.support.player import Player

GAMES, PAGE = 120, 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a store of won games, and the log of each."""
    folder, logs = tmp_path_factory.mktemp("sound"), {}
    with closing(Store(str(folder))) as store:
        for number in range(1, GAMES + 1):
            session = Session(Options(deal=Deal.OPENING, seed=number))
            session.deal_and_play(Action.REVEAL, session.cursor, unwatched)
            for mine in session.game.layout.mine_cells():
                session.play(Action.FLAG, mine)
            store.leave(session)
            logs[number] = session.game.log
    return (folder / "games.db").read_bytes(), logs


def put(home, data):
    home.mkdir(exist_ok=True)
    (home / "games.db").write_bytes(data)
    return home / "games.db"


def without_page(data, page):
    return data[: page * PAGE] + b"\xff" * PAGE + data[(page + 1) * PAGE :]


def readable(store, logs):
    """The numbers of the games that load, none of which may differ from what was played."""
    numbers = set()
    for number, log in logs.items():
        try:
            assert store.load(number).game.log == log
        except InputError:
            continue
        numbers.add(number)
    return numbers


def within_reach(path):
    """The rows that SQLite still finds when it is asked for them one game at a time."""
    queries = ["SELECT * FROM games WHERE number = ?", "SELECT * FROM results WHERE game = ?"] + [
        f"SELECT * FROM games AS g CROSS JOIN {table} ON game = g.number WHERE g.number = ?"
        for table in ("moves", "layouts")
    ]
    found = set()
    with closing(sqlite3.connect(path)) as db:
        for query, number in product(queries, range(1, GAMES + 1)):
            with suppress(sqlite3.DatabaseError):
                found.update(db.execute(query, (number,)))
    return found


def test_whichever_page_is_bad_the_rest_is_kept_and_a_loss_is_told(tmp_path, sound):
    data, logs = sound
    whole = 0
    for page in range(len(data) // PAGE):
        home, broken = tmp_path / str(page), without_page(data, page)
        spared = within_reach(path := put(home, broken))
        notice = salvage(str(path))
        assert spared <= within_reach(path)
        (aside,) = home.glob("games.db.damaged-*")
        assert (aside.read_bytes(), str(aside) in notice) == (broken, True)
        with closing(Store(str(home))) as store:
            games, played = len(readable(store, logs)), store.history.statistics(0).played
            assert (GAMES in (games, played), store.take_notices()) == (True, [])
        assert "Lost: " in notice or games == played == GAMES
        whole += games == played == GAMES
    assert whole >= 10


def test_a_backup_of_a_damaged_store_can_be_imported(home, tmp_path, sound):
    data, _ = sound
    # The bad page holds moves, so nothing but a check of the whole file meets it.
    put(home, without_page(data, data.index(b"flag", len(data) // 2) // PAGE))
    backup = minesweeper("backup", tmp_path / "backup")
    assert (backup.returncode, "Lost: the replay" in backup.stderr) == (0, True)
    shutil.rmtree(home)
    assert minesweeper("import", tmp_path / "backup").stdout.startswith(f"Added {GAMES} games")


def test_a_bad_page_of_moves_costs_only_their_replays(home, sound):
    data, logs = sound
    page = data.index(b"flag", len(data) // 2) // PAGE
    put(home, without_page(data, page))
    with closing(Store(str(home))) as store:
        lost = set(logs) - readable(store, logs)
        (notice,) = store.take_notices()
        assert store.history.statistics(0).played == GAMES
    assert 0 < len(lost) < 30
    assert f"Lost: the replay of {len(lost)} games from number {min(lost)} to {max(lost)}" in notice


def test_a_bad_byte_in_a_move_spoils_one_game(home, sound):
    data, logs = sound
    at = data.rindex(b"flag")
    put(home, data[:at] + b"\xff" + data[at + 1 :])
    with closing(Store(str(home))) as store:
        assert (len(readable(store, logs)), store.history.statistics(0).played) == (
            GAMES - 1,
            GAMES,
        )


def test_a_bad_byte_in_the_name_of_a_column_costs_nothing(home, sound):
    data, logs = sound
    put(home, data.replace(b"state TEXT", b"stage TEXT"))
    with closing(Store(str(home))) as store:
        store.resume()
        assert "No loss was found." in store.take_notices()[0]
        assert readable(store, logs) == set(logs)


def test_a_store_cut_short_keeps_its_early_games(home, sound):
    data, logs = sound
    put(home, data[: -3 * PAGE])
    with closing(Store(str(home))) as store:
        assert readable(store, logs) >= set(range(1, 50))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")
@pytest.mark.parametrize("how", ["salvaged", "deleted", "restored"])
def test_a_window_whose_file_is_replaced_saves_into_the_new_one(home, sound, how):
    path = put(home, sound[0])
    with closing(Store(str(home))) as store:
        player = Player(store=store, seed=999).press("space")
        if how == "salvaged":
            salvage(str(path))
        elif how == "deleted":
            shutil.rmtree(home)
        else:
            put(home / "backup", sound[0]).replace(path)
        player.clear()
    number = 1 if how == "deleted" else GAMES + 1
    with closing(Store(str(home))) as store:
        assert (store.last_number(), store.history.statistics(0).played) == (number, number)
        assert (store.load(number).game.log, store.load(number).assists) == (player.game.log, set())
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]


def test_salvage_needs_no_serialize(home, monkeypatch):
    class Old(sqlite3.Connection):
        serialize = deserialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Old))
    path = put(home, (ROOT / "tests" / "fixtures" / "format-2-full.db").read_bytes())
    query = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM answers)"
    counts = sql(home, query)
    put(home, without_page(path.read_bytes(), 0))
    Store(str(home)).close()
    assert (sql(home, query), all(counts[0])) == (counts, True)


@pytest.mark.parametrize("killed_at", ["fresh.db", "games.db", "games.db-wal", "ready.db"])
def test_a_killed_salvage_is_cleared_up_and_costs_no_game(
    home, tmp_path, sound, monkeypatch, killed_at
):
    rename, after = os.rename, tmp_path / "after"

    def rename_or_stop(source, target):
        if os.path.basename(source) == killed_at:
            shutil.copytree(home, after)
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", rename_or_stop)
        salvage(str(put(home, without_page(sound[0], 0))))
    put(after / "salvage-personal", b"not ours")
    with closing(Store(str(after))) as store:
        assert store.history.statistics(0).played == GAMES
    assert [path.name for path in after.glob("salvage-*")] == ["salvage-personal"]


def test_an_empty_file_does_not_pass_for_a_first_start(home):
    with closing(Store(str(home))) as store:
        assert store.take_notices() == []
    put(home, b"")
    with closing(Store(str(home))) as store:
        (notice,) = store.take_notices()
    assert notice.startswith("The file of stored games was empty. No game could be read")


def test_the_log_of_an_empty_file_keeps_its_games(home, tmp_path):
    with closing(Store(str(tmp_path / "open"))) as store:
        Player(store=store, seed=1).press("space").clear()
        put(home, b"")
        shutil.copy(tmp_path / "open" / "games.db-wal", home)
    with closing(Store(str(home))) as store:
        assert "was empty. Games kept: 1." in store.take_notices()[0]
        assert store.history.statistics(0).played == 1
