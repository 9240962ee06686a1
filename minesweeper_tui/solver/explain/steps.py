"""Why a cell is safe or a mine, as data. `wording.arguments` puts it into words.

Every kind of argument has `clues`, the `safe` cells and the `mines` that it proves, and `broken`,
which is true if its clues cannot all be met. That happens only under a false supposition.
"""

from typing import NamedTuple

from minesweeper_tui.solver.clues import Clue

Cells = tuple[int, ...]

COUNTER = 0
"""The mine counter is a clue that touches every undecided cell. This stands for its place."""


class Single(NamedTuple):
    """One clue has all its mines, or needs all its cells."""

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
    """The arms put at most, or at least, so many mines in the cells they share with the centre."""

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
        taken = {cell for arm in self.arms for cell in arm.cells}
        return tuple([cell for cell in self.centre.cells if cell not in taken])

    @property
    def outer(self) -> Cells:
        """The arms' cells that the centre does not touch."""
        return tuple(
            sorted({cell for arm in self.arms for cell in arm.cells} - set(self.centre.cells))
        )

    @property
    def slack(self) -> int:
        """By how many mines the centre is within the limits. At 0 the other cells are decided."""
        total = sum(map(self.limit, self.arms))
        return (
            total + len(self.rest) - self.centre.need if self.at_most else self.centre.need - total
        )

    @property
    def broken(self) -> bool:
        return self.slack < 0

    @property
    def safe(self) -> Cells:
        return self.outer if self.at_most else self.rest

    @property
    def mines(self) -> Cells:
        return self.rest if self.at_most else self.outer


class Supposition(NamedTuple):
    """Suppose the opposite of a cell, and follow it from link to link. The last link is broken."""

    cell: int
    mine: bool
    """What is supposed."""
    links: tuple["Argument", ...]
    """Empty if the work limit was reached before a short way was found."""
    clues: tuple[Clue, ...]
    broken: bool = False

    @property
    def safe(self) -> Cells:
        return (self.cell,) if self.mine else ()

    @property
    def mines(self) -> Cells:
        return () if self.mine else (self.cell,)


Argument = Single | Bound | Supposition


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
        return tuple(at for at, _, _ in self.argument.clues if at != COUNTER)

    @property
    def counter(self) -> bool:
        return len(self.places) < len(self.argument.clues)
