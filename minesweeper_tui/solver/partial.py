"""Positions from outside: those with no mine total, cut from a larger board, or impossible."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import (
    COVERED,
    EXPLODED,
    NO_TOTAL,
    OUTSIDE,
    SIDES,
    UNREVEALED,
    Position,
)
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.budget import COUNT_STEPS, FRONTIER_CLUES, Budget, OutOfSteps
from minesweeper_tui.solver.count import ComponentCount, count_components, decided_cells
from minesweeper_tui.solver.knowledge import Clue, Knowledge, components, distance


class Certain(NamedTuple):
    """Proved cells. Unless `exact`, the work limit was reached and more may be certain."""

    safe: list[int]
    mines: list[int]
    exact: bool


def certain_cells(position: Position) -> Certain:
    """The safe cells and the mines that the numbers alone prove, within the work limit."""
    known = Knowledge.of(position)
    # A cut position has covered cells in its border too, which are no part of the answer.
    covered = known.unknown & known.bits.board
    exact = _prove(known)
    safe, mines = covered & ~(known.unknown | known.mines), covered & known.mines
    return Certain(known.bits.cells(safe), known.bits.cells(mines), exact)


def _prove(known: Knowledge) -> bool:
    """Learn what the numbers alone prove, and say whether that was within the work limit."""
    known.settle()
    clues = known.clues(FRONTIER_CLUES)
    counted, uncounted = count_components(known, clues, Budget(COUNT_STEPS))
    known.learn_cells(*decided_cells(counted))
    return len(clues) < FRONTIER_CLUES and not uncounted


def sides_named(text: str | None, where: str = "--cut") -> tuple[str, ...]:
    """The sides that `--cut` or a text's cut line names, or none if it was not given."""
    names = {"none"} if text is None else set(re.split(r"\s*,\s*|\s+", text.strip().lower()))
    if names != {"none"} and (unknown := names - {"all", *SIDES}):
        raise InputError(
            f"{where} takes all, none, or any of {','.join(SIDES)}, not {quoted(min(unknown))}"
        )
    return tuple(side for side in SIDES if side in names or "all" in names)


def cut_open(position: Position, sides: Collection[str]) -> Position:
    """The position with covered cells in its border beyond these sides. Cells keep their places.

    It has no total, since any share of the mines may lie further out.
    """
    if not sides:
        return position
    grid, glyphs = position.grid, bytearray(position.glyphs)
    xs = range(1 - ("left" in sides), grid.width + 1 + ("right" in sides))
    ys = range(1 - ("top" in sides), grid.height + 1 + ("bottom" in sides))
    for y in ys:
        for x in (xs[0], xs[-1]) if 1 <= y <= grid.height else xs:
            if not grid.contains(x, y):
                glyphs[y * grid.stride + x] = COVERED
    return Position(grid, NO_TOTAL, bytes(glyphs))


class Question(NamedTuple):
    """A position from outside, with all else that is known of it."""

    position: Position
    cut: tuple[str, ...] = ()
    left: int | None = None
    """The unflagged mines among its covered cells, if the rest of the board is finished."""
    doubts: tuple[int, ...] = ()
    """The cells that a picture did not show clearly. The position has them as covered."""

    def posed(self) -> Position:
        """The position to solve. In it, `M` is a given mine, and a space a cell with no clue."""
        position = cut_open(self.position, self.cut)
        if self.left is not None:
            return self._last_corner(position, self.left)
        if not self.doubts:
            return position
        # An unclear cell may be open already, so what is proved of it is a given, and no move.
        sure, glyphs = provable(position), bytearray(position.glyphs)
        for cell in {*sure.safe, *sure.mines}.intersection(self.doubts):
            glyphs[cell] = EXPLODED if cell in sure.mines else OUTSIDE
        return position._replace(glyphs=bytes(glyphs))

    def _last_corner(self, piece: Position, left: int) -> Position:
        """The piece as a whole board, less the numbers that may touch a flag beyond a cut."""
        if self.doubts:
            raise InputError("an unclear cell may be a flag, so the mines left cannot be counted")
        known = Knowledge.of(piece._replace(glyphs=piece.glyphs.replace(b"F", b"M")))
        _prove(known)
        unseen = (known.unknown | known.mines) & ~known.bits.board
        glyphs = bytearray(self.position.glyphs.replace(b"F", b"M"))
        for cell in known.bits.cells(known.bits.near(unseen) & known.legible):
            glyphs[cell] = OUTSIDE
        corner = Position(piece.grid, left + glyphs.count(EXPLODED), bytes(glyphs))
        if not is_possible(corner):
            raise InputError(f"the mines left cannot be {left}, given these numbers and flags")
        return corner

    def cut_would_help(self) -> bool:
        """Whether it would be possible with every side cut."""
        if self.left and self.cut:
            return False  # More cuts would only hide the numbers that the count does not fit.
        try:
            provable(self._replace(cut=SIDES).posed())
        except InputError:
            return False
        return True

    def leans_on_edge(self, sure: Analysis | Certain) -> bool:
        """Whether cells proved with no total are certain only if the board ends where it does."""
        # Whoever names the cut sides has also said which are edges.
        if self.cut or isinstance(sure, Analysis):
            return False
        anyway = certain_cells(cut_open(self.posed(), SIDES))
        return not {*sure.safe, *sure.mines} <= {*anyway.safe, *anyway.mines}

    def unused(self, posed: Position) -> list[str]:
        """The names of the numbers beside a covered cell that the `posed` position does without."""
        shown = self.position
        hidden = (c for c in shown.grid.cells() if posed.glyphs[c] == OUTSIDE and shown.number(c))
        return [shown.grid.name(c) for c in hidden if posed.around(c, UNREVEALED)]


def is_possible(position: Position) -> bool:
    """Whether some layout of mines fits the position."""
    try:
        provable(position)
    except InputError:
        return False
    return True


def provable(position: Position) -> Analysis | Certain:
    """The certain cells, with odds if the total is known. Raises `InputError` if impossible."""
    return certain_cells(position) if position.mines == NO_TOTAL else analyze(position)


def conflict(position: Position, near: int) -> list[int]:
    """Numbers that cannot all be met, with none to spare, and as near to a cell as may be.

    It is empty if the numbers agree, so that the mine total is at fault; or past the work limit.
    """
    clues = [
        Clue(at, number - len(position.around(at, b"M")), tuple(position.around(at, UNREVEALED)))
        for at in position.grid.cells()
        if (number := position.number(at)) is not None
    ]
    if broken := [at for at, need, cells in clues if not 0 <= need <= len(cells)]:
        return broken
    clues = [clue for clue in clues if clue.cells]
    clues.sort(key=lambda clue: distance(position.grid, clue.at, near))
    budget = Budget(COUNT_STEPS)
    with suppress(OutOfSteps):
        # The nearest few are tried first, so that few are left to drop one by one.
        for size in (4 << doubling for doubling in range(len(clues).bit_length())):
            if kept := _unmet(clues[:size], budget):
                for clue in reversed(clues[:size]):
                    if clue in kept:
                        kept = _unmet([other for other in kept if other != clue], budget) or kept
                return sorted(clue.at for clue in kept)
    return []


def _unmet(clues: Sequence[Clue], budget: Budget) -> Sequence[Clue]:
    """A component of these clues that no layout meets, if there is one."""
    return next((c for c in components(clues) if not ComponentCount(c, budget).counts), ())
