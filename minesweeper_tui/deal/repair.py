"""No-guess boards where drawing would never find one: play by logic, and move mines when stuck.

The logic here is only single clues and pairs, cell by cell. That costs what the board holds, and
whatever it clears the complete solver clears too.
"""

from bisect import bisect
from itertools import accumulate
from random import Random

from minesweeper_tui.deal.options import Level, Report
from minesweeper_tui.engine.board import Board
from minesweeper_tui.engine.grid import Grid, find_all, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import COVERED, NUMBERS, OUTSIDE

_UNKNOWN, _SAFE, _MINE, _OUTSIDE = range(4)
_STATES = bytes({COVERED: _UNKNOWN, OUTSIDE: _OUTSIDE}.get(glyph, _SAFE) for glyph in range(256))
_IS_UNKNOWN, _IS_NUMBER = selector(bytes([_UNKNOWN])), selector(NUMBERS)
_IS_MINE, _IS_MINE_OR_UNKNOWN = selector(bytes([_MINE])), selector(bytes([_MINE, _UNKNOWN]))
_TRIES = 30


class Repair:
    """One pass over a layout. If it moves no mine, it has shown that logic clears the layout."""

    def __init__(self, layout: Layout, first: int, rng: Random, *, pairs: bool) -> None:
        self.grid = grid = layout.grid
        self.moved = 0
        self._rng = rng
        self._uses_pairs = pairs
        self._density = layout.mines / grid.area
        self._mask = bytearray(layout.mask)
        self._spared = {first, *(cell for cell in grid.neighbours(first) if not layout.mask[cell])}
        board = Board(grid)
        board.lay(layout)
        board.reveal([first])
        self._state = bytearray(board.glyphs().translate(_STATES))
        unknown = self._state.translate(_IS_UNKNOWN)
        self._room = bytearray(grid.count_around(bytes(unknown)))
        self._need = bytearray(grid.count_around(layout.mask))
        """Unknown cells, and unknown mines, around each cell."""
        self._pool = list(find_all(unknown, 1))
        """Holds every unknown cell, and known ones until they are drawn."""
        self._unknown, self._unknown_mines = len(self._pool), layout.mines
        self._singles = list(find_all(board.glyphs().translate(_IS_NUMBER), 1))
        self._pairs: dict[int, None] = {}
        self._stuck: list[int] = []

    def run(self, report: Report) -> Layout | None:
        """The layout after this pass, or None if it could not be mended."""
        for step in range(40 * self.grid.area):
            if not 0 < self._unknown_mines < self._unknown:
                return Layout(self.grid, bytes(self._mask))
            if step % 4096 == 0:
                report(1 - self._unknown / self.grid.area)
            if self._singles:
                self._try_single(self._singles.pop())
            elif self._pairs:
                clue, _ = self._pairs.popitem()
                self._try_pairs(clue)
            elif not self._unstick():
                break
        return None

    def _decide(self, cell: int) -> None:
        """Make a cell known, and queue the clues that this may settle."""
        state, room, need, mine = self._state, self._room, self._need, self._mask[cell]
        state[cell] = _MINE if mine else _SAFE
        self._unknown -= 1
        self._unknown_mines -= mine
        for step in self.grid.offsets:
            near = cell + step
            room[near] -= 1
            need[near] -= mine
            if state[near] == _SAFE and room[near]:
                self._singles.append(near)
        if not mine:
            self._singles.append(cell)

    def _try_single(self, clue: int) -> None:
        room = self._room[clue]
        if not room or self._state[clue] != _SAFE:
            return
        if self._need[clue] in (0, room):
            for cell in _unknown_around(self.grid, self._state, clue):
                self._decide(cell)
        elif self._uses_pairs:
            self._pairs[clue] = None
        else:
            self._stuck.append(clue)

    def _try_pairs(self, clue: int) -> None:
        state, need = self._state, self._need
        if state[clue] != _SAFE or not self._room[clue]:
            return
        own = set(_unknown_around(self.grid, self._state, clue))
        near = {cell + step for cell in own for step in self.grid.offsets}
        for other in sorted(cell for cell in near if state[cell] == _SAFE):
            theirs = set(_unknown_around(self.grid, self._state, other))
            excess = need[clue] - need[other]
            if own != theirs and excess in (len(own - theirs), -len(theirs - own)):
                for cell in sorted(own ^ theirs):
                    self._decide(cell)
                self._singles.append(clue)
                return
        self._stuck.append(clue)

    def _unstick(self) -> bool:
        """Make one stuck clue's cells all mines or all safe, whichever evens out the density."""
        clues = self._draw_stuck()
        if not clues:
            return self._open_wall()
        fill = self._unknown_mines > self._density * self._unknown
        room, need = self._room, self._need
        clue = min(clues, key=lambda clue: room[clue] - need[clue] if fill else need[clue])
        cells = _unknown_around(self.grid, self._state, clue)
        return all(self._swap(cell, cells) for cell in cells if self._mask[cell] != fill)

    def _draw_stuck(self) -> list[int]:
        stuck, drawn = self._stuck, list[int]()
        while stuck and len(drawn) < 4:
            clue = _pop_random(stuck, self._rng)
            if self._room[clue] and self._state[clue] == _SAFE:
                drawn.append(clue)
        stuck += drawn
        return drawn

    def _open_wall(self) -> bool:
        """Move one of the known mines that wall off the unknown cells from every clue."""
        state = self._state
        self._pool = pool = [cell for cell in self._pool if not state[cell]]
        # A mine is drawn once for each unknown cell beside it. Listing them all would be slow.
        walls = self.grid.count_around(bytes(state.translate(_IS_MINE)))
        totals = [0, *accumulate(map(walls.__getitem__, pool))]
        if not totals[-1]:
            return False
        drawn = int(self._rng.random() * totals[-1])
        index = bisect(totals, drawn) - 1
        near = (pool[index] + step for step in self.grid.offsets)
        wall = [cell for cell in near if state[cell] == _MINE]
        return self._swap(wall[drawn - totals[index]], [])

    def _swap(self, cell: int, avoid: list[int]) -> bool:
        """Move a mine into or out of a cell, and say whether a cell to swap with was found."""
        partner = self._partner(1 - self._mask[cell], avoid)
        if partner is None:
            return False
        self._toggle(cell)
        self._toggle(partner)
        self.moved += 1
        return True

    def _partner(self, mine: int, avoid: list[int]) -> int | None:
        """A cell to swap with. An unknown one disturbs nothing that has been deduced."""

        def suits(cell: int) -> bool:
            return self._mask[cell] == mine and cell not in avoid and cell not in self._spared

        tries = 0
        while self._pool and tries < _TRIES:
            cell = _pop_random(self._pool, self._rng)
            if not self._state[cell]:
                self._pool.append(cell)
                tries += 1
                if suits(cell):
                    return cell
        for _ in range(_TRIES * 10):
            cell = int(self._rng.random() * self.grid.size)
            if self._state[cell] != _OUTSIDE and suits(cell):
                return cell
        return None

    def _toggle(self, cell: int) -> None:
        """Make a mine safe, or a safe cell a mine."""
        change = 1 - 2 * self._mask[cell]
        self._mask[cell] += change
        if self._state[cell]:
            # Go on as if this were known; the next pass shows whether it can be.
            self._state[cell] = _MINE if change > 0 else _SAFE
            self._singles.append(cell)
            return
        self._unknown_mines += change
        for step in self.grid.offsets:
            self._need[cell + step] += change
            self._singles.append(cell + step)


