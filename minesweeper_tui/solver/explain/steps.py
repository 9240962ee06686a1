"""Why a cell is safe or a mine, as data, and the names that players give to arguments.

`wording.arguments` puts it into words. Numbers in a name are what the clues still need.

Every kind of argument has `clues`, and the `safe` cells and `mines` that it proves. Those that can
be links of a supposition are `broken` if their clues cannot all be met.
"""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver.knowledge import Clue, cells_of, clues_by_cell

Cells = tuple[int, ...]

COUNTER = 0
"""The mine counter is a clue that touches every undecided cell. This stands for its place."""
PATTERNS = (
    *("1-1", "1-2-1", "1-2", "1-1+", "hole", "1-2-wall"),
    *("count", "1-2-2-1", "triangle", "1-2+", "1-3-1", "2-2-2"),
)
"""The commonest first."""


class Single(NamedTuple):
    """An argument from one clue, which has all its mines or needs all its cells."""

    clue: Clue

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (self.clue,)

    @property
    def broken(self) -> bool:
        return not 0 <= self.clue.need <= len(self.clue.cells)

    @property
    def safe(self) -> Cells:
        return self.clue.cells if self.clue.need == 0 else ()

    @property
    def mines(self) -> Cells:
        return self.clue.cells if self.clue.need == len(self.clue.cells) else ()


class Bound(NamedTuple):
    """An argument from the cells that one clue, the *centre*, shares with others, its *arms*.

    An arm can put at most its need in the cells that it shares, and must put there at least what
    its *outer* cells cannot hold. If the centre needs the most that the arms can give and all the
    *rest* of its cells too, the rest are mines and the outer cells safe. If the least that they
    give is all it needs, the rest are safe and the outer cells mines. In a 1-2, the 1 is the arm.
    """

    centre: Clue
    arms: tuple[Clue, ...]
    at_most: bool

    def shared(self, arm: Clue) -> Cells:
        return tuple([cell for cell in arm.cells if cell in self.centre.cells])

    def limit(self, arm: Clue) -> int:
        """The most, or the fewest, mines that an arm can have in its shared cells."""
        return arm.need if self.at_most else arm.need - len(arm.cells) + len(self.shared(arm))

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (*self.arms, self.centre)

    @property
    def rest(self) -> Cells:
        """The centre's cells that no arm touches."""
        taken = cells_of(self.arms)
        return tuple([cell for cell in self.centre.cells if cell not in taken])

    @property
    def outer(self) -> Cells:
        """The arms' cells that the centre does not touch."""
        return tuple(sorted(cells_of(self.arms) - set(self.centre.cells)))

    @property
    def slack(self) -> int:
        """By how many mines the centre is within the limits. At 0 the other cells are decided."""
        total = sum(map(self.limit, self.arms))
        need = self.centre.need
        return total + len(self.rest) - need if self.at_most else need - total

    @property
    def broken(self) -> bool:
        return self.slack < 0

    @property
    def safe(self) -> Cells:
        return self.outer if self.at_most else self.rest

    @property
    def mines(self) -> Cells:
        return self.rest if self.at_most else self.outer


class Link(NamedTuple):
    """A clue, less the groups of cells that it takes from earlier links, leaves a new group."""

    clue: Clue
    taken: tuple["Link", ...]
    cells: Cells
    least: int
    most: int
    """The group that it leaves holds from `least` to `most` mines."""

    def shared(self, clue: Clue) -> Cells:
        return tuple([cell for cell in self.cells if cell in clue.cells])

    def gives(self, clue: Clue) -> tuple[int, int]:
        """The least and the most mines that the group can have beside another clue."""
        shared = len(self.shared(clue))
        return max(0, self.least - len(self.cells) + shared), min(self.most, shared)

    @property
    def links(self) -> tuple["Link", ...]:
        """The links that it rests on, and then itself."""
        return (*(link for group in self.taken for link in group.links), self)


class Chain(NamedTuple):
    """A fact passed from link to link, until the last leaves a group with no mine or only mines."""

    last: Link

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(dict.fromkeys(link.clue for link in self.last.links))

    @property
    def safe(self) -> Cells:
        return self.last.cells if self.last.most == 0 else ()

    @property
    def mines(self) -> Cells:
        return self.last.cells if self.last.least == len(self.last.cells) else ()


