"""Why a game was lost."""

from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.hints import remark_on
from minesweeper_tui.play.remarks import Remark
from minesweeper_tui.play.words import listed, percent
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain import explain
from minesweeper_tui.solver.guess import best_guess


def verdict(before: Position, move: Move, layout: Layout) -> Remark:
    """Judge the fatal move by what could be seen before it. The layout only names wrong flags."""
    name = before.grid.name
    if move.action is Action.CHORD:
        wrong = [name(cell) for cell in before.around(move.cell, b"F") if not layout.mask[cell]]
        flags = f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listed(wrong)} were"
        return Remark(f"The {flags} wrong, so the chord on {name(move.cell)} opened a mine.")
    analysis = analyze(before)
    risk = analysis.risk(move.cell) or 0
    odds = f"{'a' if analysis.exact else 'an estimated'} {percent(risk, 1)} risk"
    fatal = f"{name(move.cell)} {'was provably a mine' if risk == 1 else f'had {odds}'}"
    if analysis.safe:
        reason = explain(before, analysis, analysis.safe, move.cell)[-1]
        why = remark_on(before, reason)
        return why._replace(text=f"You missed a safe cell; {fatal}. {why.text}", mines=())
    best = best_guess(analysis)
    if best is None:
        return Remark(f"Only mines were left to flag, and {fatal}.")
    best_risk = analysis.risk(best) or 0
    if best == move.cell or best_risk == risk:
        return Remark(f"A forced guess: {fatal}, and no cell was better. Bad luck.")
    other = f"The best guess was {name(best)}, at {percent(best_risk, 1)}."
    return Remark(f"A forced guess: {fatal}. {other}", guess=best)
