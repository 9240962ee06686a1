"""The shape of a board, its limits, and how its cells are numbered."""

from collections.abc import Iterator, Sequence

from minesweeper_tui.engine.errors import InputError

MAX_SIDE = 1000


def check_side(name: str, length: int) -> int:
    if not 1 <= length <= MAX_SIDE:
        raise InputError(f"{name} must be from 1 to {MAX_SIDE}, not {length}")
    return length


class Grid:
    """A board's width and height, and the numbering of its cells.

    A cell is an index into a flat array that has a one-cell border all round.
    The border gives every cell the same eight neighbour offsets, with no bounds checks,
    and makes the index of (x, y), both from 1, simply `y * stride + x`.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = check_side("width", width)
        self.height = check_side("height", height)
        self.area = width * height
        if self.area < 2:
            raise InputError("a board needs at least 2 cells, not 1x1")
        self.stride = stride = width + 2
        self.size = stride * (height + 2)
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.width, self.height) == (other.width, other.height)

    def __hash__(self) -> int:
        return hash((self.width, self.height))

    def __repr__(self) -> str:
        return f"{self.width}x{self.height}"

    def check_mines(self, mines: int) -> int:
        if not 1 <= mines < self.area:
            raise InputError(
                f"mines must be from 1 to {self.area - 1} on a {self} board, not {mines}"
            )
        # A density times an area is seldom whole, and a deal would never reach such a count.
        if mines != int(mines):
            raise InputError(f"mines must be a whole number, not {mines}")
        return int(mines)

    def contains(self, x: int, y: int) -> bool:
        return 1 <= x <= self.width and 1 <= y <= self.height

    def cell(self, x: int, y: int) -> int:
        if not self.contains(x, y):
            raise InputError(
                f"({x},{y}) is off the board: x is 1 to {self.width}, y is 1 to {self.height}"
            )
        return y * self.stride + x

    def xy(self, cell: int) -> tuple[int, int]:
        y, x = divmod(cell, self.stride)
        return x, y

    def name(self, cell: int) -> str:
        """The cell as players read it off the labels."""
        x, y = self.xy(cell)
        return f"cell {x}" if self.height == y == 1 else f"({x},{y})"

    @property
    def centre(self) -> int:
        return self.cell((self.width + 1) // 2, (self.height + 1) // 2)

    def cells(self) -> Iterator[int]:
        """Every cell, in reading order."""
        for start in self._row_starts():
            yield from range(start, start + self.width)

    def neighbours(self, cell: int) -> list[int]:
        return [cell + step for step in self.offsets if self.contains(*self.xy(cell + step))]

    def rows(self, array: bytes) -> list[bytes]:
        """The rows of a bordered array, without the border."""
        return [array[start : start + self.width] for start in self._row_starts()]

    def bordered(self, flat: bytes | bytearray, border: int = 0) -> bytes:
        """The bordered array for one byte per cell in reading order."""
        edge = bytes([border])
        rows = (flat[start : start + self.width] for start in range(0, self.area, self.width))
        margin = edge * (self.stride + 1)
        return margin + (edge * 2).join(rows) + margin

    def count_around(self, mask: bytes) -> bytes:
        """For each cell, how many of its neighbours are 1 in a bordered array of 0s and 1s."""
        # As one long integer, eight shifts add up every neighbourhood at once. No sum
        # passes 8, so nothing carries from one byte into the next.
        whole = int.from_bytes(mask, "little")
        total = sum(whole << 8 * step if step > 0 else whole >> -8 * step for step in self.offsets)
        # A 1 in the bottom border is shifted past the end.
        return total.to_bytes(self.size + self.stride + 1, "little")[: self.size]

    def _row_starts(self) -> range:
        return range(self.stride + 1, self.size - self.stride, self.stride)


def grid_of(rows: Sequence[str], alphabet: str) -> Grid:
    """The grid that rows of text fill, if they are equally long and use only the alphabet."""
    if not rows:
        raise InputError("the board has no rows")
    grid = Grid(len(rows[0]), len(rows))
    for y, row in enumerate(rows, 1):
        if len(row) != grid.width:
            raise InputError(f"row {y} has {len(row)} cells, but row 1 has {grid.width}")
        if rest := row.lstrip(alphabet):
            raise InputError(
                f"row {y}, column {len(row) - len(rest) + 1}: "
                f"{rest[0]!a} is not one of {' '.join(alphabet)}"
            )
    return grid


def find_all(array: bytes | bytearray, value: int) -> Iterator[int]:
    """The cells that hold a value; far quicker than a loop over a large board."""
    cell = array.find(value)
    while cell >= 0:
        yield cell
        cell = array.find(value, cell + 1)


def selector(values: bytes) -> bytes:
    """A table for `bytes.translate` that turns these values into 1 and all others into 0."""
    return bytes(value in values for value in range(256))
