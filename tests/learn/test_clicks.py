"""A click means in an exercise what it means in a game."""

import pytest

from minesweeper_tui.engine.game import Action
from tests.learn.answers import covered, sure_action
from tests.learn.pupil import Pupil


def sure_cell(pupil, action):
    position = pupil.exercise.game.position
    return next(c for c in sorted(pupil.exercise.cells) if sure_action(position, c) is action)


@pytest.mark.parametrize(
    ("left_flags", "button", "action"),
    [
        (False, "left", Action.REVEAL),
        (False, "right", Action.FLAG),
        (True, "left", Action.FLAG),
        (True, "right", Action.REVEAL),
    ],
)
def test_a_drill_takes_the_buttons_as_they_are_set(left_flags, button, action):
    pupil = Pupil(settings={"left_flags": left_flags}).learn().drill("1-2")
    card = pupil.click_cell(sure_cell(pupil, action), button).store.learning().of("1-2")
    assert (card.right, card.missed) == (1, 0)


def test_the_middle_button_on_a_covered_cell_is_no_answer():
    pupil = Pupil().learn().drill("1-2")
    for cell in covered(pupil.exercise.game.position):
        pupil.click_cell(cell, "middle")
    assert pupil.panel.startswith("Your move")
    assert pupil.store.learning().of("1-2").missed == 0


@pytest.mark.parametrize("button", ["left", "middle"])
def test_the_first_lesson_where_left_flags(button):
    pupil = Pupil(settings={"left_flags": True}).learn().press("space")
    assert pupil.click_cell(*pupil.exercise.cells, "left").panel.startswith("Well done")
    pupil.onwards()
    assert "A left click sets one too." in pupil.click_cell(*pupil.exercise.cells, "left").panel
    number = pupil.onwards().solve().onwards().read().exercise.step.places[0]
    assert "That move is called a chord" in pupil.click_cell(number, button).panel


def test_a_flag_does_not_pass_for_the_first_reveal():
    pupil = Pupil().learn().press("space")
    assert pupil.click_cell(*pupil.exercise.cells, "right").panel.startswith("That cell is safe")
