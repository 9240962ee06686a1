"""Clues, what is known about each cell, and the two quick rules that add to it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid, find_all, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import BLANK, EXPLODED, NUMBERS, UNREVEALED, Position
from minesweeper_tui.solver.bitboard import Bitboard, only, shift
from minesweeper_tui.solver.budget import QUICK_RULE_CELLS, checkpoint

CONFLICT = "cannot be met together with the numbers around it"

_UNREVEALED = selector(UNREVEALED)
_EXPLODED = selector(bytes([EXPLODED]))
_CLUES = selector(NUMBERS + bytes([BLANK]))
_NUMBER = bytes(glyph - ord("0") if glyph in NUMBERS else 0 for glyph in range(256))


class Clue(NamedTuple):
    """The number `at` a cell: it has yet to find `need` mines among its undecided `cells`."""

    at: int
    need: int
    cells: tuple[int, ...]


Component = tuple[Clue, ...]
"""Clues that are linked by the cells they share."""


def distance(grid: Grid, one: int, other: int) -> int:
    """The rows plus the columns between two cells."""
    stride = grid.stride
    return abs(one // stride - other // stride) + abs(one % stride - other % stride)


def cells_of(clues: Iterable[Clue]) -> set[int]:
    return {cell for clue in clues for cell in clue.cells}


def clues_by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def components(clues: Iterable[Clue]) -> list[Component]:
    """Split clues into groups that share no cell. Each lists its clues outwards from its first."""
    touching = clues_by_cell(clues)
    found = []
    for start in list(touching):
        if start in touching:
            group, seen = [touching[start][0]], {touching[start][0]}
            for clue in group:
                for cell in clue.cells:
                    for other in touching.pop(cell, ()):
                        if other not in seen:
                            seen.add(other)
                            group.append(other)
            found.append(tuple(group))
    return found


class Knowledge:
    """What is known of a board, as bitboards. A cell neither `unknown` nor in `mines` is safe."""

    def __init__(self, grid: Grid, total: int) -> None:
        self.grid = grid
        self.bits = Bitboard(grid)
        self.total = total
        self.unknown = self.bits.board
        self.mines = 0
        self.numbers = 0
        self.legible = 0
        """The cells whose number may be read once they are known to be safe."""

    @classmethod
    def of(cls, position: Position) -> "Knowledge":
        """What a position shows. A flag is just a covered cell."""
        known = cls(position.grid, position.mines)
        known.unknown, known.mines, known.numbers, known.legible = (
            known.bits.pack(position.glyphs.translate(table))
            for table in (_UNREVEALED, _EXPLODED, _NUMBER, _CLUES)
        )
        return known

    def lay(self, layout: Layout) -> None:
        """From now on, each cell shows its number in this layout as soon as it is called safe."""
        mines = self.bits.pack(layout.mask)
        self.numbers, self.legible = self.bits.around(mines), self.bits.board ^ mines

    @property
    def mines_left(self) -> int:
        return self.total - self.mines.bit_count()

    @property
    def shown(self) -> int:
        """The set of cells whose number can be read now."""
        return self.legible ^ (self.legible & self.unknown)

    def learn(self, safe: int, mines: int = 0) -> bool:
        """Take in a set of safe cells and one of mines, and say whether any of it was new."""
        news = (safe | mines) & self.unknown
        self.mines |= mines & news
        self.unknown ^= news
        return news != 0

    def learn_cells(self, safe: Iterable[int], mines: Iterable[int] = ()) -> bool:
        return self.learn(self.bits.of(safe), self.bits.of(mines))

    def settle(self) -> None:
        """Apply the quick rules to a position from outside, which may be impossible."""
        self.check("does not fit the cells around it")
        self.deduce(rounds=QUICK_RULE_CELLS // self.grid.size)
        self.check(CONFLICT)

    def deduce(self, rounds: int, *, pairs: bool = True) -> None:
        """Apply the quick rules, or only the single rule, until done or for so many rounds."""
        for _ in range(rounds):
            checkpoint.get()()
            found = self.bits.around(self.mines)
            if not (self._apply_single_rule(found) or (pairs and self._apply_pair_rule(found))):
                return

    def _apply_single_rule(self, found: int) -> bool:
        """Apply the single rule: a clue has all its mines, or needs all its cells."""
        bits, shown = self.bits, self.shown
        full = bits.zero(found ^ self.numbers, shown)
        tight = bits.zero((found + bits.around(self.unknown)) ^ self.numbers, shown)
        return self.learn(bits.near(full), bits.near(tight))

    def _apply_pair_rule(self, found: int) -> bool:
        """Apply the pair rule to clues side by side, and say whether it decided anything.

        The *pair rule*: if clue A needs k mines more than clue B, and has just k unknown cells that
        B does not touch, those are all mines. The shared cells must then hold all that B needs, so
        B's other cells are safe. Side by side, the cells that A alone touches are the *line* of
        three on its far side, so a shift and a sum test every pair on the board.
        """
        bits, shown, unknown = self.bits, self.shown, self.unknown
        needs = self.numbers + (bits.ones << 4) - found  # raised by 16, so that no byte borrows
        safe = mines = 0
        for along, side in ((bits.across, bits.down), (bits.down, bits.across)):
            lines = unknown + (unknown << side) + (unknown >> side)
            for step in (along, -along):
                difference = needs ^ (shift(needs, step) + shift(lines, -step))
                if hits := bits.zero(difference, shown & shift(shown, step)):
                    line = hits | hits << side | hits >> side
                    mines |= shift(line, step)
                    safe |= shift(line, -2 * step)
        return self.learn(safe, mines)

    def check(self, why: str) -> None:
        """Refuse a position in which some clue has too many mines or too little room."""
        bits, shown = self.bits, self.shown
        found = bits.around(self.mines)
        room = found + bits.around(self.unknown)
        broken = bits.above(found, self.numbers, shown) | bits.above(self.numbers, room, shown)
        if broken:
            raise self.impossible(bits.unpack(broken).find(1), why)

    def impossible(self, cell: int, why: str) -> InputError:
        number = self.bits.unpack(self.numbers)[cell] or "_"
        return InputError(f"impossible position: the {number} at {self.grid.name(cell)} {why}")

    def clues(self, limit: int | None = None) -> list[Clue]:
        """The clues that still touch an unknown cell, in reading order."""
        bits, offsets = self.bits, self.grid.offsets
        unknown, numbers = bits.unpack(self.unknown), bits.unpack(self.numbers)
        found = bits.unpack(only(bits.around(self.mines), bits.board))
        open_clues = find_all(bits.unpack(self.shown & bits.near(self.unknown)), 1)
        clues = []
        for at in islice(open_clues, limit):
            cells = tuple([at + step for step in offsets if unknown[at + step]])
            clues.append(Clue(at, numbers[at] - found[at], cells))
        return clues

    def interior(self) -> int:
        """The unknown cells that no clue touches."""
        return self.unknown ^ (self.unknown & self.bits.near(self.shown))
