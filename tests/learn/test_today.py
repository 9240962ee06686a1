"""Today, and the one progress that it goes on with."""

import json

import pytest

from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn.course import CHAPTERS
from minesweeper_tui.learn.runs import pages_of, plan
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.plain.commands import Dialogue
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Working
from minesweeper_tui.ui.screens.exercise import open_puzzles
from tests.learn.pupil import Pupil
from tests.learn.test_loop import at_the_wall
from tests.support.in_process import minesweeper
from tests.support.player import scratch_store


def store_with(*subjects, day=0, store=None):
    store = store or scratch_store()
    for subject in subjects:
        store.keep_answer(Answer(subject, day, Mark.RIGHT))
    store.flush()
    return store


def at_the_game_of_chapter_2():
    return Pupil(store=store_with("basics done", "1-1", "1-1", "1-1"), seed=1)


def play_through(pupil):
    while pupil.drilling:
        pupil.solve().read().onwards()
    return pupil


def test_today_is_a_loss_then_due_ideas_then_puzzles_and_ends_at_the_daily_board():
    done = (f"{name} done" for name in CHAPTERS)
    pupil = at_the_wall(store=store_with(*done, "1-2", "1-2", "1-2")).click(2, 2).on_day(1)
    assert "> Today about 10 minutes" in pupil.press("m").prose
    assert "4 positions to practise, then 5 puzzles." in pupil.prose
    assert "you lost here" in pupil.press("space").panel
    assert "pattern" not in pupil.solve().onwards().text
    assert "puzzle 1 of 5" in pupil.pass_round().onwards().text
    said = play_through(pupil).prose
    assert "Without a hint, you solved 4 positions. You solved 5 puzzles" in said
    assert "Your streak: 2 days. Tomorrow, 1 position will come back." in said
    assert pupil.press("space").model.session.options.day == 1


def test_today_says_that_it_has_a_game_and_sums_up_after_it():
    pupil = at_the_game_of_chapter_2().press("m")
    assert "about 3 minutes" in pupil.text
    assert "A medium Beginner game to finish chapter 2." in pupil.prose
    assert "Press n to go on" in pupil.press("space", "space").clear().wait(1).prose
    assert "You finished chapter 2." in pupil.press("n").text


def test_no_sitting_of_pages_is_planned_for_much_more_than_ten_minutes():
    learning = Learning([])
    for chapter in CHAPTERS.values():
        while True:
            planned = plan(learning, 0)
            assert (planned.chapter, 0 < planned.minutes <= 12) == (chapter, True)
            if planned.pages.stop == len(pages_of(chapter)):
                break
            learning.turn_to(chapter, planned.pages.stop, 0)
        learning.add(Answer(chapter.tick, 0, Mark.RIGHT))


def test_a_chapters_game_is_resumed_and_one_key_goes_on_to_the_next_chapter():
    pupil = at_the_game_of_chapter_2().learn().choose("Next: win").press("space")
    left = pupil.game.position
    pupil.press("m", "3").learn().choose("Next: win")
    assert pupil.game.position == left
    assert "Chapter 3: " in pupil.clear().wait(1).press("n").text


def test_an_undo_after_a_loss_says_that_the_chapter_takes_a_new_game_even_after_a_restart(home):
    store = store_with("basics done", "1-1", "1-1", "1-1", store=Store(str(home)))
    Pupil(store=store, seed=1).learn().choose("Next: win").press("space")
    store.close()
    pupil = Pupil(store=Store(str(home)), seed=2)
    pupil.model.begin(pupil.store.resume())
    assert "only a new game can finish chapter 2" in pupil.wait(0).blunder().press("u").panel
    assert not pupil.learn().choose("Next: win").game.started


def test_a_chapter_goes_on_at_the_page_after_the_last_that_was_solved():
    pupil = Pupil().lesson("inside")
    while ", 1 of " in pupil.text and not pupil.store.learning().page(CHAPTERS["inside"]):
        (pupil.onwards() if pupil.answered else pupil).solve()
    again = Pupil(store=pupil.store).learn()
    assert "page 2 of " in again.text
    assert ", 2 of " in again.choose("One number inside").text


@pytest.mark.parametrize(
    ("subjects", "level"),
    [
        ("puzzle 10", 1),
        ("puzzle 2,puzzle 3,puzzle 5", 3),
        ("puzzle 10,puzzle 10,puzzle 10", 10),
        ("puzzle-level 6,puzzle 2,puzzle 2,puzzle 2", 6),
    ],
)
def test_a_puzzle_level_is_earned_and_one_that_an_earlier_release_stored_stands(subjects, level):
    assert Learning(Answer(s, 0, Mark.RIGHT) for s in subjects.split(",")).rung.level == level


def test_a_level_that_is_asked_for_is_played_but_is_not_yours():
    assert minesweeper("puzzle", "--level", 3, "--brief", typed="skip\n").stdout.count("l 3") == 2
    assert "level 1" in minesweeper("puzzle", "--brief", typed="").stdout


def test_a_safe_cell_far_from_the_mistake_is_not_the_answer():
    pupil = Pupil("*___*______*___ _*_*________*_* _______________ _______________").click(1, 4)
    grid = pupil.click(2, 2).game.grid
    pupil.learn().choose("Today")
    assert "that touches the number marked A" in pupil.panel
    assert "not what is asked" in pupil.play(grid.cell(14, 2)).panel
    assert not pupil.answered
    assert pupil.play(grid.cell(2, 2), Action.FLAG).solve().panel.startswith("Right")


def test_a_puzzle_miss_that_an_earlier_release_stored_still_comes_back():
    store = scratch_store()
    store.keep_answer(Answer("puzzle-miss 1 1## 111 ___", 0, Mark.MISS))
    pupil = Pupil(store=store).learn().choose("Today")
    assert pupil.shown.rows() == ["1##", "111", "___"]
    assert pupil.solve().panel.startswith("Right")


def test_no_game_shows_while_a_puzzle_is_found_and_esc_brings_it_back():
    pupil = Pupil()
    open_puzzles(pupil.model)
    program.update(pupil.model, Working(0.5))
    assert ("Finding a puzzle" in pupil.text, "Beginner" in pupil.text) == (True, False)
    assert "Beginner" in pupil.press("esc").text


@pytest.mark.parametrize(("ago", "streak"), [((3, 1, 0), 2), ((3, 2, 1), 3), ((2,), 0)])
def test_the_streak_counts_days_in_a_row_up_to_today_or_yesterday(home, ago, streak):
    store = Store(str(home))
    for days in ago:
        store_with("1-1", day=today() - days, store=store)
    store.close()
    assert json.loads(minesweeper("learn", "--json").stdout)["day_streak"] == streak


def test_by_ear_feedback_waits_and_an_error_shows_the_form_that_was_taught(home, monkeypatch):
    store = Store(str(home))
    at_the_wall(store=store).click(2, 2)
    store.close()
    typed = ["", "1 2 3 4", "2 2", "back"]

    def answer(self, question):
        self.say(question)
        return typed.pop(0) if typed else "quit"

    monkeypatch.setattr(Dialogue, "answer", answer)
    before, after = minesweeper("learn", "--brief").stdout.split("Press Enter to go on")
    assert "Flag every sure mine that touches the " in before
    assert "3 1 reveals that cell, and f 3 1 flags it" in before
    assert ("Not quite" in before, "Row 1" in after) == (True, False)
