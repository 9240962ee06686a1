"""Finding a no-guess layout of a chosen difficulty."""

from collections.abc import Iterator
from random import Random

from minesweeper_tui.deal.bunching import bunched, can_be_bunched
from minesweeper_tui.deal.grades import EVIL_STOPS, Need, Stop, grade_of, stops
from minesweeper_tui.deal.no_guess import can_be_drawn, repaired
from minesweeper_tui.deal.options import Difficulty, Grade, Level, Report
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.placement import Placement, place
from minesweeper_tui.solver.bitboard import Bitboard
from minesweeper_tui.solver.playout import has_coin_flip

_WORK = 12_000_000
"""The work limit, in cells times stops: some seconds."""
_STOP_COST, _REPAIR_STOPS, _TRY_STOPS = 250, 60, 5
"""What a stop costs besides its cells; and in stops, a repair and a try at bunching."""
_DRAWS, _EASY_DENSITY = 40, 0.18
_REPAIR_CELLS, _BUNCHING_DENSITY = 100_000, 0.42
"""One repair must leave work for the search, and past this density it would not."""
_RESTART = 1500
_RANK = {difficulty: rank for rank, difficulty in enumerate(Difficulty)}


def graded_layout(
    level: Level, first: int, wanted: Difficulty, rng: Random, report: Report
) -> Layout | None:
    """The nearest that the work limit allows, or None if it finds no no-guess layout at all."""
    search = _Search(level, first, rng)
    deep = _RANK[wanted] >= _RANK[Difficulty.HARD]
    best: tuple[int, Layout] | None = None
    for layout, grade in search.climbing(wanted) if deep else search.drawing(wanted):
        report(min(search.work / _WORK, 0.99))
        if grade:
            # The easy grades are dealt without a stop that needs the counter.
            miss = 2 * abs(_RANK[grade.difficulty] - _RANK[wanted]) + (grade.counts and not deep)
            best = (miss, layout) if best is None or miss < best[0] else best
        if search.work > _WORK or (best and not best[0]):
            break
    return best[1] if best else None


class _Search:
    """It offers layouts with their grades, and counts the work that they took."""

    def __init__(self, level: Level, first: int, rng: Random) -> None:
        self.level, self.first, self.rng = level, first, rng
        self.grid, self.work = level.grid, 0
        self._dense = level.mines > _BUNCHING_DENSITY * self.grid.area and can_be_bunched(level)
        self._bits = Bitboard(self.grid)
        self._spared = {first, *self.grid.neighbours(first)}

    def drawing(self, wanted: Difficulty) -> Iterator[tuple[Layout, Grade | None]]:
        """By chance where that is likely to work, and by repair with only the wanted logic."""
        sparse = self.level.mines <= _EASY_DENSITY * self.grid.area
        by_chance = can_be_drawn(self.level) and (sparse or wanted is not Difficulty.EASY)
        while True:
            for _ in range(_DRAWS if by_chance else 0):
                layout = self._drawn()
                yield layout, self._grade(layout)
            layout = self._repaired(pairs=wanted is not Difficulty.EASY)
            yield layout, self._grade(layout)
            # Bunched layouts are easy, but moving one mine can make a pair necessary.
            for _ in range(_DRAWS if self._dense else 0):
                changed = self._changed(layout, 0)
                yield changed, self._grade(changed)

    def climbing(self, wanted: Difficulty) -> Iterator[tuple[Layout, Grade | None]]:
        """Change the layout a little, and keep the change if it is no worse."""
        target = EVIL_STOPS if wanted is Difficulty.EVIL else 1
        while True:
            by_chance = can_be_drawn(self.level) and not self._dense
            layout = self._drawn() if by_chance else self._repaired(pairs=True)
            score, free = (-1, False), 0
            for _ in range(_RESTART):
                changed = self._changed(layout, free) if score[0] >= 0 else layout
                found = self._stops(changed)
                deep = [stop for stop in found if stop.need is Need.DEEP]
                grade = grade_of([stop.need for stop in found])
                yield changed, grade
                merit = min(len(deep), target), grade is not None
                if merit >= score and (target > 1 or len(deep) < EVIL_STOPS):
                    layout, score = changed, merit
                    free = deep[:target][-1].interior if deep else self._drawable()

    def _changed(self, layout: Layout, free: int) -> Layout:
        """Lay the mines anew where play had not come by the last deep stop; or move one mine."""
        cells, mask = self._bits.cells(free), bytearray(layout.mask)
        if len(cells) > 8 and self.rng.random() < 0.7:
            mines = sum(mask[cell] for cell in cells)
            for rank, cell in enumerate(sorted(cells, key=lambda _: self.rng.random())):
                mask[cell] = rank < mines
        else:
            others = [cell for cell in self.grid.cells() if cell not in self._spared]
            for glyph in (1, 0):
                if choices := [cell for cell in others if layout.mask[cell] == glyph]:
                    mask[choices[int(self.rng.random() * len(choices))]] ^= 1
        return Layout(self.grid, bytes(mask)) if mask.count(1) == layout.mines else layout

    def _drawable(self) -> int:
        """Where chance rarely gives a no-guess board, only single mines are moved."""
        free = self._bits.board & ~self._bits.of(self._spared)
        return free if can_be_drawn(self.level) else 0

    def _drawn(self) -> Layout:
        return place(self.grid, self.level.mines, Placement.OPENING, self.first, self.rng)

    def _repaired(self, *, pairs: bool) -> Layout:
        def charge(_: float) -> None:
            self.work += _REPAIR_STOPS * self.grid.area

        def charge_try(_: float) -> None:
            self.work += _TRY_STOPS * self.grid.area

        level, first, rng = self.level, self.first, self.rng
        if not self._dense and (
            layout := repaired(level, first, rng, charge, pairs=pairs, work=_REPAIR_CELLS)
        ):
            return layout
        return bunched(level, first, rng, charge_try) or self._drawn()

    def _grade(self, layout: Layout) -> Grade | None:
        return grade_of([stop.need for stop in self._stops(layout)])

    def _stops(self, layout: Layout) -> list[Stop]:
        hopeless = has_coin_flip(layout, self.first)
        found = [Stop(Need.GUESS, 0)] if hopeless else list(stops(layout, self.first))
        self.work += (len(found) + 1) * (self.grid.area + _STOP_COST)
        return found
