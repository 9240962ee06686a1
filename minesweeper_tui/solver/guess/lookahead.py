"""Looking ahead: what a guess could show, and a score for where that leaves the player."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice, product
from math import comb
from typing import NamedTuple

from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.solver.bitboard import only
from minesweeper_tui.solver.budget import OutOfSteps
from minesweeper_tui.solver.count import Box, binomials
from minesweeper_tui.solver.guess.odds import Probabilities, influence

# What a guess could show, and every risk that would follow from each number.
#
# One pass serves all the numbers. It keeps a *table* that counts layouts by their mines and by how
# many of those lie around the guess. Each entry is a row of counts packed into one integer: first
# the layouts, then for each group of alike cells the layouts in which a given one is a mine.

_MINE = 16
"""A table's key is this for each mine, and 1 more for each mine around the guess."""
_WEIGHT_BITS = 48
"""The interior's weights are rounded up to this precision, which keeps the rows short."""
_ROW_BITS, _PRODUCT_BITS = 4000, 400_000
"""Long integers cost a step more for each so many bits added, or pairs of bits multiplied."""


class Branch(NamedTuple):
    """One number that a guess could show."""

    chance: float
    """That the cell is safe and shows this number."""
    around: int
    """The number, less the mines that are already known."""
    risks: list[float]
    """For each group."""
    interior_risk: float


class _Table(NamedTuple):
    groups: list[Box]
    rows: dict[int, int]


class Branches:
    """Finds the branches of any guess in one position."""

    def __init__(self, odds: Probabilities) -> None:
        self._odds = odds
        layouts = sum(odds.solutions.prefixes[-1]) << 8  # and the cells that a guess adds to them
        self._slot = layouts.bit_length() + _WEIGHT_BITS + 1
        self._mask = (1 << self._slot) - 1
        # Candidates share these tables, so each is paid for once from the lookahead's budget.
        self._rest = cache(self._join_all_but)
        self._untouched = cache(self._component_table)

    def of(self, cell: int) -> tuple[list[Box], list[Branch]]:
        """The frontier after a safe reveal of this cell, in groups; and each possible branch."""
        odds = self._odds
        around = odds.neighbours(cell)
        touched = odds.touched([cell, *around])
        table = self._rest(touched)
        for index in sorted(touched):
            table = self._join(table, self._component_table(index, cell, around))
        fresh = [each for each in around if each not in odds.component_of]
        if fresh:
            ways = self._fills(len(fresh), 0, 1)
            table = self._join(table, _Table([fresh], {key: n + mined for key, n, mined in ways}))
        interior = odds.solutions.interior - len({cell, *fresh} - odds.component_of.keys())
        return table.groups, self._branches(table, interior, 1 - odds.risk(cell))

    def _component_table(
        self, index: int, cell: int | None = None, around: Collection[int] = ()
    ) -> _Table:
        """Count a component again, with its boxes split into cells around the guess and not."""
        component, mask = self._odds.solutions.components[index], self._mask
        groups: list[Box] = []
        layer = {state: {0: 1} for state in component.layers[0]}
        for box, edges in zip(component.boxes, component.live_edges, strict=True):
            near = [each for each in box if each in around]
            far = [each for each in box if each != cell and each not in around]
            fills = self._fills(len(near), len(far), len(groups) + 1)
            groups += filter(None, (near, far))
            following: dict[int, dict[int, int]] = {}
            for state, mines, after in edges:
                if state in layer:
                    rows = following.setdefault(after, {})
                    for step, ways, mined in fills:
                        if step // _MINE == mines:
                            for key, row in layer[state].items():
                                grown = row * ways + (row & mask) * mined
                                rows[key + step] = rows.get(key + step, 0) + grown
            weight = 1 + len(groups) * self._slot // _ROW_BITS
            self._odds.budget.spend(len(edges) * max(map(len, following.values())) * weight)
            layer = following
        (rows,) = layer.values()
        return _Table(groups, rows)

    def _fills(self, near: int, far: int, place: int) -> list[tuple[int, int, int]]:
        """Each way to fill both parts of a box: its key, its layouts, and the rest of its row."""
        fills = []
        for here, there in product(range(near + 1), range(far + 1)):
            ways = comb(near, here) * comb(far, there)
            mined = [ways * laid // size for laid, size in ((here, near), (there, far)) if size]
            row = sum(count << at * self._slot for at, count in enumerate(mined, place))
            fills.append(((here + there) * _MINE + here, ways, row))
        return fills

    def _join_all_but(self, touched: frozenset[int]) -> _Table:
        table = _Table([], {0: 1})
        for index in range(len(self._odds.solutions.components)):
            if index not in touched:
                table = self._join(table, self._untouched(index))
        return table

    def _join(self, one: _Table, other: _Table) -> _Table:
        """The table of two parts that share no cell."""
        slot, mask, rows = self._slot, self._mask, dict[int, int]()
        place = (1 + len(one.groups)) * slot
        length = place + len(other.groups) * slot
        self._odds.budget.spend(
            len(one.rows) * len(other.rows) * (1 + length * slot // _PRODUCT_BITS)
        )
        for step, other_row in other.rows.items():
            ways, mined = other_row & mask, other_row >> slot
            for key, row in one.rows.items():
                both = row * ways + ((row & mask) * mined << place)
                rows[key + step] = rows.get(key + step, 0) + both
        return _Table(one.groups + other.groups, rows)

    def _branches(self, table: _Table, interior: int, safety: float) -> list[Branch]:
        """The branches of a table, once the interior and the mine counter are allowed for."""
        slot, mask = self._slot, self._mask
        fewest, most = min(table.rows) // _MINE, max(table.rows) // _MINE
        left = self._odds.known.mines_left - fewest
        weights = _rounded(binomials(interior, left, most - fewest + 1))
        rows, inside = [0] * 9, [0] * 9
        for key, row in table.rows.items():
            extra, around = divmod(key - fewest * _MINE, _MINE)
            rows[around] += row * weights[extra]
            inside[around] += (row & mask) * weights[extra] * (left - extra)
        scale = sum(row & mask for row in rows)
        places = range(slot, slot * (1 + len(table.groups)), slot)
        return [
            Branch(
                safety * (total / scale),
                around,
                [(row >> place & mask) / total for place in places],
                inside[around] / (total * interior) if interior else 1.0,
            )
            for around, row in enumerate(rows)
            if (total := row & mask)
        ]


def _rounded(weights: Sequence[int]) -> list[int]:
    """The weights cut to `_WEIGHT_BITS`, rounded up so that nothing possible becomes impossible."""
    excess = max(0, max(weights).bit_length() - _WEIGHT_BITS)
    return [-(-weight >> excess) for weight in weights]


# Scoring a guess by where it leaves the player, for each number that it could show.
#
# A score is in units of risk. The weights are set by hand.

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
