"""The names that players give to arguments. Numbers in a name are what the clues still need."""

from collections.abc import Callable

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.steps import COUNTER, Argument, Bound

PATTERNS = (
    *("1-1", "1-2-1", "1-2", "1-1+", "hole", "1-2-wall"),
    *("count", "1-2-2-1", "triangle", "1-2+", "1-3-1", "2-2-2"),
)
"""The commonest first."""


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
