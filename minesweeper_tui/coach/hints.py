"""What there is to play in a position: a sure move, or the best guess."""

from enum import Enum, auto
from typing import NamedTuple

from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.guess.choice import Guesser

_MORE_PROGRESS, _MORE_SHARED = 0.05, 0.01
"""The least differences that are worth giving as a reason."""


class Drawback(Enum):
    """Why a safer cell is not the best guess."""

    NONE = auto()
    WINS_LESS = auto()
    DEAD = auto()
    LESS_PROGRESS = auto()
    LESS_FIFTY_FIFTY = auto()
    WORSE_MOVES = auto()


class SaferCell(NamedTuple):
    """A cell of less risk than the best guess. `figures` are the chances behind its drawback."""

    cell: int
    risk: float
    drawback: Drawback
    figures: tuple[float, ...] = ()


class BestGuess(NamedTuple):
    """The cell to try when none is safe. `wins` is the chance of winning, where it is known."""

    cell: int
    risk: float
    exact: bool
    wins: float | None
    fifty_fifty: bool
    safer: SaferCell | None


def best_guess(guesser: Guesser) -> BestGuess:
    analysis, best, safest = guesser.analysis, guesser.best.cell, guesser.safest
    risk, least = analysis.risk(best) or 0, analysis.risk(safest) or 0
    fifty, safer = best in guesser.fifty_fifties, None
    if not fifty and round(least, 3) != round(risk, 3):
        safer = SaferCell(safest, least, *_drawback(guesser, safest))
    return BestGuess(best, risk, analysis.exact, guesser.winning_chance(best), fifty, safer)


def _drawback(guesser: Guesser, cell: int) -> tuple[Drawback, tuple[float, ...]]:
    """Why a safer cell is not the best guess, and the chances that show it."""
    if guesser.as_good(cell):
        return Drawback.NONE, ()
    if (wins := guesser.winning_chance(cell)) is not None:
        return Drawback.WINS_LESS, (wins,)
    ours, theirs = guesser.prospect(guesser.best.cell), guesser.prospect(cell)
    if ours and theirs:
        if theirs.dead:
            return Drawback.DEAD, ()
        if ours.progress > theirs.progress + _MORE_PROGRESS:
            return Drawback.LESS_PROGRESS, (ours.progress, theirs.progress)
        if ours.shared > theirs.shared + _MORE_SHARED:
            return Drawback.LESS_FIFTY_FIFTY, ()
    return Drawback.WORSE_MOVES, ()


class SafeMove(NamedTuple):
    """A hint that proves a move. If a flag is wrong, it proves the cell under that safe."""

    steps: list[Step]
    wrong_flags: list[int]


class OnlyMines(NamedTuple):
    """The hint when every covered cell is a mine."""

    mines: tuple[int, ...]


Hint = SafeMove | OnlyMines | BestGuess


def hint(position: Position, cursor: int) -> Hint:
    return hint_from(position, analyze(position), cursor)


def hint_from(position: Position, analysis: Analysis, near: int, *, or_mine: bool = False) -> Hint:
    """The hint. With `or_mine`, a mine to flag is as good as a safe cell, so one step is enough."""
    if analysis.safe:
        wrong = [cell for cell in analysis.safe if position.glyphs[cell] == FLAGGED]
        mines = [cell for cell in analysis.mines if or_mine and position.glyphs[cell] in UNFLAGGED]
        goals = wrong or analysis.safe + mines
        return SafeMove(explain(position, analysis.mines, goals, near), wrong)
    if analysis.known.unknown:
        return best_guess(Guesser(analysis))
    return OnlyMines(tuple(analysis.mines))
