import errno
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
from minesweeper_tui.engine.game import Action
from minesweeper_tui.formats.catalogue import write
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.salvage import salvage
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import ROOT
from tests.support.commands import minesweeper as in_a_process
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.tools.staging import played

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
            games, results = len(readable(store, logs)), store.history.statistics(0).played
            assert (GAMES in (games, results), store.take_notices()) == (True, [])
        assert "Lost: " in notice or games == results == GAMES
        whole += games == results == GAMES
    assert whole >= 10


def test_a_backup_of_a_damaged_store_can_be_imported(home, tmp_path, sound):
    data, _ = sound
    # The bad page holds moves, so nothing but a check of the whole file meets it.
    put(home, without_page(data, data.index(b"flag", len(data) // 2) // PAGE))
    backup = minesweeper("backup", tmp_path / "backup")
    assert (backup.returncode, "Lost: the replay" in backup.stderr) == (0, True)
    shutil.rmtree(home)
    assert minesweeper("import", tmp_path / "backup").stdout.startswith(f"Added {GAMES} games")
    assert sorted(os.listdir(home)) == ["games.db", "games.lock"]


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


def test_a_bad_page_of_results_spares_the_others_after_many_imports(home, tmp_path, sound):
    path = put(home, sound[0])
    for number in range(1, 21):
        # Each replay is older than all other games, so the results are put in order again.
        session = played("beginner", number)
        session.began = 1e9 - number
        (tmp_path / "old.rawvf").write_bytes(write(Contents.of(session), "rawvf"))
        assert "1 added" in minesweeper("import", tmp_path / "old.rawvf").stdout
    sql(home, "VACUUM")
    data = path.read_bytes()
    ((root,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    last_page = int.from_bytes(data[(root - 1) * PAGE :][8:12]) - 1
    spared = within_reach(put(home, without_page(data, last_page)))
    salvage(str(path))
    assert spared <= within_reach(path)
    assert sql(home, "SELECT count(*) > 50 FROM results") == [(1,)]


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
    # The window begins without the restored games, so its own log and number do not fit them.
    path = home / "games.db" if how == "restored" else put(home, sound[0])
    with closing(Store(str(home))) as store:
        player = Player(store=store, seed=999).press("space")
        if how == "salvaged":
            salvage(str(path))
        elif how == "deleted":
            shutil.rmtree(home)
        else:
            put(home / "backup", sound[0]).replace(path)
        player.clear()
        if how == "restored":
            # Another window may have the game whose number this one had.
            assert in_a_process("history", "--delete", 1, "--yes").stdout == "Game 1 deleted.\n"
    number = 1 if how == "deleted" else GAMES + 1
    with closing(Store(str(home))) as store:
        kept = number - (how == "restored")
        assert (store.last_number(), store.history.statistics(0).played) == (number, kept)
        assert (store.load(number).game.log, store.load(number).assists) == (player.game.log, set())
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody move an open file")
def test_a_window_whose_file_is_replaced_by_a_newer_one_says_so(home, sound):
    with closing(Store(str(home))) as store:
        newer = put(home / "newer", sound[0])
        sql(newer.parent, "PRAGMA user_version = 99")
        newer.replace(home / "games.db")
        with pytest.raises(InputError, match="newer version"):
            store.load(1)


def test_a_new_game_inherits_no_moves_from_one_that_a_salvage_lost(home):
    with closing(Store(str(home))) as store:
        store.leave(played("beginner", 1, 0.9))
    sql(home, "DELETE FROM games")
    salvage(str(home / "games.db"))
    with closing(Store(str(home))) as store:
        player = Player("___*", store=store).at(1, 1).press("space")
        assert store.load(store.last_number()).game.log == player.game.log


def test_a_salvage_with_no_room_spares_the_file_and_does_not_hold_up_play(home, sound, monkeypatch):
    def no_room(*names):
        tries.append(names)
        raise OSError(errno.ENOSPC, "No space left on device")

    tries, path = [], put(home, broken := without_page(sound[0], 0))
    monkeypatch.setattr(os, "rename", no_room)
    with closing(Store(str(home))) as store:
        Player(store=store, seed=1).press("space")
        assert "No space left" in store.take_notices()[0]
    assert (len(tries), path.read_bytes()) == (1, broken)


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
