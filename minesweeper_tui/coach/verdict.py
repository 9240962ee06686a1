"""Judging a guess, and the move that lost a game."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.coach.cells import Proved, nearest_safe, proof
from minesweeper_tui.coach.guesses import BestGuess, best_guess
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import UNFLAGGED, Position
from minesweeper_tui.play.guard import unavoidable
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.guess.choice import Guesser

_WORTH_SAYING = 0.02
"""A guess is corrected only if another was better by this much, in risk or in games won."""


class Cause(StrEnum):
    """Why a game was lost. The values are stored."""

    MINE = "sure mine"
    NEEDLESS = "needless guess"
    WRONG_FLAG = "wrong flag"
    FORCED = "forced guess"


class Guess(NamedTuple):
    """The reveal of a cell that was not provably safe, beside the best move there was."""

    cell: int
    risk: float
    exact: bool
    why: Proved | None
    """That the cell was a mine, if that could be known."""
    instead: Proved | None
    """The nearest safe cell, if there was one and the guess could wait."""
    best: int | None = None
    best_risk: float | None = None
    better: BestGuess | None = None
    """With no safe cell, a guess that was clearly better."""
    wins: float | None = None
    fifty_fifty: tuple[int, ...] = ()
    """The cells of the true 50/50 that it took, which is good play at any time."""

    @property
    def forced(self) -> bool:
        return not (self.why or self.instead)


class Verdict(NamedTuple):
    """The fatal reveal. If a chord made it, the flag that the chord should not have trusted."""

    guess: Guess
    wrong_flag: int | None = None
    flag_proof: Proved | None = None


def judge_guess(
    position: Position,
    analysis: Analysis,
    cell: int,
    opened: Collection[int] = (),
    *,
    fair: bool = False,
) -> Guess:
    """Compare the reveal of a cell that was not provably safe with the best move there was.

    `opened` are all the cells that the move revealed, if it was a chord.
    """
    risk = analysis.risk(cell) or 0
    if toss := unavoidable(analysis, [cell, *opened], fair=fair):
        return Guess(cell, risk, True, None, None, cell, risk, fifty_fifty=tuple(toss))
    instead = nearest_safe(position, analysis, cell)
    guess = Guess(cell, risk, analysis.exact, proof(position, analysis, cell), instead)
    if instead:
        return guess._replace(best=instead.cell, best_risk=0)
    if not analysis.known.unknown:
        return guess
    guesser = Guesser(analysis)
    best = best_guess(guesser)
    guess = guess._replace(best=best.cell, best_risk=best.risk)
    if risk == 1:
        return guess._replace(better=best)
    wins = guesser.winning_chance(cell)
    gain = risk - best.risk if wins is None or best.wins is None else best.wins - wins
    clear = gain >= _WORTH_SAYING and not guesser.as_good(cell)
    return guess._replace(better=best, wins=wins) if clear else guess


def verdict(before: Position, move: Move, layout: Layout, *, fair: bool = False) -> Verdict:
    """Judge the fatal move by what could be seen before it. The layout only says what was hit."""
    analysis = analyze(before)
    if move.action is not Action.CHORD:
        return Verdict(judge_guess(before, analysis, move.cell, fair=fair))
    opened = before.around(move.cell, UNFLAGGED)
    mine = next(cell for cell in opened if layout.mask[cell])
    wrong = (cell for cell in before.around(move.cell, b"F") if not layout.mask[cell])
    flag = min(wrong, key=lambda cell: analysis.risk(cell) or 0)
    guess = judge_guess(before, analysis, mine, opened, fair=fair)
    return Verdict(guess, flag, proof(before, analysis, flag))
