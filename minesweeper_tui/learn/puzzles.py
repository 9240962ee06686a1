"""Making the puzzle of a level and a seed.

A stop is a place where single clues run out. Its size is the least number of clues that together
prove any cell. The mine total takes no part. A set of cells is an integer with a bit for each, and
as the layout is at hand, a proof need only say which cells become known.

A level and a seed give the same puzzle for good, so no figure here may change, nor the order in
which random numbers are drawn.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout, seeded
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.puzzle_bank import BANK
from minesweeper_tui.learn.symmetry import WAYS, turned_cell
from minesweeper_tui.solver.playout import Playout

Clue = tuple[int, int]
"""The unknown cells around a number, and how many of them are mines."""
LEVELS = range(1, 11)


class Stop(NamedTuple):
    """At a stop, `known` cells are open or found as mines, and `size` clues prove `proved`."""

    size: int
    known: int
    proved: int


def bits(cells: int) -> Iterator[int]:
    """Each cell of a set, lowest first."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def solve(
    around: dict[int, int], mines: int, known: int, goal: int, largest: int
) -> list[Stop] | None:
    """The stops until all of `goal` is known, or None if that takes one larger than `largest`.

    `around` gives the neighbours of each cell.
    """
    stops: list[Stop] = []
    while True:
        known, clues = _apply_single_clues(around, mines, known, goal)
        if not goal & ~known:
            return stops
        for size, proved in zip(range(2, largest + 1), _proofs(clues, mines), strict=False):
            if proved:
                stops.append(Stop(size, known, proved))
                known |= proved
                break
        else:
            return None


def _apply_single_clues(
    around: dict[int, int], mines: int, known: int, goal: int
) -> tuple[int, list[Clue]]:
    """What is known once single clues run out or reach the goal, and the clues left over."""
    groups: list[int] = []
    read = mines
    before = None
    while known != before and goal & ~known:
        before = known
        waiting = groups + [around[cell] for cell in bits(known & ~read)]
        read |= known
        groups = []
        for cells in waiting:
            cells &= ~known
            if 0 < cells & mines < cells:
                groups.append(cells)
            else:
                known |= cells
    return known, [(cells, (cells & mines).bit_count()) for cells in groups]


def _proofs(clues: list[Clue], mines: int) -> Iterator[int]:
    """The cells that any two clues prove, then any three, and so on."""
    yield _proved_by_pairs(clues)
    provable = list(bits(_proved_by_all(clues, mines)))
    for size in range(3, len(clues) + 1):
        yield sum(cell for cell in provable if _can_prove(cell, mines, [], clues, size))


def _proved_by_pairs(clues: list[Clue]) -> int:
    """Where one clue needs all its own cells to outnumber another, both clues' own are decided."""
    proved = 0
    for (a, a_needs), (b, b_needs) in combinations(clues, 2):
        if a & b:
            own = a & ~b if a_needs > b_needs else b & ~a
            if own.bit_count() == abs(a_needs - b_needs) or (a_needs == b_needs and not a & ~b):
                proved |= a ^ b
    return proved


def _proved_by_all(clues: list[Clue], mines: int) -> int:
    """The cells that are the same in every layout that fits the clues."""
    proved = untried = 0
    for cells, _ in clues:
        untried |= cells
    while untried:
        cell = untried & -untried
        other = _fit(clues, mines ^ cell, proved | cell)
        if other is None:
            proved |= cell
            untried ^= cell
        else:
            untried &= ~(other ^ mines)
    return proved


def _can_prove(cell: int, mines: int, chosen: list[Clue], rest: list[Clue], size: int) -> bool:
    """Whether the chosen clues prove a cell, with others from `rest` up to `size` in all."""
    other = _fit(chosen, mines ^ cell, cell)
    if other is None:
        return True
    if len(chosen) < size:
        # A proof must rule out the other layout, so it has one of the clues that this breaks.
        for clue in [clue for clue in rest if (other & clue[0]).bit_count() != clue[1]]:
            rest = [each for each in rest if each is not clue]
            if _can_prove(cell, mines, [clue, *chosen], rest, size):
                return True
    return False


def _fit(clues: list[Clue], mines: int, fixed: int) -> int | None:
    """Change `mines` outside the fixed cells until they fit the clues, or None if they cannot."""
    for cells, needs in clues:
        if extra := (mines & cells).bit_count() - needs:
            free = cells & ~fixed & (mines if extra > 0 else ~mines)
            while free.bit_count() >= abs(extra):
                cell = free & -free
                free ^= cell
                fixed |= cell
                if (fitted := _fit(clues, mines ^ cell, fixed)) is not None:
                    return fitted
            return None
    return mines


class Puzzle(NamedTuple):
    """A layout, the position that poses it, and the sizes of its stops in order."""

    level: int
    seed: int
    layout: Layout
    position: Position
    stops: tuple[int, ...]

    @property
    def command(self) -> str:
        return f"minesweeper puzzle --level {self.level} --seed {self.seed}"


class _Rule(NamedTuple):
    """A level's board. Its stops are `at_least` so many of the `largest` size, `in_all` or more."""

    side: int
    mines: int
    largest: int
    at_least: int
    in_all: int


_RULES = {
    1: _Rule(5, 8, 1, 0, 0),
    2: _Rule(5, 9, 2, 1, 2),
    3: _Rule(6, 13, 2, 3, 4),
    4: _Rule(7, 18, 2, 5, 6),
    5: _Rule(5, 10, 3, 1, 3),
    6: _Rule(6, 14, 3, 2, 4),
    7: _Rule(6, 14, 4, 1, 4),
    8: _Rule(7, 19, 3, 3, 4),
    9: _Rule(7, 19, 4, 2, 4),
    10: _Rule(7, 19, 5, 1, 4),
}
_FEWEST_OPEN, _MOST_OPEN = 5, 8
_PATIENCE = 150
"""Changes to try without a gain before starting on a new layout."""
_USUAL_TRIES = 300


