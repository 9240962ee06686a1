from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Deal, Dealt, Difficulty, Grade, Level, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from tests.support.dates import set_day

LAYOUT = Layout.from_text("__*_")


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def play(store, *cells, **options):
    """Reveal cells of a board that was dealt as medium. Cells 1 and 4 win."""
    session = Session(Options(Level(LAYOUT.grid, 1), **options))
    dealt = Dealt(LAYOUT, Deal.NO_GUESS, Grade(Difficulty.MEDIUM, counts=False))
    for x in cells:
        session.play(Action.REVEAL, session.grid.cell(x, 1), None if session.game.log else dealt)
        store.save(session)
    return session


@pytest.mark.parametrize(
    ("asked", "table"), [(Difficulty.EVIL, "no-guess medium"), (None, "no-guess")]
)
def test_a_time_is_filed_under_the_grade_that_was_dealt(store, asked, table):
    play(store, 1, 4, difficulty=asked)
    assert [standing.deal for standing in store.history.statistics(0).standings] == [table]


@pytest.mark.parametrize(("tries", "streak"), [([4], 1), ([3], 0), ([3, 4], 0)])
def test_only_a_win_on_an_unseen_daily_board_adds_to_the_streak(store, monkeypatch, tries, streak):
    set_day(monkeypatch, 5)
    for last in tries:
        play(store, 1, last, day=5)
    assert store.history.statistics(5).daily_streak == streak


@pytest.mark.parametrize(("cells", "assists"), [((1,), {"seen board"}), ((1, 4), set())])
def test_a_twin_spoils_only_an_unfinished_game(store, cells, assists):
    play(store, *cells)
    play(store, 1)
    assert store.load(1).assists == assists


def test_a_second_look_at_a_daily_board_spoils_the_first_game(store):
    play(store, 1, day=5)
    play(store, 1, day=5)
    assert store.load(1).assists == {"seen board"}


def test_a_look_into_a_game_spoils_it_and_its_twin(store):
    play(store, 1, day=5)
    play(store, 1, day=5)
    store.study(2, Assist.STUDY)
    play(store, 1, seed=1)
    store.study(3, Assist.STUDY)
    assert (store.load(1).assists, store.load(3).assists) == ({"seen board"}, {"study"})


def test_answers_given_at_one_instant_all_count_once(store, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 7)
    for _ in range(2):
        store.keep_answer(Answer("1-1", 5, Mark.MISS))
    unsaved = store.learning().of("1-1").missed
    store.flush()
    assert (unsaved, store.learning().of("1-1").missed) == (2, 2)


def test_an_unfinished_game_that_may_need_a_guess_shows_no_grade(store):
    session = Session(Options(Level(LAYOUT.grid, 1), Deal.SAFE))
    session.play(Action.REVEAL, session.grid.cell(1, 1), Dealt(LAYOUT, Deal.SAFE))
    store.save(session)
    assert [entry.grade for entry in store.history.entries(Selection(graded=True))] == [None]