def _unknown_around(grid: Grid, state: bytearray, clue: int) -> list[int]:
    return [clue + step for step in grid.offsets if not state[clue + step]]


def _pop_random(cells: list[int], rng: Random) -> int:
    """Remove and return a random cell of a list whose order does not matter."""
    index = int(rng.random() * len(cells))
    cells[index], cells[-1] = cells[-1], cells[index]
    return cells.pop()


# No-guess boards too dense to repair: lay the mines while playing, and let the surplus bunch up.
#
# Each step takes a revealed cell and makes all its undecided neighbours safe, or all mines. Its
# number then says which, and no later step can change that number, so single clues clear the board.
# When the safe cells are used up, whatever play has not reached is solid mines.

_LARGEST_AREA = 250_000
_WORK, _MOST_TRIES = 1_000_000, 200
"""The work limit, in safe cells laid and in tries."""
_CHOICES = 4
"""How many clues a step chooses among."""
_EASING = 0.97
"""After a try that mines wall in, the next lays this share of its density among the clues."""


def can_be_bunched(level: Level) -> bool:
    """Whether bunching suits a level. In one row or column, the first reveal would win."""
    grid = level.grid
    return grid.area <= _LARGEST_AREA and 1 not in (grid.width, grid.height)


def bunched(level: Level, first: int, rng: Random, report: Report) -> Layout | None:
    """A layout that single clues clear; None if none is found within the work limit."""
    if not can_be_bunched(level):
        return None
    density, work = level.mines / level.grid.area, 0
    for _ in range(_MOST_TRIES):
        report(work / _WORK)
        growth = _Attempt(level, first, density, rng)
        layout = growth.run()
        work += growth.safe_laid
        if layout or work >= _WORK:
            return layout
        density *= _EASING
    return None


