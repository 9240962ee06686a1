"""The judge, against brute force."""

from collections import defaultdict
from functools import cache
from random import Random

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import practice
from minesweeper_tui.learn.judge import Judge
from minesweeper_tui.learn.schedule import Mark
from tests.learn.answers import covered, sure_action
from tests.support.boards import around
from tests.support.brute_force import fitting_layouts


def own(text, mines):
    position = Position.from_text(text.replace(" ", "\n"), mines)
    return next(practice.again(position, position.grid.centre, Random(1)))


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
    position = own(*board).game.position
    chances, verdicts = winning_chances(position), set()
    for (x, y), chance in chances.items():
        given_up = max(chances.values()) - chance
        judgement = Judge(own(*board)).move(position.grid.cell(x, y), Action.REVEAL)
        if given_up == 0 or given_up >= 0.15:
            assert (judgement.right, judgement.mark) == (given_up == 0, None)
            verdicts.add(judgement.pages[0].title)
    assert verdicts == {"Right", "Not quite"}


def test_in_an_own_position_a_flag_is_no_answer_but_a_chord_is():
    judge = Judge(own("1## 11# __#", 1))
    grid = judge.position.grid
    mine = next(c for c in covered(judge.position) if sure_action(judge.position, c) is Action.FLAG)
    assert judge.move(mine, Action.FLAG) == "Yes, that is a mine. Now find a safe cell."
    assert judge.move(grid.cell(2, 2), Action.REVEAL).mark is Mark.RIGHT


def test_a_flag_where_nothing_is_sure_is_no_guess():
    judge = Judge(own("#1######", 2))
    assert judge.move(judge.position.grid.cell(8, 1), Action.FLAG).mark is Mark.MISS
