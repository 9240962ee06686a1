"""Judging a guess, and saying why a game was lost."""

from typing import NamedTuple

from minesweeper_tui.coach.hints import remark_on
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.search import explain, explain_mine
from minesweeper_tui.solver.guess.choice import Guesser, Method, best_move
from minesweeper_tui.wording.game import listed, percent
from minesweeper_tui.wording.guesses import odds_of
from minesweeper_tui.wording.remarks import Remark

_ROOM = 160


class Guess(NamedTuple):
    forced: bool
    risk: float
    best: int | None
    best_risk: float | None
    remark: Remark


def judge_guess(position: Position, analysis: Analysis, cell: int) -> Guess:
    """Weigh the reveal of a cell that was not provably safe against the best move there was."""
    name, risk = position.grid.name(cell), analysis.risk(cell) or 0
    said = f"{name} {'was provably a mine' if risk == 1 else f'had {odds_of(analysis, cell)}'}"

    def because(why: str) -> str:
        twice = f"{name.capitalize()} is a mine:"
        return f"{said}:{why.removeprefix(twice)}" if why.startswith(twice) else f"{said}. {why}"

    if analysis.safe:
        reasons = explain(position, analysis, analysis.safe, cell)
        whys = [remark_on(position, reason) for reason in reasons]
        # The mines that the reason rests on are always marked, and explained if there is room.
        told = whys if sum(len(why.text) for why in whys) <= _ROOM else whys[-1:]
        mines = tuple(mine for reason in reasons for mine in reason.mines)
        text = because(" ".join(why.text for why in told))
        return Guess(False, risk, whys[-1].safe[0], 0, whys[-1]._replace(text=text, mines=mines))
    if risk == 1:
        best, reason = best_move(analysis), explain_mine(position, analysis, cell)
        why = remark_on(position, reason._replace(safe=())) if reason else Remark("")
        best_risk = None if best is None else analysis.risk(best)
        return Guess(False, risk, best, best_risk, why._replace(text=because(why.text).rstrip()))
    guesser = Guesser(analysis)
    best = guesser.best.cell
    if guesser.as_good(cell):
        remark = Remark(f"{said}, and no cell was better.")
    else:
        remark = Remark(f"{said}. {_better(guesser, cell)}", guess=best)
    return Guess(True, risk, best, analysis.risk(best), remark)


def _better(guesser: Guesser, cell: int) -> str:
    (best, method), analysis = guesser.best, guesser.analysis
    risk, best_risk = analysis.risk(cell) or 0, analysis.risk(best) or 0
    text = f"The best guess was {analysis.grid.name(best)}, at {percent(best_risk, 1)}"
    wins, best_wins = guesser.winning_chance(cell), guesser.winning_chance(best)
    if wins is not None and best_wins is not None:
        return f"{text}: it wins {percent(best_wins, 1)} of games, against {percent(wins, 1)}."
    if method is Method.FIFTY_FIFTY:
        return f"{text}: a 50/50 that is best taken first."
    return f"{text}{': it leads to better moves' * (best_risk >= risk)}."


def verdict(before: Position, move: Move, layout: Layout) -> Remark:
    """Judge the fatal move by what could be seen before it. The layout only names wrong flags."""
    name = before.grid.name
    if move.action is Action.CHORD:
        wrong = [name(cell) for cell in before.around(move.cell, b"F") if not layout.mask[cell]]
        flags = f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listed(wrong)} were"
        return Remark(f"The {flags} wrong, so the chord on {name(move.cell)} opened a mine.")
    analysis = analyze(before)
    guess = judge_guess(before, analysis, move.cell)
    if analysis.safe:
        lead = "You missed a safe cell:"
    elif not analysis.known.shown:
        lead = "An unlucky first reveal:"
    elif guess.forced:
        lead = "A forced guess:" if analysis.exact else "A guess, with no safe cell found:"
    else:
        lead = "You could have known:"
    return guess.remark._replace(text=f"{lead} {guess.remark.text}")
