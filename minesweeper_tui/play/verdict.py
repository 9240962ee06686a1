"""Judging a guess, and saying why a game was lost."""

from typing import NamedTuple

from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.hints import remark_on
from minesweeper_tui.play.remarks import Remark
from minesweeper_tui.play.words import listed, percent
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain import explain
from minesweeper_tui.solver.guess import best_guess


class Guess(NamedTuple):
    forced: bool
    risk: float
    best: int | None
    best_risk: float | None
    remark: Remark


def judge_guess(position: Position, analysis: Analysis, cell: int) -> Guess:
    """Weigh the reveal of a cell that was not provably safe against the best move there was."""
    name, risk = position.grid.name, analysis.risk(cell) or 0
    odds = f"had {'a' if analysis.exact else 'an estimated'} {percent(risk, 1)} risk"
    said = f"{name(cell)} {'was provably a mine' if risk == 1 else odds}"
    if analysis.safe:
        why = remark_on(position, explain(position, analysis, analysis.safe, cell)[-1])
        return Guess(
            False, risk, why.safe[0], 0, why._replace(text=f"{said}. {why.text}", mines=())
        )
    best = best_guess(analysis)
    if best is None:
        return Guess(False, risk, None, None, Remark(f"{said}, like every covered cell."))
    best_risk = analysis.risk(best) or 0
    if best == cell or best_risk == risk:
        return Guess(True, risk, best, best_risk, Remark(f"{said}, and no cell was better."))
    text = f"{said}. The best guess was {name(best)}, at {percent(best_risk, 1)}."
    return Guess(True, risk, best, best_risk, Remark(text, guess=best))


def verdict(before: Position, move: Move, layout: Layout) -> Remark:
    """Judge the fatal move by what could be seen before it. The layout only names wrong flags."""
    name = before.grid.name
    if move.action is Action.CHORD:
        wrong = [name(cell) for cell in before.around(move.cell, b"F") if not layout.mask[cell]]
        flags = f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listed(wrong)} were"
        return Remark(f"The {flags} wrong, so the chord on {name(move.cell)} opened a mine.")
    guess = judge_guess(before, analyze(before), move.cell)
    lead = (
        "A forced guess:"
        if guess.forced
        else "You missed a safe cell:"
        if guess.best
        else "Only flags were left to place:"
    )
    return guess.remark._replace(text=f"{lead} {guess.remark.text}")
