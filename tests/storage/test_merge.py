"""Merging one store into another."""

from contextlib import ExitStack, closing
from itertools import count

import pytest

from minesweeper_tui.coach.review import Cause
from minesweeper_tui.engine.game import Action, Outcome
from minesweeper_tui.learn.findings import Findings, Moment
from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.play.session import Assist
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.backup import back_up
from minesweeper_tui.storage.merge import Merged, merge
from minesweeper_tui.storage.store import Store
from tests.storage.sql import sql
from tests.support.commands import minesweeper
from tests.tools.staging import about_to_lose, played


@pytest.fixture
def stores(home, tmp_path, monkeypatch):
    """The stores of two machines, whose clocks agree."""
    ticks = count(1)
    monkeypatch.setattr("time.time", lambda: 1.7e9 + 61.0137 * next(ticks))
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Store(str(f)))) for f in (home, tmp_path / "other")]


def take(store, other):
    store.flush(), other.flush()
    back_up(other.database, backup := f"{other.database.path}.backup", overwrite=True)
    return store.database.write(lambda db: merge(db, backup))


def unfinished(seed):
    return played("intermediate", seed, 0.7)


def lost(seed):
    session = about_to_lose("beginner", seed, 0.5)
    session.clock.seconds += 10
    session.play(Action.REVEAL, session.cursor)
    return session


def play_on(store, number, *, win):
    """Win or lose a stored game."""
    session = store.reopen(number)
    mines = session.game.layout.mine_cells()
    for cell in mines:
        if cell in flagged_cells(session):
            session.play(Action.FLAG, cell)
    for cell in (c for c in session.grid.cells() if (c in mines) != win):
        if not session.game.over:
            session.play(Action.REVEAL, cell)
    store.leave(session)


def flagged_cells(session):
    return {move.cell for move in session.game.log if move.action is Action.FLAG}


def outcomes(store):
    return [entry.outcome for entry in store.history.entries(Selection())]


def test_two_machines_end_alike_and_in_the_order_of_play(stores):
    here, there = stores
    for seed, (store, wins) in enumerate([(here, 1), (there, 0), (here, 1), (there, 1), (here, 1)]):
        store.leave(played("beginner", seed) if wins else lost(seed))
        store.keep_answer(Answer("1-2-1", 5, Mark.RIGHT if wins else Mark.MISS))
        store.flush()
    assert take(here, there) == Merged(added=2, answers=2)
    assert take(there, here) == Merged(added=3, answers=3)
    for store in stores:
        assert store.history.statistics(0).standings[0][2:6] == (5, 4, 3, 3)
        assert outcomes(store) == [*[Outcome.WON] * 3, Outcome.LOST, Outcome.WON]
        assert store.learning().of("1-2-1").box == 1
    assert here.history.statistics(0) == there.history.statistics(0)
    assert take(here, there) == take(there, here) == Merged()


def test_a_game_that_was_finished_late_keeps_its_place_in_the_streak(stores):
    here, there = stores
    there.leave(played("beginner", 1, 0.5))
    there.leave(lost(2))
    play_on(there, 1, win=True)
    take(here, there)
    assert here.history.statistics(0).standings[0].streak == 1


def test_answers_follow_their_moments_to_a_new_number(stores):
    here, there = stores
    for seed, store in enumerate([there, here]):
        store.leave(lost(seed))
        store.keep_findings([Findings(1, Cause.MINE, [Moment(1, 2, "1-2-1", 4000 + seed)], {})])
    there.keep_answer(Answer("1/2", 5, Mark.RIGHT))
    here.flush(), there.flush()
    take(here, there)
    learning = here.learning()
    assert learning.moments == [Moment(1, 2, "1-2-1", 4001), Moment(2, 2, "1-2-1", 4000)]
    assert (learning.of("1/2").right, learning.of("2/2").right) == (0, 1)


@pytest.fixture
def shared(stores):
    """Both stores have one unfinished game."""
    here, there = stores
    here.leave(unfinished(1))
    take(there, here)
    return stores


