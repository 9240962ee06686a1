"""From a game into the course, and back."""

import pytest

from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.session import Assist
from minesweeper_tui.solver.analysis import analyze
from tests.learn.pupil import Pupil

WALL = "*___* _*_*_ _____ _____"
"""A reveal in the bottom row leaves 1 1 2 1 1 along a wall."""


def at_the_wall(**options):
    return Pupil(WALL, **options).click(1, 4)


def test_a_hint_leads_to_drills_while_the_clock_stands():
    pupil = at_the_wall().wait(2).press("i", "i", "i")
    before = pupil.text
    assert "Practice: the 1-" in pupil.press("t").text
    assert pupil.wait(60).solve().press("m").text == before
    assert pupil.wait(1).model.session.clock.seconds == 3


@pytest.mark.parametrize("keys", ["t", "v end shift-tab T"])
def test_a_verdict_and_a_review_lead_to_drills(keys):
    *way, last = keys.split()
    pupil = at_the_wall().click(2, 2).press(*way)
    before = pupil.text
    assert "Practice: the 1-" in pupil.press(last).text
    assert pupil.solve().press("m").text == before


def test_a_lost_position_can_be_tried_again_without_changing_the_game():
    pupil = at_the_wall()
    before = pupil.game.position.rows()
    log = list(pupil.click(2, 2).game.log)
    assert pupil.press("b").shown.rows() == before
    assert pupil.press("space").panel.startswith("Not quite That cell, *, is a mine.")
    assert [page.title for page in pupil.screen.reader.pages[1:]] == ["Why: the 1-2-1 pattern"]
    assert not pupil.read().onwards().drilling
    assert pupil.press("b").solve().panel.startswith("Right")
    assert (pupil.onwards().drilling, pupil.game.log) == (False, log)


def test_after_a_chord_the_wrong_flag_is_gone():
    pupil = at_the_wall().click(1, 2, "right").click(1, 3).press("b")
    assert pupil.shown.rows()[1] == "#####"
    assert pupil.solve().panel.startswith("Right")


@pytest.mark.parametrize("clicks", [[(2, 2), (1, 1)], [(1, 1)]], ids=["forced", "first"])
def test_where_nothing_was_sure_the_task_is_the_best_guess(clicks):
    pupil = Pupil("*_ __")
    for click in clicks:
        pupil.click(*click)
    assert "Find the best guess" in pupil.press("b").panel
    assert pupil.press("space").panel.startswith("Right")


def test_a_huge_board_can_be_tried_again():
    pupil = Pupil(level=Level(Grid(200, 200), 5000), deal=Deal.OPENING, seed=1).press("space")
    pupil.screen.pane.cursor = pupil.game.layout.mine_cells()[0]
    exercise = pupil.wait(0).press("space", "b").exercise
    assert pupil.play(min(exercise.cells)).panel.startswith("Right")


@pytest.mark.parametrize("pause", [False, True])
def test_a_guess_or_a_pause_comes_back_as_it_was_and_later_turned(pause):
    pupil = Pupil("*___*_ _*_*__ ______ ______").click(1, 4)
    before = pupil.game.position.rows()
    if pause:
        pupil.wait(9).click(1, 2)
        while not pupil.game.over:
            pupil.click(*pupil.game.grid.xy(analyze(pupil.game.position).safe[0]))
    else:
        pupil.click(2, 2)
    pupil.learn().choose("Today")
    assert ("you needed 9 seconds" if pause else "you lost here") in pupil.panel
    assert pupil.shown.rows() == before
    assert "comes back tomorrow" in pupil.solve().panel
    for day in (1, 4):
        assert "to practise" not in pupil.press("m").on_day(day - 1).text
        rows = pupil.on_day(day).choose("Today").shown.rows()
        assert (rows != before, sorted("".join(rows))) == (True, sorted("".join(before)))
        pupil.solve()
    assert "to practise" not in pupil.press("m").on_day(999).text


def test_the_guard_is_an_assist_only_once_it_steps_in():
    pupil = at_the_wall(settings={"guard": True}).click(1, 2)
    assert (len(pupil.game.log), pupil.model.session.assists) == (2, {Assist.FILE})
    assert "There is a sure move" in pupil.click(2, 2).panel
    assert (len(pupil.game.log), pupil.model.session.assists) == (2, {Assist.FILE, Assist.GUARD})
    assert pupil.wait(1).click(2, 2).game.outcome == "lost"


def test_the_guard_stops_a_chord_on_a_wrong_flag():
    pupil = at_the_wall(settings={"guard": True}).click(1, 2, "right").click(1, 3)
    assert pupil.game.log[-1].action is Action.FLAG
    assert "There is a sure move" in pupil.panel


def test_the_guard_lets_a_forced_guess_through():
    pupil = Pupil("*_ __", settings={"guard": True}).click(2, 2).click(2, 1)
    assert (len(pupil.game.log), pupil.model.session.assists) == (2, {Assist.FILE})


def test_the_help_opens_over_a_drill():
    pupil = at_the_wall().press("i", "i", "i", "t")
    before = pupil.text
    assert "skip this board" in pupil.press("?").text
    assert pupil.press("m").text == before


def test_only_i_reads_on_and_space_does_not_open_the_mine_that_a_hint_shows():
    pupil = Pupil(size=(60, 14)).lesson("1-2-1")
    first = pupil.panel
    assert "i read on" in first
    assert pupil.press("space").panel.startswith("Press i to read on.")
    assert pupil.screen.reader.at == 0 != pupil.press("i").screen.reader.at
    pupil = Pupil().learn().drill("1-2-wall").press("i", "i")
    assert "so flag it" in pupil.play(pupil.exercise.step.mines[0]).panel
    assert not pupil.answered
