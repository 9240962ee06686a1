"""What is known about each cell, and the two quick rules that add to it."""

from collections.abc import Iterable
from itertools import islice

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid, find_all, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import BLANK, EXPLODED, NUMBERS, UNREVEALED, Position
from minesweeper_tui.solver.bitboard import lanes_for, shift
from minesweeper_tui.solver.clues import Clue

_UNREVEALED = selector(UNREVEALED)
_EXPLODED = selector(bytes([EXPLODED]))
_CLUES = selector(NUMBERS + bytes([BLANK]))
_NUMBER = bytes(glyph - ord("0") if glyph in NUMBERS else 0 for glyph in range(256))


class Knowledge:
    """Sets of cells as lanes. A cell that is neither `unknown` nor in `mines` is safe."""

    def __init__(self, grid: Grid, total: int) -> None:
        self.grid = grid
        self.lanes = lanes_for(grid)
        self.total = total
        self.unknown = self.lanes.board
        self.mines = 0
        self.numbers = 0
        self.legible = 0
        """The cells whose number may be read once they are known to be safe."""

    @classmethod
    def of(cls, position: Position) -> "Knowledge":
        """What a position shows. A flag is just a covered cell."""
        known = cls(position.grid, position.mines)
        known.unknown, known.mines, known.numbers, known.legible = (
            known.lanes.pack(position.glyphs.translate(table))
            for table in (_UNREVEALED, _EXPLODED, _NUMBER, _CLUES)
        )
        return known

    def lay(self, layout: Layout) -> None:
        """From now on, each cell shows its number in this layout as soon as it is called safe."""
        mines = self.lanes.pack(layout.mask)
        self.numbers, self.legible = self.lanes.around(mines), self.lanes.board ^ mines

    @property
    def mines_left(self) -> int:
        return self.total - self.mines.bit_count()

    @property
    def shown(self) -> int:
        return self.legible ^ (self.legible & self.unknown)

    def learn(self, safe: int, mines: int = 0) -> bool:
        news = (safe | mines) & self.unknown
        self.mines |= mines & news
        self.unknown ^= news
        return news != 0

    def learn_cells(self, safe: Iterable[int], mines: Iterable[int] = ()) -> bool:
        return self.learn(self.lanes.of(safe), self.lanes.of(mines))

    def deduce(self, rounds: int) -> None:
        """Apply the quick rules until they give nothing more, or for so many rounds."""
        for _ in range(rounds):
            found = self.lanes.around(self.mines)
            if not (self._single_clues(found) or self._clue_pairs(found)):
                return

    def _single_clues(self, found: int) -> bool:
        """A clue that has all its mines, or needs all its cells."""
        lanes, shown = self.lanes, self.shown
        full = lanes.zero(found ^ self.numbers, shown)
        tight = lanes.zero((found + lanes.around(self.unknown)) ^ self.numbers, shown)
        return self.learn(lanes.near(full), lanes.near(tight))

    def _clue_pairs(self, found: int) -> bool:
        """Side by side, a clue that outnumbers its neighbour by all the cells it alone touches.

        Those cells are mines, and the cells that only the neighbour touches are safe.
        """
        lanes, shown, unknown = self.lanes, self.shown, self.unknown
        needs = self.numbers + (lanes.ones << 4) - found  # raised by 16, so that no lane borrows
        safe = mines = 0
        for along, side in ((lanes.across, lanes.down), (lanes.down, lanes.across)):
            lines = unknown + (unknown << side) + (unknown >> side)
            for step in (along, -along):
                difference = needs ^ (shift(needs, step) + shift(lines, -step))
                if hits := lanes.zero(difference, shown & shift(shown, step)):
                    line = hits | hits << side | hits >> side
                    mines |= shift(line, step)
                    safe |= shift(line, -2 * step)
        return self.learn(safe, mines)

    def check(self, why: str) -> None:
        """Refuse a position in which some clue has too many mines or too little room."""
        lanes, shown = self.lanes, self.shown
        found = lanes.around(self.mines)
        room = found + lanes.around(self.unknown)
        if broken := lanes.above(found, self.numbers, shown) | lanes.above(
            self.numbers, room, shown
        ):
            raise self.impossible(lanes.unpack(broken).find(1), why)

    def impossible(self, cell: int, why: str) -> InputError:
        number = self.lanes.unpack(self.numbers)[cell] or "_"
        return InputError(f"impossible position: the {number} at {self.grid.name(cell)} {why}")

    def clues(self, limit: int | None = None) -> list[Clue]:
        """The clues that still touch an unknown cell, in reading order."""
        lanes, offsets = self.lanes, self.grid.offsets
        unknown, numbers = lanes.unpack(self.unknown), lanes.unpack(self.numbers)
        found = lanes.unpack(lanes.around(self.mines))
        open_clues = find_all(lanes.unpack(self.shown & lanes.near(self.unknown)), 1)
        return [
            (
                at,
                numbers[at] - found[at],
                tuple([at + step for step in offsets if unknown[at + step]]),
            )
            for at in islice(open_clues, limit)
        ]

    def interior(self) -> int:
        """The unknown cells that no clue touches."""
        return self.unknown ^ (self.unknown & self.lanes.near(self.shown))
