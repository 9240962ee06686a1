"""The move to play: each way of guessing in turn, from the exact to the roughest."""

from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from minesweeper_tui.solver import budget
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.bitboard import only
from minesweeper_tui.solver.budget import Budget, OutOfSteps
from minesweeper_tui.solver.count import list_layouts
from minesweeper_tui.solver.guess.endgame import Endgame
from minesweeper_tui.solver.guess.lookahead import Lookahead, Prospect
from minesweeper_tui.solver.guess.odds import Probabilities, unresolvable

_AS_GOOD = 0.002
"""Scores that are so close are within the error of the weights."""


class Method(Enum):
    """A way of choosing a guess. They are tried in this order."""

    ENDGAME = auto()
    FIFTY_FIFTY = auto()
    LOOKAHEAD = auto()
    LOWEST_RISK = auto()


class Choice(NamedTuple):
    cell: int
    method: Method


def best_move(analysis: Analysis) -> int | None:
    """A safe cell if there is one, else the best guess; None if only mines are left."""
    if analysis.safe:
        return analysis.safe[0]
    return Guesser(analysis).best.cell if analysis.known.unknown else None


class Guesser:
    """Finds and compares the guesses of a position that has uncertain cells, and no safe one."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._odds = Probabilities.of(analysis, Budget(budget.LOOKAHEAD_STEPS))

    @cached_property
    def best(self) -> Choice:
        """The choice of the first method that applies, and stays within its work limit."""
        if self._endgame:
            with suppress(OutOfSteps):
                cell, _ = self._endgame.best(favoured=self.fifty_fifties)
                return Choice(cell, Method.ENDGAME)
        if self.fifty_fifties:
            return Choice(self.fifty_fifties[0], Method.FIFTY_FIFTY)
        if self._odds and (promising := self._lookahead.best()):
            return Choice(promising, Method.LOOKAHEAD)
        return Choice(self.safest, Method.LOWEST_RISK)

    @cached_property
    def safest(self) -> int:
        """The cell of lowest risk. Ties go to the fewest unknown neighbours, which pays most."""
        analysis, known = self.analysis, self.analysis.known
        crowd = known.bits.around(known.unknown)
        neighbours = known.bits.unpack(crowd)
        choices = [(risk, neighbours[cell], cell) for cell, risk in analysis.frontier.items()]
        if interior := known.interior():
            crowds = known.bits.unpack(only(crowd, interior))
            cell = next(cell for size in range(1, 10) if (cell := crowds.find(size)) >= 0)
            choices.append((analysis.interior_risk, neighbours[cell], cell))
        _, _, cell = min(choices)
        return cell

    @cached_property
    def fifty_fifties(self) -> list[int]:
        return unresolvable(self._odds) if self._odds else []

    def as_good(self, cell: int) -> bool:
        """Is an uncertain cell as good as the best, by the finest measure that is in reach?"""
        best, method = self.best
        wins, best_wins = self.winning_chance(cell), self.winning_chance(best)
        if wins is not None and best_wins is not None:
            return wins >= best_wins
        if method is Method.FIFTY_FIFTY:
            return cell in self.fifty_fifties
        if method is Method.LOOKAHEAD and (ours := self.prospect(best)):
            theirs = self.prospect(cell)
            return bool(theirs and not theirs.dead and theirs.score >= ours.score - _AS_GOOD)
        return (self.analysis.risk(cell) or 0) <= (self.analysis.risk(best) or 0)

    def winning_chance(self, cell: int) -> float | None:
        """The exact chance of a win with best play after this guess; None past the work limit."""
        if self._endgame and self.best.method is Method.ENDGAME:
            self._endgame.budget = Budget(budget.ENDGAME_STEPS)
            with suppress(OutOfSteps):
                return self._endgame.wins_after(cell) / self._endgame.layouts
        return None

    def prospect(self, cell: int) -> Prospect | None:
        """What looking ahead makes of a guess; None past the work limit."""
        if self._odds and self.best.method is not Method.LOWEST_RISK:
            self._odds.budget = Budget(budget.LOOKAHEAD_STEPS)
            with suppress(OutOfSteps):
                return self._lookahead.prospect(cell)
        return None

    @cached_property
    def _endgame(self) -> Endgame | None:
        odds = self._odds
        if not odds or odds.known.unknown.bit_count() > budget.ENDGAME_CELLS:
            return None
        if odds.solutions.layouts() > budget.ENDGAME_LAYOUTS:
            return None
        table = list_layouts(odds.solutions, odds.known.bits.cells(odds.known.interior()))
        return Endgame(table, odds.grid.offsets, Budget(budget.ENDGAME_STEPS))

    @cached_property
    def _lookahead(self) -> Lookahead:
        assert self._odds
        return Lookahead(self._odds)
