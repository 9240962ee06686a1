"""What is left once a game is deleted."""

from contextlib import closing

import pytest

from minesweeper_tui.coach.review import Cause
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.findings import Findings, Moment
from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Tick
from tests.storage.sql import sql
from tests.support.commands import minesweeper, refusal
from tests.support.dates import set_day
from tests.support.player import Player
from tests.tools.staging import career, played


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def keep(store, sessions):
    for session in sessions:
        store.leave(session)


@pytest.mark.parametrize("number", [2, None])
def test_its_number_is_never_used_again(store, number):
    keep(store, career("beginner", 2))
    store.delete(number)
    store.leave(played("beginner", 7))
    assert store.last_number() == 3
    for ask in (store.load, store.history.entry, store.reopen):
        with pytest.raises(InputError, match="there is no game 2"):
            ask(2)


def test_the_best_time_and_the_last_game_fall_back(store):
    keep(store, [played("beginner", 1), played("beginner", 2, slowness=0.01)])
    store.delete(2)
    assert store.history.statistics(0).standings[0].best_ms == store.history.entry(1).ms
    assert store.last_number() == 1


def test_its_board_stays_seen(store):
    store.leave(played("beginner", 1))
    store.delete(None)
    store.leave(played("beginner", 1))
    assert store.history.entry(2).assisted


def test_deleting_a_lost_daily_gives_no_second_try(store, monkeypatch):
    set_day(monkeypatch, 100)
    player = Player(store=store).send(Tick(0, 100)).press("m", "6", "space").blunder()
    assert store.delete(1) == 1
    player.press("m", "6", "space").clear()
    assert store.take_notices() == ["You have played this daily board, so it sets no time."]
    assert store.history.statistics(100)[1:] == (0, 0)


def test_learn_forgets_its_positions_and_keeps_the_rest(store):
    keep(store, career("beginner", 2))
    store.keep_findings(
        [Findings(n, Cause.MINE, [Moment(n, 1, "1-2-1", 4000)], {}) for n in (1, 2)]
    )
    for subject in ("1/1", "2/1", "1-2-1"):
        store.keep_answer(Answer(subject, 5, Mark.RIGHT))
    store.flush()
    store.delete(1)
    assert [store.learning().of(subject).right for subject in ("1/1", "2/1", "1-2-1")] == [0, 1, 1]
    assert [moment.game for moment in store.learning().moments] == [2]


def test_a_game_in_another_window_stays(store):
    store.leave(played("beginner", 2))
    player = Player(store=store, seed=1).press("space")
    assert "game 2 is being played" in refusal("history", "--delete", 2, "--yes")
    assert minesweeper("history", "--clear", "--yes").stdout.splitlines() == [
        "1 game deleted.",
        "Kept 1 game that another window has open.",
    ]
    player.clear()
    assert store.load(2).game.outcome == "won"


def test_a_salvage_does_not_report_it_as_lost(home):
    with closing(Store(str(home))) as store:
        keep(store, career("beginner", 3))
        store.delete(2)
    ((size,),) = sql(home, "PRAGMA page_size")
    ((page,),) = sql(home, "SELECT rootpage FROM sqlite_master WHERE name = 'results_in_order'")
    with (home / "games.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "Games kept: 2. No loss was found." in minesweeper("stats").stderr


def test_clearing_many_games_spares_every_row_of_the_one_in_play(home, store):
    keep(store, (played("beginner", seed, 0, Deal.SAFE) for seed in range(250)))
    store.leave(played("beginner", 1))
    store.save(session := played("beginner", 7, 0.5))
    assert store.delete(None) == 1
    assert (store.load(252).game.log, store.last_number()) == (session.game.log, 252)
    assert sql(home, "SELECT DISTINCT game FROM moves") == [(252,)]
    assert store.history.statistics(0).played == 0
