"""A bitboard: a whole board as one long integer with a byte for each cell.

Cell n is byte n, so a shift by `across` or `down` bits moves every value to the next cell, and one
sum adds in every cell at once. A *set* of cells, its *members*, has 1 in their bytes and 0
elsewhere. No byte may pass 127, which leaves its top bit for comparing: adding 127 sets that bit
exactly where the value was above 0.
"""

from collections.abc import Iterable

from minesweeper_tui.engine.grid import Grid, find_all


class Bitboard:
    """The operations on the bitboards of one grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.across = 8
        self.down = 8 * grid.stride
        self.ones = self.pack(bytes([1]) * grid.size)
        self.board = self.pack(grid.bordered(bytes([1]) * grid.area))
        self._almost_carry = self.ones * 127

    @staticmethod
    def pack(array: bytes | bytearray) -> int:
        return int.from_bytes(array, "little")

    def unpack(self, values: int) -> bytes:
        return values.to_bytes(self.grid.size, "little")

    def of(self, cells: Iterable[int]) -> int:
        array = bytearray(self.grid.size)
        for cell in cells:
            array[cell] = 1
        return self.pack(array)

    def cells(self, members: int) -> list[int]:
        return list(find_all(self.unpack(members), 1)) if members else []

    def around(self, members: int) -> int:
        """How many members each cell's 3x3 block holds."""
        rows = members + (members << 8) + (members >> 8)
        return rows + (rows << self.down) + (rows >> self.down)

    def near(self, members: int) -> int:
        """The members and their neighbours."""
        rows = members | members << 8 | members >> 8
        return rows | rows << self.down | rows >> self.down

    def zero(self, values: int, among: int) -> int:
        """The members of a set whose value is 0."""
        return among ^ (among & (values + self._almost_carry) >> 7)

    def above(self, values: int, limits: int, among: int) -> int:
        """The members of a set whose value is greater than their limit."""
        return among & (values + self._almost_carry - limits) >> 7


def only(values: int, among: int) -> int:
    """The values of a set's members, and 0 elsewhere."""
    return values & among * 255


def shift(values: int, bits: int) -> int:
    return values << bits if bits > 0 else values >> -bits
