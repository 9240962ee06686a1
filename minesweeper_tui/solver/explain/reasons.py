"""Why a cell is safe or a mine, as data. The wording layer puts it into words."""

from typing import NamedTuple

from minesweeper_tui.solver.clues import Clue

Cells = tuple[int, ...]


class Single(NamedTuple):
    """One clue has all its mines, or needs all its cells."""


class Pair(NamedTuple):
    """The second clue needs so many more mines than the first that its own cells are all mines."""

    pattern: str
    """Such as `1-2-1`, where players have a name for it."""


class Contradiction(NamedTuple):
    """If the cell were a mine, the last clue could not be met."""

    forced: tuple[tuple[Clue, Cells, bool], ...] | None
    """What would follow first: a clue, cells, and whether they are mines. None if it branches."""


class MineCount(NamedTuple):
    """If the cells held a mine, the board could not hold exactly the mines that are left."""

    left: int
    parts: Cells
    """Mines that each group of clues needs at least, or can hold at most."""
    bound: str
    """`all` (the parts use up every mine), `least`, `most` or `gap`."""
    others: int = 0
    """Mines beside the parts: the cell itself, or for `most` all cells that touch no clue."""


class Deep(NamedTuple):
    """Proved by the count of all layouts, with no short argument found."""


class Reason(NamedTuple):
    rule: Single | Pair | Contradiction | MineCount | Deep
    clues: tuple[Clue, ...]
    safe: Cells = ()
    mines: Cells = ()
    given: Cells = ()
    """The mines that it takes as known."""
