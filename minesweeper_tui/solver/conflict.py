"""Which numbers of an impossible position cannot all be right."""

from collections.abc import Sequence
from contextlib import suppress

from minesweeper_tui.engine.position import UNREVEALED, Position
from minesweeper_tui.solver.budget import COUNT_STEPS, Budget, OutOfSteps
from minesweeper_tui.solver.clues import Clue, components, distance
from minesweeper_tui.solver.count.component import ComponentCount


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
