"""Where the mines are, and laying them uniformly for the `random`, `safe` and `opening` deals."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING

from minesweeper_tui.engine.errors import InputError, one_of
from minesweeper_tui.engine.grid import Grid, find_all, grid_of, selector

if TYPE_CHECKING:
    from random import Random

_MINES = selector(b"*")
_ONES = selector(b"1")
_DIGITS = bytes.maketrans(b"\0\1", b"01")
_TEXT = bytes.maketrans(b"\0\1", b"_*")


class Layout:
    """A layout fixes where a board's `mines` lie, and perhaps a safe cell to start from."""

    def __init__(self, grid: Grid, mask: bytes, start: int | None = None) -> None:
        """`mask` is a bordered array with 1 for a mine."""
        self.grid = grid
        self.mask = mask
        self.mines = grid.check_mines(mask.count(1))
        self.start = start
        if start is not None and mask[start]:
            raise InputError(f"the start, {grid.name(start)}, is a mine")

    @classmethod
    def from_cells(cls, grid: Grid, mines: Iterable[int], start: int | None = None) -> "Layout":
        mask = bytearray(grid.size)
        for cell in mines:
            mask[cell] = 1
        return cls(grid, bytes(mask), start)

    @classmethod
    def from_text(cls, text: str) -> "Layout":
        """Read rows of `*` (mine) and `_` or `.` (safe), with at most one `S` (safe start)."""
        rows = text.split()
        grid = grid_of(rows, "*_.S")
        letters = grid.bordered("".join(rows).encode())
        if (starts := letters.count(b"S")) > 1:
            raise InputError(f"a layout has at most one start cell S, but this one has {starts}")
        return cls(grid, letters.translate(_MINES), letters.find(b"S") if starts else None)

    @classmethod
    def from_bits(cls, grid: Grid, bits: bytes, start: int | None = None) -> "Layout":
        if len(bits) != (grid.area + 7) // 8:
            raise InputError(f"{len(bits)} bytes are not one bit for each cell of {grid}")
        digits = f"{int.from_bytes(bits):0{8 * len(bits)}b}".encode()
        return cls(grid, grid.bordered(digits[: grid.area].translate(_ONES)), start)

    @property
    def width(self) -> int:
        """The width is the number of columns."""
        return self.grid.width

    @property
    def height(self) -> int:
        """The height is the number of rows."""
        return self.grid.height

    def bits(self) -> bytes:
        """One bit for each cell in reading order, highest bit first, padded with zeros."""
        digits = b"".join(self.grid.rows(self.mask)).translate(_DIGITS)
        return (int(digits, 2) << -len(digits) % 8).to_bytes((len(digits) + 7) // 8)

    def starting_at(self, start: int | None) -> "Layout":
        return Layout(self.grid, self.mask, start)

    def starting_if_safe(self, start: int | None) -> "Layout":
        return self.starting_at(None if start is None or self.mask[start] else start)

    def mine_cells(self) -> list[int]:
        return list(find_all(self.mask, 1))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.mask)

    def __str__(self) -> str:
        letters = bytearray(self.mask.translate(_TEXT))
        if self.start is not None:
            letters[self.start] = ord("S")
        return b"\n".join(self.grid.rows(bytes(letters))).decode()

    def __repr__(self) -> str:
        return f"Layout.from_text({str(self)!r})"


class Placement(StrEnum):
    """A placement spares no cell, the first cell, or the first cell and its neighbours."""

    RANDOM = "random"
    SAFE = "safe"
    OPENING = "opening"


def deal(
    width: int,
    height: int,
    mines: int,
    *,
    kind: str = "random",
    first: tuple[int, int] | None = None,
    seed: int | None = None,
) -> Layout:
    """Deal a uniform layout. The kinds `safe` and `opening` need the `first` cell, as (x, y)."""
    grid = Grid(width, height)
    placement = one_of(Placement, kind, "kind")
    if first is None and placement is not Placement.RANDOM:
        raise InputError(f"the {kind} deal needs the first cell")
    cell = grid.cell(*first) if first else grid.centre
    return place(grid, grid.check_mines(mines), placement, cell, seeded(seed))


def seeded(seed: int | str | None) -> "Random":
    """Return the random numbers of a seed. `Random` alone would give -1 the stream of 1."""
    from random import Random

    return Random(str(seed) if isinstance(seed, int) and seed < 0 else seed)


def place(grid: Grid, mines: int, placement: Placement, first: int, rng: "Random") -> Layout:
    """Return a uniform layout that spares what the placement promises, as far as there is room."""
    if placement is Placement.RANDOM:
        return scatter(grid, mines, (), rng)
    opening = [first, *grid.neighbours(first)]
    has_room = mines <= grid.area - len(opening)
    spared = opening if placement is Placement.OPENING and has_room else [first]
    return scatter(grid, mines, spared, rng)


def scatter(grid: Grid, mines: int, spared: Collection[int], rng: "Random") -> Layout:
    """A uniform layout among those that keep the spared cells safe."""
    free = grid.area - len(spared)
    # Draw whichever is rarer, mines or safe cells: then at least half of all draws hit
    # a new cell, however dense the board.
    drawn, wanted = (1, mines) if 2 * mines <= free else (0, free - mines)
    mask = bytearray(grid.bordered(bytes([1 - drawn]) * grid.area))
    for cell in spared:
        mask[cell] = drawn
    # Of Random's methods only random() gives the same stream in every Python version.
    random, area, width, corner = rng.random, grid.area, grid.width, grid.cell(1, 1)
    while wanted:
        number = int(random() * area)
        cell = corner + number + 2 * (number // width)
        if mask[cell] != drawn:
            mask[cell] = drawn
            wanted -= 1
    for cell in spared:
        mask[cell] = 0
    return Layout(grid, bytes(mask))