def puzzle(level: int, seed: int, report: Report = unwatched) -> Puzzle:
    """The puzzle of a level and a seed. `report` is called often, and may raise to cancel."""
    if level not in LEVELS:
        raise InputError(f"a puzzle's level is from {LEVELS[0]} to {LEVELS[-1]}, not {level}")
    search = Search(level, seed, report)
    mines, opened, stops = search.from_bank(BANK[level]) if level in BANK else search.run()
    layout = Layout.from_cells(search.grid, map(_index, bits(mines)))
    playout = Playout(layout)
    playout.known.learn_cells(map(_index, bits(opened)))
    return Puzzle(level, seed, layout, playout.position(), tuple(stop.size for stop in stops))


class _Draft(NamedTuple):
    """A board that stops of the level's size can clear, though it may have too few of them."""

    mines: int
    opened: int
    stops: list[Stop]


class Search:
    """Lay mines, cover all the cells that can be spared, then change one thing at a time."""

    def __init__(self, level: int, seed: int, report: Report) -> None:
        self.rule = _RULES[level]
        grid = self.grid = Grid(self.rule.side, self.rule.side)
        self.around = {1 << c: sum(1 << near for near in grid.neighbours(c)) for c in grid.cells()}
        self.board = sum(self.around)
        # Python refuses to write a huge number in decimal, but not in hexadecimal.
        self.random = seeded(f"puzzle {level} {seed:x}").random
        self.report = report
        self.tries = count()

    def run(self) -> _Draft:
        while True:
            draft = self._thinned(self._scattered())
            idle = 0
            while (lack := self._lack(draft)) and idle < _PATIENCE:
                idle += 1
                changed = self._changed(draft)
                if changed and self._lack(changed) <= lack:
                    draft = changed
                    if self._lack(changed) < lack:
                        idle = 0
            if not lack:
                return draft

    def from_bank(self, bank: Sequence[tuple[int, int]]) -> _Draft:
        """Turn a puzzle that was found before, and keep every change that suits its level."""
        mines, opened = bank[int(self.random() * len(bank))]
        way = int(self.random() * len(WAYS))
        draft = self._draft(self._turned(mines, way), self._turned(opened, way))
        assert draft
        for _ in range(_USUAL_TRIES):
            changed = self._changed(draft)
            if changed and not self._lack(changed):
                draft = changed
        return draft

    def _turned(self, cells: int, way: int) -> int:
        return sum(1 << turned_cell(self.grid, _index(cell), way) for cell in bits(cells))

    def _lack(self, draft: _Draft) -> int:
        """How far a draft is from a puzzle of the level: 0 if it is one."""
        rule = self.rule
        sizes = sorted((stop.size for stop in draft.stops), reverse=True)
        sizes_or_none = sizes + [1] * rule.at_least
        too_small = sum(rule.largest - size for size in sizes_or_none[: rule.at_least])
        too_few = max(0, rule.in_all - len(sizes))
        too_open = max(0, draft.opened.bit_count() - _MOST_OPEN)
        return 3 * too_small + too_few + 2 * too_open

    def _scattered(self) -> int:
        while True:
            mines = 0
            for _ in range(self.rule.mines):
                mines |= self._pick(self.board & ~mines)
            if not self._has_blank(mines):
                return mines

    def _thinned(self, mines: int) -> _Draft:
        opened = untried = self.board & ~mines
        while untried and opened.bit_count() > _FEWEST_OPEN:
            cell = self._pick(untried)
            untried ^= cell
            # If the cell can be won back, the rest follows as it did before.
            if self._solve(mines, opened ^ cell, cell) is not None:
                opened ^= cell
        draft = self._draft(mines, opened)
        assert draft
        return draft

    def _changed(self, draft: _Draft) -> _Draft | None:
        """The draft with a cell covered, or a mine or an open cell moved; None if spoilt."""
        mines, opened, _ = draft
        choice = self.random()
        if choice < 0.15 and opened.bit_count() > _FEWEST_OPEN:
            return self._draft(mines, opened ^ self._pick(opened))
        free = self.board & ~mines & ~opened
        if choice < 0.3:
            return self._draft(mines, self._moved(opened, free))
        mines = self._moved(mines, free)
        return None if self._has_blank(mines) else self._draft(mines, opened)

    def _moved(self, cells: int, free: int) -> int:
        """The cells with one moved to a free cell, beside it if possible: that spoils less."""
        cell = self._pick(cells)
        return cells ^ cell ^ self._pick(free & self.around[cell] or free)

    def _draft(self, mines: int, opened: int) -> _Draft | None:
        stops = self._solve(mines, opened, self.board & ~mines)
        return None if stops is None else _Draft(mines, opened, stops)

    def _solve(self, mines: int, opened: int, goal: int) -> list[Stop] | None:
        tries = next(self.tries)
        self.report(tries / (tries + _USUAL_TRIES))
        return solve(self.around, mines, opened, goal, self.rule.largest)

    def _has_blank(self, mines: int) -> bool:
        """A blank would open its neighbours with no thought, so no puzzle has one."""
        return any(not (cell | near) & mines for cell, near in self.around.items())

    def _pick(self, cells: int) -> int:
        return list(bits(cells))[int(self.random() * cells.bit_count())]


def _index(cells: int) -> int:
    """The grid's number for the last cell of a set."""
    return cells.bit_length() - 1
