import random

import pytest

from minesweeper_tui.learn import drills
from minesweeper_tui.learn.course import COURSE
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Done, Key, Resize, Wheel, Working
from minesweeper_tui.ui.model import Task
from tests.learn.pupil import Pupil
from tests.support.monkey import KEYS, random_size


def test_the_first_lesson_needs_the_arrows_and_forgives_mistakes():
    pupil = Pupil().learn().press("space")
    assert "arrow keys" in pupil.panel
    assert pupil.press("space").panel.startswith("Go to a cell marked")
    assert pupil.press("up", "left", "space").panel.startswith("Well done")
    (mine,) = pupil.onwards().exercise.cells
    assert pupil.play(mine).panel.startswith("That cell is a mine, so flag it.")
    pupil.solve().onwards().solve().onwards()
    assert pupil.play(min(pupil.exercise.cells)).panel.startswith("Make this move on the number A")
    assert pupil.store.learning().of("basics").missed == 0


@pytest.mark.parametrize(("pattern", "row"), [("1-2-1", "+*+*+"), ("1-2-2-1", "++**++")])
def test_a_lesson_along_a_wall_ends_on_the_whole_shape(pattern, row):
    marks = Pupil().lesson(pattern).solve().screen.reader.page.marks
    signs = "".join(marks[cell] for cell in sorted(marks))
    assert (signs[: len(row)], len(signs) - len(row)) == (row, len(pattern.split("-")))


def test_a_drill_counts_the_run_and_marks_nothing_before_the_move():
    pupil = Pupil().learn().drill("1-2")
    assert not set("".join(pupil.board)) & set("+*~AB")
    assert "In a row 1/3" in pupil.solve().text
    assert "In a row 0/3" in pupil.onwards().miss().text
    assert "You had a hint" in pupil.read().onwards().press("i").solve().panel
    assert "In a row 3/3" in pupil.onwards().pass_round().text
    assert "In a row 4 " in pupil.onwards().solve().prose


def test_reading_the_rest_of_the_task_in_a_small_window_is_no_hint():
    pupil = Pupil().learn().drill("basics").send(Resize(40, 12))
    assert "flag one mine" not in pupil.panel
    assert "flag one mine" in pupil.press("i").panel
    assert pupil.solve().store.learning().of("basics").right == 1


def test_a_pattern_comes_back_after_ever_more_days_and_a_miss_starts_it_again():
    pupil, day = Pupil().drill("1-1").pass_round().press("m").learn(), 0
    for rest in (1, 3, 7, 21, 60, 60):
        assert "to practise" not in pupil.on_day(day + rest - 1).text
        day += rest
        pupil.on_day(day).choose("Today").pass_round().press("m")
    assert pupil.store.learning().of("inside").box == 5
    pupil.drill("1-1")
    for _ in range(3):
        pupil.miss().read().onwards()
    card = pupil.store.learning().of("inside")
    assert (card.box, card.due_day, card.weak) == (1, day + 1, True)


def test_cancelling_the_search_for_the_next_board_keeps_the_answer():
    pupil = Pupil().learn().drill("1-1")
    cell = min(pupil.exercise.cells)
    pupil.at(*pupil.shown.grid.xy(cell))
    for event in (Key("space"), Working(0), Key("esc")):
        program.update(pupil.model, event)
    assert not pupil.press("space").drilling
    assert pupil.store.learning().of("1-1").right == 1


def test_a_search_that_finds_no_drill_leads_back_to_the_list_and_says_so(monkeypatch):
    pupil = Pupil().learn().drill("1-1")
    monkeypatch.setattr(drills, "_MOST_GAMES", 0)
    assert "Sorry, no board with the 1-1 pattern" in pupil.solve().onwards().prose
    assert "Sorry, no board with the 1-2 pattern" in pupil.drill("1-2").prose


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_in_the_course_raises_nothing_and_loses_no_answer(seed):
    rng, pupil = random.Random(seed), Pupil(seed=seed).learn()
    model, course = pupil.model, pupil.screen
    pupil.press("t").miss()
    for _ in range(300):
        spot = rng.randrange(model.width), rng.randrange(model.height)
        others = [Click(rng.choice(("left", "right", "middle")), *spot)] * 8
        others += [Resize(*random_size(rng)), Wheel(0, 1), Key("n"), Key("t")]
        event = Key(rng.choice(KEYS)) if rng.random() < 0.6 else rng.choice(others)
        program.update(model, event)
        if isinstance(model.task, Task):
            cancel = [Working(0), Key("esc")]
            for news in cancel if rng.random() < 0.1 else [Done(model.task.work(lambda _: None))]:
                program.update(model, news)
        assert pupil.wait(0).text
        if course not in model.screens:
            model.open(course)
    stored = pupil.store.learning()
    assert [*map(stored.of, COURSE)] == [*map(course.learning.of, COURSE)]
    assert any(stored.of(name).missed for name in COURSE)
