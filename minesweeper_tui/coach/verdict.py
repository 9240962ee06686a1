"""Judging a guess, and the move that lost a game."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.coach.guesses import BestGuess, best_guess
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.reasons import Reason
from minesweeper_tui.solver.explain.search import explain, explain_mine
from minesweeper_tui.solver.guess.choice import Guesser, best_move


class Guess(NamedTuple):
    """The reveal of a cell that was not provably safe, beside the best move there was."""

    cell: int
    risk: float
    exact: bool
    best: int | None
    best_risk: float | None
    reasons: Sequence[Reason] = ()
    """Why `best` was safe; or, if no cell was, why this one was a mine."""
    better: BestGuess | None = None
    wins: float | None = None

    @property
    def missed_safe_cell(self) -> bool:
        return self.best_risk == 0

    @property
    def forced(self) -> bool:
        return self.risk < 1 and not self.missed_safe_cell


class WrongFlags(NamedTuple):
    """A chord trusted these flags."""

    chord: int
    flags: list[int]


def judge_guess(position: Position, analysis: Analysis, cell: int) -> Guess:
    guess = Guess(cell, analysis.risk(cell) or 0, analysis.exact, None, None)
    if analysis.safe:
        reasons = explain(position, analysis, analysis.safe, cell)
        return guess._replace(best=reasons[-1].safe[0], best_risk=0, reasons=reasons)
    if guess.risk == 1:
        best, reason = best_move(analysis), explain_mine(position, analysis, cell)
        guess = guess._replace(reasons=[reason._replace(safe=())] if reason else [])
    else:
        guesser = Guesser(analysis)
        best = guesser.best.cell
        if not guesser.as_good(cell):
            guess = guess._replace(better=best_guess(guesser), wins=guesser.winning_chance(cell))
    return guess._replace(best=best, best_risk=None if best is None else analysis.risk(best))


def verdict(before: Position, move: Move, layout: Layout) -> Guess | WrongFlags:
    """Judge the fatal move by what could be seen before it. The layout only names wrong flags."""
    if move.action is Action.CHORD:
        flags = before.around(move.cell, b"F")
        return WrongFlags(move.cell, [cell for cell in flags if not layout.mask[cell]])
    return judge_guess(before, analyze(before), move.cell)
