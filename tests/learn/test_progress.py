"""Progress is as safe as games are."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.storage.salvage import salvage
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Notice
from tests.learn.pupil import Pupil
from tests.learn.test_loop import at_the_wall
from tests.storage.test_faults import limit_pages
from tests.storage.test_locked import LOCKS, locked
from tests.storage.test_salvage import PAGE, put, without_page
from tests.support.commands import ROOT

ANSWERS = 700
FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1.db"


def stored(home):
    with closing(Store(str(home))) as store:
        return store.learning().of("1-1")


def answer_often(store):
    for day in range(ANSWERS):
        store.keep_answer(Answer("1-1", day, Mark.RIGHT))
    store.flush()


def test_the_answers_of_two_windows_add_up(home):
    first, second = (
        Pupil(store=Store(str(home)), seed=seed).learn().drill("1-1") for seed in (1, 2)
    )
    first.solve().onwards()
    second.solve()
    first.solve()
    assert (stored(home).right, stored(home).box) == (3, 1)


@pytest.mark.parametrize("how", LOCKS)
def test_answers_wait_for_a_lock_and_count_once_meanwhile(home, how):
    Store(str(home)).close()
    with locked(home, how):
        store = Store(str(home))
        store.keep_answer(Answer("1-1", 0, Mark.RIGHT))
        store.flush()
        assert store.waiting
        if how == "writing":
            assert store.learning().of("1-1").right == 1
    store.close()
    assert stored(home).right == 1


def test_a_full_disk_is_told_and_the_answers_are_saved_once_there_is_room(home):
    with closing(Store(str(home))) as store:
        limit_pages(store, 1)
        answer_often(store)
        assert "disk is full" in store.take_notices()[0]
        assert (store.learning().of("1-1").right, stored(home).right) == (ANSWERS, 0)
        limit_pages(store, 100_000)
    assert stored(home).right == ANSWERS


def test_a_drill_tells_that_it_cannot_be_saved(home):
    pupil = Pupil().learn().drill("1-1").solve()
    assert "The disk is full." in pupil.send(Notice("The disk is full.")).panel


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pty")
def test_an_answer_on_the_screen_survives_a_kill(home):
    with pytest.importorskip("tests.support.terminal").Terminal("learn") as terminal:
        terminal.await_text("Next: chapter")
        terminal.press("down", "down", "down", "t")
        terminal.await_text("Your move")
        terminal.click(*terminal.find("#"))
        terminal.await_(lambda: "Your move" not in terminal.text)
        terminal.await_quiet()
        counted = "That move is sure" not in terminal.text
        terminal.process.kill()
        terminal.await_exit()
    assert stored(home).right + stored(home).missed == counted


@pytest.mark.parametrize("upgraded", [False, True])
def test_whichever_page_is_bad_progress_is_kept_or_its_loss_is_told(home, tmp_path, upgraded):
    if upgraded:
        put(home, FORMAT_1.read_bytes())
    pupil = at_the_wall(store=Store(str(home))).click(2, 2).learn()
    answer_often(pupil.store)
    moments = pupil.store.learning().moments
    pupil.store.close()
    data, told = (home / "games.db").read_bytes(), 0
    for page in range(len(data) // PAGE):
        folder = tmp_path / str(page)
        notice = salvage(str(put(folder, without_page(data, page))))
        with closing(Store(str(folder))) as store:
            learning = store.learning()
            kept = learning.of("1-1").right
            assert learning.moments == moments or store.unreviewed(1) or "Lost: " in notice
        assert kept == ANSWERS or (kept > ANSWERS / 2 and f"answers kept: {kept})" in notice)
        told += kept < ANSWERS
    assert moments
    assert 0 < told < 8


def test_a_store_from_before_the_course_loses_no_progress(home):
    home.mkdir()
    assert "No loss was found." in salvage(str(shutil.copy(FORMAT_1, home / "games.db")))


def test_a_damaged_game_does_not_block_the_other_positions(home):
    pupil = at_the_wall(store=Store(str(home))).click(2, 2).learn().press("m", "m")
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("INSERT INTO moments VALUES (99, 1, NULL, 0)")
    assert "In game 1," in pupil.learn().choose("Today").panel