class Tally(NamedTuple):
    """Numbers that touch every cell need as many mines as are left, so no mine serves two."""

    numbers: tuple[Clue, ...]
    counter: Clue
    mines: Cells = ()

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (*self.numbers, self.counter)

    @property
    def safe(self) -> Cells:
        touching = clues_by_cell(self.numbers)
        return tuple(sorted(cell for cell in touching if len(touching[cell]) > 1))


class Supposition(NamedTuple):
    """Suppose the opposite of a cell, and follow it from link to link. The last link is broken."""

    cell: int
    mine: bool
    """What is supposed."""
    links: tuple["Single | Bound | Supposition", ...]
    """Empty if the work limit was reached before a short way was found."""
    clues: tuple[Clue, ...]
    broken: bool = False

    @property
    def safe(self) -> Cells:
        return (self.cell,) if self.mine else ()

    @property
    def mines(self) -> Cells:
        return () if self.mine else (self.cell,)


Argument = Single | Bound | Chain | Tally | Supposition


class Step(NamedTuple):
    """One deduction. It follows from its clues, the flags that are right, and the earlier steps."""

    argument: Argument
    pattern: str | None
    known_mines: Cells
    known_safe: Cells
    """The covered cells beside its clues that were decided before."""

    @property
    def safe(self) -> Cells:
        return self.argument.safe

    @property
    def mines(self) -> Cells:
        return self.argument.mines

    @property
    def places(self) -> Cells:
        """Where its numbers are."""
        return tuple(clue.at for clue in self.argument.clues if clue.at != COUNTER)

    @property
    def counter(self) -> bool:
        return len(self.places) < len(self.argument.clues)


def pattern_of(argument: Argument, grid: Grid, clue_at: Callable[[int], Clue | None]) -> str | None:
    """The name of the pattern that an argument works like. Any two clues have one."""
    if any(clue.at == COUNTER for clue in argument.clues):
        return "count"
    if not isinstance(argument, Bound):
        return None
    if len(argument.arms) > 1:
        return _corner_pattern(argument, grid)
    (arm,), centre = argument.arms, argument.centre
    if not argument.mines:
        return _subset_pattern(arm, centre, grid)
    if len(argument.mines) > 1:
        return "1-2+"
    if not argument.safe:
        return "1-2-wall"
    return _wall_pattern(arm, centre, grid, clue_at) or "1-2"


def _subset_pattern(small: Clue, large: Clue, grid: Grid) -> str:
    """The name for a clue whose cells all belong to a larger one that needs no more mines."""
    step = abs(large.at - small.at)
    if step in (1, grid.stride):
        # Side by side, they may share cells on both sides of the line through them.
        axis = 1 if step == 1 else 0
        if len({grid.xy(cell)[axis] for cell in small.cells}) == 2:
            return "hole" if len(small.cells) == 2 else "triangle"
    return "1-1" if len(large.cells) - len(small.cells) == 1 else "1-1+"


def _wall_pattern(
    low: Clue, high: Clue, grid: Grid, clue_at: Callable[[int], Clue | None]
) -> str | None:
    step = high.at - low.at
    if abs(step) not in (1, grid.stride) or (low.need, high.need, len(high.cells)) != (1, 2, 3):
        return None
    needs, last = [1, 2], high
    while last.need == 2 and len(needs) < 4:
        following = clue_at(last.at + step)
        if not following or len(last.cells) != 3 or len({*following.cells} & {*last.cells}) != 2:
            return None
        needs.append(following.need)
        last = following
    name = "-".join(map(str, needs))
    return name if name in PATTERNS else None


def _corner_pattern(bound: Bound, grid: Grid) -> str | None:
    steps = sorted(abs(arm.at - bound.centre.at) for arm in bound.arms)
    if steps != [1, grid.stride] or len(bound.rest) != 1:
        return None
    name = f"{bound.arms[0].need}-{bound.centre.need}-{bound.arms[1].need}"
    return name if (name, bound.at_most) in (("1-3-1", True), ("2-2-2", False)) else None
