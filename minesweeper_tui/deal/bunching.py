"""No-guess boards too dense to repair: lay the mines while playing, and let the surplus bunch up.

Each step takes a revealed cell and makes all its undecided neighbours safe, or all mines. Its
number then says which, and no later step can change that number, so single clues clear the board.
When the safe cells are used up, whatever play has not reached is solid mines.
"""

from random import Random

from minesweeper_tui.deal.options import Level, Report
from minesweeper_tui.deal.repair import pop_random
from minesweeper_tui.engine.grid import selector
from minesweeper_tui.engine.layout import Layout

_UNDECIDED, _SAFE, _MINE, _OUTSIDE = range(4)
_IS_MINE, _IS_MINE_OR_UNDECIDED = selector(bytes([_MINE])), selector(bytes([_MINE, _UNDECIDED]))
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
        opening = self._undecided(self._first)
        if len(opening) < self._safe:
            self._lay(opening, _SAFE)
        while self.safe_laid < self._safe and self._mines_laid < self._mines:
            if not self._step():
                return None
        mines = _IS_MINE if self._mines_laid == self._mines else _IS_MINE_OR_UNDECIDED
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
            clue = pop_random(clues, self._rng)
            if cells := self._undecided(clue):
                drawn[clue] = cells
        clues += drawn
        return list(drawn.values())

    def _undecided(self, clue: int) -> list[int]:
        state = self._state
        return [clue + step for step in self._grid.offsets if not state[clue + step]]

    def _lay(self, cells: list[int], kind: int) -> None:
        for cell in cells:
            self._state[cell] = kind
        if kind == _SAFE:
            self.safe_laid += len(cells)
            self._clues += cells
        else:
            self._mines_laid += len(cells)