class _Attempt:
    """One try, which spreads out from the first cell."""

    def __init__(self, level: Level, first: int, density: float, rng: Random) -> None:
        self._grid, self._mines = level
        self._safe = level.grid.area - level.mines
        self._first, self._density, self._rng = first, density, rng
        self._state = bytearray(level.grid.bordered(bytes(level.grid.area), _OUTSIDE))
        self.safe_laid = self._mines_laid = 0
        self._clues: list[int] = []
        """Holds every safe cell with an undecided neighbour, and others until they are drawn."""

    def run(self) -> Layout | None:
        """Lay every cell. None if mines wall play in, or the last cells miss the count."""
        self._lay([self._first], _SAFE)
        opening = _unknown_around(self._grid, self._state, self._first)
        if len(opening) < self._safe:
            self._lay(opening, _SAFE)
        while self.safe_laid < self._safe and self._mines_laid < self._mines:
            if not self._step():
                return None
        mines = _IS_MINE if self._mines_laid == self._mines else _IS_MINE_OR_UNKNOWN
        return Layout(self._grid, bytes(self._state.translate(mines)))

    def _step(self) -> bool:
        """Settle one clue, with mines if they are behind and play can go on elsewhere."""
        choices = sorted(self._draw_clues(), key=len)
        if not choices:
            return False
        cells = choices[0]
        behind = self._mines_laid < self._density * (self._mines_laid + self.safe_laid)
        goes_on = any(set(other) - set(cells) for other in choices)
        safe_fit = self.safe_laid + len(cells) <= self._safe
        mines_fit = self._mines_laid + len(cells) <= self._mines
        if mines_fit and ((behind and goes_on) or not safe_fit):
            self._lay(cells, _MINE)
        elif safe_fit:
            self._lay(cells, _SAFE)
        return safe_fit or mines_fit

    def _draw_clues(self) -> list[list[int]]:
        """The undecided neighbours of a few random clues."""
        clues, drawn = self._clues, dict[int, list[int]]()
        while clues and len(drawn) < _CHOICES:
            clue = _pop_random(clues, self._rng)
            if cells := _unknown_around(self._grid, self._state, clue):
                drawn[clue] = cells
        clues += drawn
        return list(drawn.values())

    def _lay(self, cells: list[int], kind: int) -> None:
        for cell in cells:
            self._state[cell] = kind
        if kind == _SAFE:
            self.safe_laid += len(cells)
            self._clues += cells
        else:
            self._mines_laid += len(cells)
