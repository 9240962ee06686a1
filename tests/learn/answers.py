"""The answers to exercises, by brute force: no drill's answer comes from the judge."""

from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import COVERED
from minesweeper_tui.learn.guessing import FindGuess, GuidedGuess
from minesweeper_tui.learn.kinds import FindRow, Guided
from minesweeper_tui.solver.analysis import analyze
from tests.support.brute_force import can_be_met, clues_of, supposing


def covered(position):
    return [cell for cell in position.grid.cells() if position.glyphs[cell] == COVERED]


def sure_action(position, cell):
    """The move on this cell that is right however the mines lie, or None."""
    cells, numbers = clues_of(position)
    clues = [clue for clue in numbers.values() if clue[1]]
    # The numbers alone are far quicker, and mostly enough.
    for known in (clues, [*clues, (position.mines, set(cells))]):
        for mine, action in ((1, Action.REVEAL), (0, Action.FLAG)):
            if not can_be_met(supposing(known, position.grid.xy(cell), mine)):
                return action
    return None


def unsafe_cell(position):
    return next(c for c in covered(position) if sure_action(position, c) is not Action.REVEAL)


def right_move(exercise):
    """A cell and an action. Every cell that an exercise names must be sure."""
    position = exercise.game.position
    if isinstance(exercise, FindGuess | GuidedGuess):  # test_guessing.py checks these
        return min(exercise.cells), Action.REVEAL
    if exercise.whole_board:  # it stops any cell that it cannot prove
        return analyze(position).safe[0], Action.REVEAL
    if isinstance(exercise, Guided) and exercise.action is Action.CHORD:
        return exercise.step.places[0], Action.REVEAL
    if not exercise.cells:
        safe = (c for c in covered(position) if sure_action(position, c) is Action.REVEAL)
        return next(safe), Action.REVEAL
    cells = [c for c in covered(position) if c in exercise.cells]
    if isinstance(exercise, FindRow):
        return next(c for c in cells if sure_action(position, c) is Action.FLAG), Action.FLAG
    cell = cells[0]
    action = sure_action(position, cell) if exercise.game.started else Action.REVEAL
    assert action
    return cell, action
