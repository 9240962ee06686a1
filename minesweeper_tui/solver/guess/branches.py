"""What a guess could show, and every risk that would follow from each number.

One pass serves all the numbers. It keeps a *table* that counts layouts by their mines and by how
many of those lie around the guess. Each entry is a row of counts packed into one integer: first
the layouts, then for each group of alike cells the layouts in which a given one is a mine.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from minesweeper_tui.solver.count.component import Box
from minesweeper_tui.solver.count.frontier import binomials
from minesweeper_tui.solver.guess.probabilities import Probabilities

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
