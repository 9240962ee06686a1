"""Scoring a guess by where it leaves the player, for each number that it could show.

A score is in units of risk. The weights are set by hand.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.solver.bitboard import only
from minesweeper_tui.solver.budget import OutOfSteps
from minesweeper_tui.solver.count.component import Box
from minesweeper_tui.solver.guess.branches import Branch, Branches
from minesweeper_tui.solver.guess.fifty_fifty import influence
from minesweeper_tui.solver.guess.probabilities import Probabilities

_NEXT_MOVES = (0.6, 0.31, 0.19, 0.12)
"""The cost of the risks of the safest cells that are worth revealing next."""
_FIFTY_FIFTY = 0.7
"""The gain from risk that a 50/50 would have brought anyway."""
_DOUBT = 0.02
"""The cost of a frontier that is left less settled."""
_OPENING = 0.011
"""The gain from showing no new mine, which opens every neighbour."""
_INTERIOR = 0.007
"""The cost of starting afresh, away from the clues."""

_MARGIN = 0.1
"""Cells that are so much riskier than the safest, 50/50s allowed for, are not looked at."""
_INTERIOR_CANDIDATES = 6


class Prospect(NamedTuple):
    """Where a guess leaves the player. A higher score is better."""

    score: float
    progress: float
    """The chance that a safe cell follows, if this one is safe."""
    shared: float
    """The part of its risk that a 50/50 would bring anyway."""
    dead: bool
    """It can show only one number, so it tells nothing."""


class Lookahead:
    """Scores the candidate guesses of one position."""

    def __init__(self, odds: Probabilities) -> None:
        self._odds = odds
        self._branches = Branches(odds)
        self._doubt = sum(risk * (1 - risk) for risk in odds.frontier.values())
        self._cells = sorted(odds.frontier.keys() - odds.dead)
        self._cells += islice(_interior_cells(odds), _INTERIOR_CANDIDATES)

    @cached_property
    def _shared(self) -> Mapping[int, float]:
        return influence(self._odds, self._cells)

    def best(self) -> int | None:
        """The best of the candidates that the work limit leaves time for."""
        odds, scores, ceiling = self._odds, {}, 1.0
        with suppress(OutOfSteps):
            for cell in sorted(self._cells, key=odds.risk):
                if odds.risk(cell) - _FIFTY_FIFTY * self._shared[cell] <= ceiling:
                    prospect = self.prospect(cell)
                    if not prospect.dead:
                        scores[cell] = prospect.score
                        ceiling = min(ceiling, odds.risk(cell) + _MARGIN)
        return max(scores, key=scores.__getitem__, default=None)

    def prospect(self, cell: int) -> Prospect:
        odds = self._odds
        groups, branches = self._branches.of(cell)
        shares = self._shared if cell in self._cells else influence(odds, [cell, *self._cells])
        shared = shares[cell]
        score = _FIFTY_FIFTY * shared - odds.risk(cell)
        if cell not in odds.frontier:
            score -= _INTERIOR
        live = [[each for each in group if each not in odds.dead] for group in groups]
        progress = []
        for branch in branches:
            risks = self._next_risks(cell, groups, live, branch)
            doubt = sum([len(g) * r * (1 - r) for g, r in zip(groups, branch.risks, strict=True)])
            opening = _OPENING if branch.around == 0 else 0.0
            ahead = sum([weight * risk for weight, risk in zip(_NEXT_MOVES, risks, strict=False)])
            score += branch.chance * (opening - _DOUBT * (doubt - self._doubt) - ahead)
            if 0 in (*branch.risks, branch.interior_risk):
                progress.append(branch.chance)
        odds.budget.spend(len(branches) * (10 + len(groups)))
        safety = sum(branch.chance for branch in branches)
        return Prospect(score, sum(progress) / safety, shared, len(branches) == 1)

    def _next_risks(
        self, guess: int, groups: list[Box], live: list[Box], branch: Branch
    ) -> list[float]:
        """The risks of the next moves, rising to 0.5. A safe cell counts if it can tell more."""
        wanted = len(_NEXT_MOVES)
        risks = [min(branch.interior_risk, 0.5)] * wanted
        safe: list[int] = []
        settled = {guess}
        for group, cells, risk in zip(groups, live, branch.risks, strict=True):
            if risk == 0:
                safe += cells
            elif risk < risks[0]:
                risks += [risk] * len(cells)
            if risk in (0, 1):
                settled.update(group)
        telling = (cell for cell in safe if not settled.issuperset(self._odds.neighbours(cell)))
        return [0.0 for _ in islice(telling, wanted)] + sorted(risks)


def _interior_cells(odds: Probabilities) -> Iterator[int]:
    """The interior cells worth a look, corners and nooks by a clue first."""
    known, bits = odds.known, odds.known.bits
    interior = known.interior()
    # A cell's kind has two digits: how many of its 3x3 block are interior, and how many unknown.
    digits = 10 * bits.around(interior) + bits.around(known.unknown)
    kinds = bits.unpack(only(digits, interior))
    for inside in range(1, 10):
        # Cells that touch no frontier differ little, so one from their midst stands for them all.
        lone = 11 * inside
        if inside > 1 and lone in kinds:
            yield kinds.index(lone, (kinds.index(lone) + kinds.rindex(lone)) // 2)
        for unknown in range(inside + 1, 10):
            yield from find_all(kinds, 10 * inside + unknown)