def test_the_longer_log_wins(shared):
    here, there = shared
    play_on(there, 1, win=True)
    assert take(there, here) == Merged()
    assert take(here, there) == Merged(continued=1)
    assert outcomes(here) == outcomes(there) == [Outcome.WON]
    assert here.load(1).game.log == there.load(1).game.log


@pytest.mark.parametrize("wins_there", [False, True])
def test_a_game_played_on_in_both_keeps_both_endings_and_counts_once(shared, wins_there):
    here, there = shared
    play_on(here, 1, win=True)
    there.reopen(1).clock.seconds += 50
    play_on(there, 1, win=wins_there)
    slower = there.history.entry(1).ms
    assert take(here, there) == take(there, here) == Merged(added=1)
    assert take(here, there) == Merged()
    for store in shared:
        (table,) = store.history.statistics(0).standings
        assert (table.played, table.won) == (1, wins_there)
        assert (table.best_ms, len(outcomes(store))) == (slower if wins_there else None, 2)


def test_help_taken_there_counts_here(shared):
    here, there = shared
    there.study(1, Assist.HINT)
    take(here, there)
    assert here.load(1).assists == {Assist.HINT}


def test_a_game_in_another_window_is_not_changed_under_it(shared):
    here, there = shared
    play_on(there, 1, win=True)
    here.reopen(1), there.flush()
    assert "Did not update 1 game" in minesweeper("import", there.database.path).stdout
    assert outcomes(here) == [Outcome.UNFINISHED]


@pytest.mark.parametrize("by_a_release", [False, True])
def test_a_game_deleted_here_comes_back_and_stays_there(home, shared, by_a_release):
    here, there = shared
    here.delete(1)
    if by_a_release:
        sql(home, "UPDATE games SET began = 0")
    assert take(there, here) == Merged()
    assert take(here, there) == Merged(added=1, deleted=1)
    assert here.load(1).game.log == there.load(1).game.log
    assert outcomes(here) == outcomes(there) == [Outcome.UNFINISHED]


def test_deleting_a_game_does_not_keep_out_another_on_its_board(stores):
    here, there = stores
    for store in stores:
        store.leave(played("beginner", 1))
    here.delete(1)
    assert take(here, there) == Merged(added=1)


def test_boards_seen_there_are_seen_here(stores):
    here, there = stores
    there.leave(played("beginner", 1))
    there.leave(played("beginner", 2))
    there.delete(1)
    here.leave(played("beginner", 2, 0.5))
    here.leave(played("beginner", 3, 0.5))
    take(here, there)
    here.leave(played("beginner", 1))
    assert [here.history.entry(number).assisted for number in (1, 2, 5)] == [True, False, True]


def test_the_game_that_resumes_and_the_settings_stay(stores):
    here, there = stores
    for seed, store in enumerate(stores):
        store.remember("theme", str(seed))
        store.save(played("beginner", seed, 0.5))
    there.remember("wrap", "true")
    take(here, there)
    assert (here.resume().options.seed, here.preferences()) == (0, {"theme": "0"})


def test_a_result_that_outlived_its_game_counts_once(home, stores):
    here, there = stores
    here.leave(played("beginner", 1))
    take(there, here)
    sql(home, "DELETE FROM games")
    assert take(there, here) == Merged()
    assert take(here, there) == Merged(added=1)
    assert here.history.statistics(0).played == there.history.statistics(0).played == 1


def test_a_machine_that_has_only_been_played_on_gets_the_choices(stores):
    here, there = stores
    for name, value in {"theme": "light", "name": "Ada", "last_level": "9x9/10"}.items():
        there.remember(name, value)
    here.remember("last_level", "30x16/99")
    assert take(here, there) == Merged(settings=2)
    assert here.preferences() == {"theme": "light", "name": "Ada", "last_level": "30x16/99"}


def test_a_date_in_the_future_disorders_no_streak(stores):
    here, there = stores
    for seed, (store, wins) in enumerate([(here, 1), (there, 0), (here, 1), (here, 1)]):
        store.leave(played("beginner", seed) if wins else lost(seed))
        store.flush()
    future = played("expert", 9)
    future.began = 2.1e9
    there.leave(future)
    there.leave(lost(7))
    here.leave(played("beginner", 8))
    take(here, there)
    assert here.history.statistics(0).standings[0].streak == 1
