"""Finding a layout that logic alone clears."""

from collections.abc import Callable
from random import Random

from minesweeper_tui.deal.options import Level
from minesweeper_tui.deal.repair import Repair
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.placement import Placement, place
from minesweeper_tui.solver.playout import logic_clears

_PASSES_PER_DRAW = 30
_DRAW_AREA, _DRAW_CELLS = 1000, 200_000
_REPAIR_CELLS, _FEWEST_PASSES, _MOST_PASSES = 1_000_000, 6, 300


def no_guess_layout(
    level: Level, first: int, rng: Random, report: Callable[[float], None]
) -> Layout | None:
    """None if there is no such layout within the work limit."""
    grid, mines = level
    # Drawing is uniform over solvable boards, and any complete solver gives a seed the same.
    if can_be_drawn(level):
        for _ in range(min(_DRAW_CELLS // grid.area, 5000)):
            layout = place(grid, mines, Placement.OPENING, first, rng)
            if logic_clears(layout, first):
                return layout
    return repaired(level, first, rng, report)


def can_be_drawn(level: Level) -> bool:
    """Drawing is hopeless on large boards, and on dense ones unless they are tiny."""
    area = level.grid.area
    return area <= _DRAW_AREA and (level.mines <= 0.23 * area or area <= 100)


def repaired(
    level: Level, first: int, rng: Random, report: Callable[[float], None], *, pairs: bool = True
) -> Layout | None:
    """Without `pairs`, single clues alone clear the layout."""
    grid, mines = level
    layout = None
    for number in range(max(_FEWEST_PASSES, min(_REPAIR_CELLS // grid.area, _MOST_PASSES))):

        def report_pass(done: float, passes: int = number) -> None:
            """How many passes it takes is not known, so each covers a share of what is left."""
            report(1 - 0.7 ** (passes + done))

        repair = Repair(
            layout or place(grid, mines, Placement.OPENING, first, rng), first, rng, pairs=pairs
        )
        layout = repair.run(report_pass)
        if layout and not repair.moved:
            return layout
        if number % _PASSES_PER_DRAW == _PASSES_PER_DRAW - 1:
            layout = None  # repairs can go round in a circle
    return None
