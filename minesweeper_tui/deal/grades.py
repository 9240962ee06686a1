"""How hard a layout is from its start cell, by the places where single clues run out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from random import Random
from typing import NamedTuple

from minesweeper_tui.deal.no_guess import can_be_drawn, no_guess_layout, repaired
from minesweeper_tui.deal.options import Difficulty, Grade, Level, Options, Report
from minesweeper_tui.deal.repair import bunched, can_be_bunched
from minesweeper_tui.engine.layout import Layout, Placement, place, scatter
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.bitboard import Bitboard
from minesweeper_tui.solver.count import decided_cells
from minesweeper_tui.solver.knowledge import Clue, Knowledge, clues_by_cell
from minesweeper_tui.solver.playout import Playout, has_coin_flip

GRADED_AREA = 10_000
"""Beyond this, grading would take seconds."""
EVIL_STOPS = 3


class Need(StrEnum):
    """What it takes to go on."""

    PAIR = "pair"
    DEEP = "deep"
    COUNT = "count"
    GUESS = "guess"


class Stop(NamedTuple):
    """A place where single clues run out. Its sets of cells are bitboards."""

    need: Need
    interior: int = 0
    """The cells that no number touched yet. Play up to here does not depend on their mines."""
    unknown: int = 0
    mines: int = 0
    """With `unknown`, what is known once the stop has been passed."""


def grade(layout: Layout, start: int | None) -> Grade | None:
    """The grade of a layout; None if it needs a guess, has no safe start, or is too large."""
    if start is None or layout.mask[start] or layout.grid.area > GRADED_AREA:
        return None
    return grade_of([stop.need for stop in stops(layout, start)])


def grade_of(needs: list[Need]) -> Grade | None:
    if Need.GUESS in needs:
        return None
    deep = needs.count(Need.DEEP)
    shallow = Difficulty.MEDIUM if Need.PAIR in needs else Difficulty.EASY
    difficulty = Difficulty.EVIL if deep >= EVIL_STOPS else Difficulty.HARD if deep else shallow
    return Grade(difficulty, Need.COUNT in needs)


def stops(layout: Layout, start: int, after: Stop | None = None) -> Iterator[Stop]:
    """The stops in playing a layout. Each decides all it can, so the order of play is moot."""
    playout = Playout(layout)
    playout.reveal(start)
    known = playout.known
    if after:
        known.unknown, known.mines = after.unknown, after.mines
    while True:
        known.deduce(rounds=known.grid.size, pairs=False)
        if not (known.mines_left and known.unknown & known.legible):
            return
        interior = known.interior()
        need = Need.PAIR if known.learn_cells(*_by_pairs(known.clues())) else _by_counting(known)
        yield Stop(need, interior, known.unknown, known.mines)
        if need is Need.GUESS:
            return


def _by_pairs(clues: list[Clue]) -> tuple[set[int], set[int]]:
    """The safe cells and the mines that the pair rule (see `Knowledge`) finds in any two clues."""
    safe, mines = set[int](), set[int]()
    touching = clues_by_cell(clues)
    for clue in clues:
        own = set(clue.cells)
        for other in {other for cell in own for other in touching[cell]}:
            if clue.need - other.need == len(alone := own.difference(other.cells)):
                mines |= alone
                safe |= set(other.cells) - own
    return safe, mines


def _by_counting(known: Knowledge) -> Need:
    """Pass a stop that no pair can, by counting layouts, and say what that took."""
    analysis = Analysis(known, known.unknown)
    if not analysis.safe:
        return Need.GUESS
    safe_anyway, _ = decided_cells(analysis.counted)
    return Need.DEEP if safe_anyway else Need.COUNT


# Finding a no-guess layout of a chosen difficulty.
#
# A seed gives the same graded board for good, so every number below, and the order in which chance
# is drawn on, is fixed.

_WORK = 12_000_000
"""The work limit, in cells times stops: some seconds."""
_STOP_CELLS = 350
"""What a stop costs besides the cells of the board."""
_SLOWER_AREA = 10_000
"""At this size each cell costs double, since single clues take more rounds between stops."""
_PASS_STOPS, _BUNCHING_STOPS = 20, 5
"""What a pass of repair and a try at bunching cost, in stops."""
_REPAIR_CELLS, _BUNCHING_DENSITY = 100_000, 0.42
"""One repair must leave work for the search, and past this density it would not."""
_TRIES_PER_ROUND = 40
_EASY_DENSITY = 0.18
"""Above this, chance hardly ever gives an easy board."""
_CHANGES_PER_CLIMB = 3000
_REDRAW_CELLS, _REDRAW_SHARE = 16, 0.7
"""So large an interior is worth laying anew, in this share of the changes."""
_NUDGE_SHARE = 0.5
_RANK = {difficulty: rank for rank, difficulty in enumerate(Difficulty)}


def graded_layout(options: Options, first: int, rng: Random, report: Report) -> Layout | None:
    """The no-guess layout nearest to a difficulty within the work limit; None if there is none."""
    begun, wanted = 0.0, options.difficulty
    assert wanted is not None

    def report_usual(done: float) -> None:
        nonlocal begun
        report(begun := done / 2)

    usual = no_guess_layout(options, first, rng, report_usual)
    if usual is None:
        return None
    search = _Search(usual, first, wanted, rng, lambda done: report(begun + (1 - begun) * done))
    with suppress(_SearchOver):
        search.run()
    return search.nearest


class _SearchOver(Exception):
    """The wanted grade is found, or the work is spent."""


class _Search:
    """A search that grades one layout after another, and keeps the nearest to the wanted grade."""

    def __init__(
        self, usual: Layout, first: int, wanted: Difficulty, rng: Random, report: Report
    ) -> None:
        self.nearest, self._least_miss = usual, 2 * len(Difficulty)
        self._first, self._wanted, self._rng, self._report = first, wanted, rng, report
        self._grid = grid = usual.grid
        self._level = Level(grid, usual.mines)
        self._deep = wanted in (Difficulty.HARD, Difficulty.EVIL)
        self._dense = usual.mines > _BUNCHING_DENSITY * grid.area and can_be_bunched(self._level)
        self._can_draw = can_be_drawn(self._level) and not self._dense
        self._bits = Bitboard(grid)
        self._movable = self._bits.board & ~self._bits.of([first, *grid.neighbours(first)])
        self._work = 0

    def run(self) -> None:
        self._try(self.nearest)
        while True:
            if self._deep:
                self._climb()
            elif self._dense:
                self._bunch()
            else:
                self._draw_and_repair()

    def _bunch(self) -> None:
        """Try a bunched layout, which is easy, then with one mine moved, which may need a pair."""
        layout = bunched(
            self._level, self._first, self._rng, lambda _: self._spend(_BUNCHING_STOPS)
        )
        self._try(layout := layout or self.nearest)
        for _ in range(_TRIES_PER_ROUND):
            self._try(self._with_a_mine_moved(layout))

    def _draw_and_repair(self) -> None:
        """Try random layouts where that may work, then one repaired with only the wanted logic."""
        level, pairs = self._level, self._wanted is Difficulty.MEDIUM
        if self._can_draw and (pairs or level.mines <= _EASY_DENSITY * self._grid.area):
            for _ in range(_TRIES_PER_ROUND):
                self._try(self._drawn())
        layout = repaired(
            Options(level),
            self._first,
            self._rng,
            lambda _: self._spend(_PASS_STOPS),
            pairs=pairs,
            work=_REPAIR_CELLS,
        )
        self._try(layout or self._drawn())

    def _climb(self) -> None:
        """Change a layout a little, and keep the change if it is no worse."""
        layout = self._drawn() if self._can_draw else self.nearest
        found = self._try(layout)
        for _ in range(_CHANGES_PER_CLIMB):
            changed, kept = self._changed(layout, found)
            new = self._try(changed, kept)
            if self._merit(new) >= self._merit(found):
                layout, found = changed, new

    def _merit(self, found: list[Stop]) -> tuple[int, bool]:
        """What a climb goes up: the wanted number of deep stops first, then needing no guess."""
        needs = [stop.need for stop in found]
        deep = needs.count(Need.DEEP)
        if self._wanted is Difficulty.EVIL:
            return min(deep, EVIL_STOPS), Need.GUESS not in needs
        return int(0 < deep < EVIL_STOPS), Need.GUESS not in needs

    def _changed(self, layout: Layout, found: list[Stop]) -> tuple[Layout, list[Stop]]:
        """A changed layout, and the stops that it is sure to begin with."""
        if self._can_draw and self._rng.random() < _REDRAW_SHARE:
            needed = EVIL_STOPS if self._wanted is Difficulty.EVIL else 1
            deep = [at for at, stop in enumerate(found) if stop.need is Need.DEEP][:needed]
            if not deep:
                return self._drawn(), []
            kept = found[: deep[-1] + 1]
            interior = kept[-1].interior
            if interior.bit_count() > _REDRAW_CELLS and interior & self._bits.pack(layout.mask):
                return self._redrawn(layout, interior), kept
        return self._with_a_mine_moved(layout), []

    def _redrawn(self, layout: Layout, cells: int) -> Layout:
        """With the mines of these cells laid anew among them."""
        bits = self._bits
        mines = bits.pack(layout.mask)
        spared = bits.cells(bits.board ^ cells)
        new = scatter(self._grid, (mines & cells).bit_count(), spared, self._rng)
        return Layout(self._grid, bits.unpack(mines & ~cells | bits.pack(new.mask)))

    def _with_a_mine_moved(self, layout: Layout) -> Layout:
        """The layout with one mine moved, often by one cell only, which keeps more stops."""
        bits = self._bits
        mines = bits.pack(layout.mask)
        mine, free = self._random_member(mines), self._movable & ~mines
        if self._rng.random() < _NUDGE_SHARE:
            free = free & bits.near(mine) or free
        if not free:
            return layout
        return Layout(self._grid, bits.unpack(mines ^ mine | self._random_member(free)))

    def _random_member(self, members: int) -> int:
        cells = self._bits.cells(members)
        return self._bits.of([cells[int(self._rng.random() * len(cells))]])

    def _drawn(self) -> Layout:
        return place(*self._level, Placement.OPENING, self._first, self._rng)

    def _try(self, layout: Layout, kept: Sequence[Stop] = ()) -> list[Stop]:
        """Grade a layout, keep it if it is the nearest, and return its stops, `kept` first."""
        self._spend(1)
        if has_coin_flip(layout, self._first):
            return [Stop(Need.GUESS)]
        found = list(kept)
        for stop in stops(layout, self._first, kept[-1] if kept else None):
            self._spend(1)
            found.append(stop)
        if grade := grade_of([stop.need for stop in found]):
            miss = 2 * abs(_RANK[grade.difficulty] - _RANK[self._wanted])
            # The easier grades are dealt without a stop that needs the counter.
            if grade.counts and not self._deep:
                miss += 1
            if miss < self._least_miss:
                self.nearest, self._least_miss = layout, miss
            if miss == 0:
                raise _SearchOver
        return found

    def _spend(self, stop_count: int) -> None:
        area = self._grid.area
        self._work += stop_count * (_STOP_CELLS + area + area * area // _SLOWER_AREA)
        if self._work >= _WORK:
            raise _SearchOver
        self._report(self._work / _WORK)
