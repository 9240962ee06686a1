"""Laying mines uniformly, for the `random`, `safe` and `opening` deals."""

from collections.abc import Collection
from enum import StrEnum
from typing import TYPE_CHECKING

from minesweeper_tui.engine.errors import InputError, one_of
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout

if TYPE_CHECKING:
    from random import Random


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
