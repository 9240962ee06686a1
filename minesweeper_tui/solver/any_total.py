"""What is certain in a position whose mine total is not known, or that is cut from a board."""

import re
from collections.abc import Collection
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import COVERED, NO_TOTAL, Position
from minesweeper_tui.solver.budget import COUNT_STEPS, FRONTIER_CLUES, Budget
from minesweeper_tui.solver.count.component import count_components, decided_cells
from minesweeper_tui.solver.knowledge import Knowledge

SIDES = ("top", "bottom", "left", "right")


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
    known.settle()
    clues = known.clues(FRONTIER_CLUES)
    counted, uncounted = count_components(known, clues, Budget(COUNT_STEPS))
    exact = len(clues) < FRONTIER_CLUES and not uncounted
    known.learn_cells(*decided_cells(counted))
    cells = known.bits.cells
    return Certain(
        cells(covered & ~(known.unknown | known.mines)), cells(covered & known.mines), exact
    )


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


def possible_if_cut(position: Position) -> bool:
    """Whether mines fit the numbers once every side is cut."""
    try:
        certain_cells(cut_open(position, SIDES))
    except InputError:
        return False
    return True


def leans_on_edge(position: Position, sure: Certain) -> bool:
    """Whether some of these cells are certain only if the board ends where the position does."""
    anyway = certain_cells(cut_open(position, SIDES))
    return not {*sure.safe, *sure.mines} <= {*anyway.safe, *anyway.mines}
