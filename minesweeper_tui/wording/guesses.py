"""Saying why a guess is the best one."""

from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.guess.choice import Guesser
from minesweeper_tui.wording.game import percent

_MORE_PROGRESS, _MORE_SHARED = 0.05, 0.01
"""The least differences that are worth giving as a reason."""


def odds_of(analysis: Analysis, cell: int) -> str:
    article = "a" if analysis.exact else "an estimated"
    return f"{article} risk of {percent(analysis.risk(cell) or 0, 1)}"


def case_for(guesser: Guesser) -> str:
    """Why the best guess beats the safest cell, and the chance of winning if it is known."""
    best = guesser.best.cell
    risk, safest = guesser.analysis.risk, guesser.safest
    wins = guesser.winning_chance(best)
    said = [] if wins is None else [f"Best play wins {percent(wins, 1)} of games from here."]
    if best in guesser.fifty_fifties:
        said.insert(0, "This 50/50 can never be resolved, so take it now.")
    elif (least := percent(risk(safest) or 0, 1)) != percent(risk(best) or 0, 1):
        rival = f"{guesser.analysis.grid.name(safest).capitalize()} is safer, at {least}"
        but = (
            "and about as good" if guesser.as_good(safest) else f"but {_drawback(guesser, safest)}"
        )
        said.append(f"{rival}, {but}.")
    return " ".join(said)


def _drawback(guesser: Guesser, cell: int) -> str:
    if (wins := guesser.winning_chance(cell)) is not None:
        return f"wins only {percent(wins, 1)}"
    best = guesser.analysis.grid.name(guesser.best.cell)
    ours, theirs = guesser.prospect(guesser.best.cell), guesser.prospect(cell)
    if ours and theirs:
        if theirs.dead:
            return "its number would tell you nothing"
        if ours.progress > theirs.progress + _MORE_PROGRESS:
            chances = f"{percent(ours.progress)} against {percent(theirs.progress)}"
            return f"{best} more often leads to a safe cell: {chances}"
        if ours.shared > theirs.shared + _MORE_SHARED:
            return f"part of the risk at {best} is a 50/50 that you would meet anyway"
    return f"{best} leads to better moves"
