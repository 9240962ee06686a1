"""Positions of the player's own, judged against brute force."""

from collections import defaultdict
from functools import cache

from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.ui.screens.course import try_again
from tests.learn.answers import covered, sure_action
from tests.learn.pupil import Pupil
from tests.support.boards import around
from tests.support.brute_force import fitting_layouts


def own(text, mines):
    position, pupil = Position.from_text(text.replace(" ", "\n"), mines), Pupil()
    try_again(pupil.model, position, position.grid.centre)
    return pupil.wait(0)


def winning_chances(position):
    """The chance to win by each first move, with the best play after it."""
    cells = [position.grid.xy(cell) for cell in covered(position)]
    near = {cell: set(around(*cell, position.width, position.height)) for cell in cells}

    def outcomes(cell, layouts):
        by_number = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                by_number[len(mines & near[cell])].add(mines)
        return [frozenset(each) for each in by_number.values()]

    @cache
    def wins(layouts):
        splits = (outcomes(cell, layouts) for cell in cells)
        return max((sum(map(wins, each)) for each in splits if each != [layouts]), default=0) or 1

    layouts = frozenset(fitting_layouts(position))
    return {cell: sum(map(wins, outcomes(cell, layouts))) / len(layouts) for cell in cells}


def test_the_best_guess_is_right_and_a_far_worse_one_is_wrong():
    board = "#1######", 2
    position = own(*board).shown
    chances, verdicts = winning_chances(position), set()
    for (x, y), chance in chances.items():
        given_up = max(chances.values()) - chance
        if given_up == 0 or given_up >= 0.15:
            verdicts.add(verdict := "Not quite" if given_up else "Right")
            assert own(*board).play(position.grid.cell(x, y)).panel.startswith(verdict)
    assert verdicts == {"Right", "Not quite"}


def test_in_an_own_position_a_flag_is_no_answer_but_a_chord_is():
    pupil = own("1## 11# __#", 1)
    mine = next(c for c in covered(pupil.shown) if sure_action(pupil.shown, c) is Action.FLAG)
    assert "Yes, that is a mine. Now find a safe cell." in pupil.play(mine, Action.FLAG).panel
    assert pupil.play(pupil.shown.grid.cell(2, 2)).panel.startswith("Right")


def test_a_flag_where_nothing_is_sure_is_no_guess():
    pupil = own("#1######", 2)
    assert "could be safe" in pupil.play(pupil.shown.grid.cell(8, 1), Action.FLAG).panel
