"""What there is to play in a position."""

from typing import NamedTuple

from minesweeper_tui.coach.guesses import BestGuess, best_guess
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.guess.choice import Guesser


class SafeMove(NamedTuple):
    """A hint that proves a cell safe: one under a wrong flag, if there is such a flag."""

    steps: list[Step]
    wrong_flags: list[int]


class OnlyMines(NamedTuple):
    """The hint when every covered cell is a mine."""

    mines: tuple[int, ...]


Hint = SafeMove | OnlyMines | BestGuess


def hint(position: Position, cursor: int) -> Hint:
    return hint_from(position, analyze(position), cursor)


def hint_from(position: Position, analysis: Analysis, cursor: int) -> Hint:
    if analysis.safe:
        wrong = [cell for cell in analysis.safe if position.glyphs[cell] == FLAGGED]
        return SafeMove(explain(position, analysis.mines, wrong or analysis.safe, cursor), wrong)
    if analysis.known.unknown:
        return best_guess(Guesser(analysis))
    return OnlyMines(tuple(analysis.mines))
