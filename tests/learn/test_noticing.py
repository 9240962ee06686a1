"""Small things that a pupil would notice, and that no walk through the course checks."""

import json
from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Difficulty
from minesweeper_tui.learn import drills
from minesweeper_tui.learn.findings import read_games
from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.storage.store import Store
from tests.learn.pupil import Pupil
from tests.learn.test_puzzles import at_puzzle
from tests.support.in_process import minesweeper
from tests.support.scripted import scripted_game


@pytest.mark.parametrize("name", ["1-1", "1-2", "1-2-1"])
def test_a_lesson_starts_with_the_cursor_off_its_letters(name):
    screen = Pupil().lesson(name).screen
    assert screen.pane.cursor not in screen.reader.page.marks


def test_a_search_that_finds_no_chain_says_so(monkeypatch):
    monkeypatch.setattr(drills, "_MOST_GAMES", 0)
    assert "Sorry, no board with a chain" in Pupil().learn().drill("chain").prose


def test_the_next_puzzle_is_another():
    pupil = at_puzzle()
    first = pupil.shown
    assert pupil.solve().onwards().shown != first


def test_a_game_won_outside_the_course_ticks_its_chapter_at_the_first_look(home):
    won = Pupil(seed=1, difficulty=Difficulty.MEDIUM).press("space").clear().model.session
    with closing(Store(str(home))) as store:
        for _ in range(3):
            store.keep_answer(Answer("inside", 0, Mark.RIGHT))
        store.leave(won)
    chapters = json.loads(minesweeper("learn", "--json").stdout)["chapters"]
    assert [each["name"] for each in chapters if each["done"]] == ["inside"]


def test_the_progress_of_reading_games_rises_to_the_end_and_no_further():
    shares = []
    read_games([(seed, scripted_game(seed, {})) for seed in range(2)], shares.append)
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] <= 1
