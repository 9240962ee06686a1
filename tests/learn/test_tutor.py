"""The course without a screen."""

import re
import subprocess
import sys
from random import Random

import pytest

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn import drills, runs
from minesweeper_tui.learn.course import CHAPTER_OF, LESSONS
from minesweeper_tui.learn.feedback import Keys
from minesweeper_tui.learn.schedule import Learning, Mark
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.wording.pages import text_of
from tests.learn.answers import right_move, unsafe_cell

KEYS = Keys(reveal="R", flag="F")
OF_THE_SCREEN = re.compile(r"cursor|click|press|marked|on the board|[~*!]|\+ cell|go to", re.I)


def spoken_lesson(name):
    """Play a lesson, and miss its first drill. Return all that was said, and the answers."""
    learning, said = Learning([], []), []
    tutor = Tutor(runs.named(name, learning, 0, Random(1)), learning, KEYS, spoken=True)
    while not learning.of(name).box:
        tutor.look_ahead()
        assert tutor.advance(0)
        said.append(text_of(tutor.pages))
        if tutor.exercise.subject and not tutor.unsaved:
            tutor.hint(0)
            said.append(text_of(tutor.pages))
            tutor.move(unsafe_cell(tutor.position), Action.REVEAL, 0)
        while tutor.right is None:
            assert not tutor.move(*right_move(tutor.exercise), 0)
        said.append(text_of(tutor.pages))
    return " ".join(said), tutor.unsaved


@pytest.mark.parametrize("name", ["basics", "1-2-1", "count"])
def test_a_lesson_and_its_drills_can_be_played_by_coordinates(name):
    said, answers = spoken_lesson(name)
    assert answers == [(name, 0, Mark.MISS), *[(name, 0, Mark.RIGHT)] * 3]
    assert re.search(r"Your move: .*reveal \(\d,\d\)[^.]* \(type R \d \d", said)
    assert "3 in a row: you have learnt" in said
    assert OF_THE_SCREEN.findall(said) == []


def test_a_whole_lesson_loads_no_screen():
    code = f"import sys, {__name__} as t; t.spoken_lesson('1-1'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "minesweeper_tui.learn.tutor" in loaded
    assert {"minesweeper_tui.ui", "curses"}.isdisjoint(loaded)


def test_a_lesson_is_one_entry_and_need_not_be_named_after_a_pattern(monkeypatch):
    monkeypatch.setitem(LESSONS, "edges", LESSONS["1-1"]._replace(name="edges", phrase="an edge"))
    monkeypatch.setitem(CHAPTER_OF, "edges", CHAPTER_OF["1-1"])
    said, answers = spoken_lesson("edges")
    assert "Find an edge." in said
    assert [answer.subject for answer in answers] == ["edges"] * 4


def test_the_search_for_a_drill_ends_and_says_so(monkeypatch):
    monkeypatch.setitem(LESSONS, "1-1", LESSONS["1-1"]._replace(pattern="never"))
    monkeypatch.setattr(drills, "_MOST_GAMES", 5)
    learning = Learning([], [])
    tutor = Tutor(runs.training("1-1", learning, Random(1)), learning, KEYS)
    tutor.look_ahead()
    assert not tutor.advance(0)
    assert tutor.failure == "Sorry, no drill of the 1-1 pattern was found in 5 games."


def test_the_search_for_a_special_drill_ends():
    with pytest.raises(drills.NoDrillError, match="no further drill of the basics"):
        drills.drill_where(lambda _: False, LESSONS["basics"], Random(1), bare=True)
