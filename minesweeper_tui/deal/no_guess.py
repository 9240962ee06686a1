"""Finding a layout that logic alone clears."""

from copy import copy
from random import Random

from minesweeper_tui.deal.options import Level, Options, Report
from minesweeper_tui.deal.repair import Repair, bunched
from minesweeper_tui.engine.layout import Layout, Placement, place
from minesweeper_tui.solver.playout import logic_clears

_PASSES_PER_DRAW = 30
_DRAW_AREA, _DRAW_CELLS = 1000, 200_000
_REPAIR_CELLS, _FEWEST_PASSES, _MOST_PASSES = 1_000_000, 6, 300
_REPAIR_LIMITS = {
    256: 0.65,
    480: 0.62,
    900: 0.55,
    2500: 0.52,
    10_000: 0.47,
    40_000: 0.40,
    90_000: 0.36,
    250_000: 0.34,
}
"""From each area up, the density past which repair fails. Lowering one changes seeds' boards."""
_FEW_SAFE_CELLS = 30
_CELLS_PER_MOVE = 100
_REPAIR_SHARE, _BUNCHING_SHARE = 0.9, 0.09
"""Their parts of the progress bar, which is full only when the deal is done."""


def no_guess_layout(options: Options, first: int, rng: Random, report: Report) -> Layout | None:
    """A layout that needs no guess, by drawing, repair or bunching; None if all three fail."""
    grid, mines = level = options.level
    # Drawing is uniform over solvable boards, and any complete solver gives a seed the same.
    if can_be_drawn(level):
        for _ in range(min(_DRAW_CELLS // grid.area, 5000)):
            layout = place(grid, mines, Placement.OPENING, first, rng)
            if logic_clears(layout, first):
                return layout
    if not is_beyond_repair(level) and (
        mended := repaired(options, first, rng, lambda done: report(_REPAIR_SHARE * done))
    ):
        return mended
    # The copy leaves the stream, and so a seed's fallback board, as repair left it.
    return bunched(
        level, first, copy(rng), lambda done: report(_REPAIR_SHARE + _BUNCHING_SHARE * done)
    )


def can_be_drawn(level: Level) -> bool:
    """Whether random layouts are worth trying: not if large, nor if dense unless tiny."""
    area = level.grid.area
    return area <= _DRAW_AREA and (level.mines <= 0.23 * area or area <= 100)


def is_beyond_repair(level: Level) -> bool:
    """Whether a level is too dense to repair. One that is 1-D or nearly all opening never is."""
    grid, mines = level
    if grid.area - mines <= _FEW_SAFE_CELLS or 1 in (grid.width, grid.height):
        return False
    return any(
        grid.area >= area and mines > density * grid.area
        for area, density in _REPAIR_LIMITS.items()
    )


def repaired(
    options: Options,
    first: int,
    rng: Random,
    report: Report,
    *,
    pairs: bool = True,
    work: int = _REPAIR_CELLS,
) -> Layout | None:
    """A random layout, mended until logic clears it; None if `work` cells are played first.

    Without `pairs`, single clues alone clear it. In a hurried deal, moved mines count as work too.
    """
    grid, mines = options.level
    layout, moved = None, 0
    limit = max(_FEWEST_PASSES, min(work // grid.area, _MOST_PASSES))
    for number in range(limit):

        def report_pass(done: float, passes: int = number) -> None:
            """Report the share of the limit, since how many passes it takes is not known."""
            report((passes + done) / limit)

        layout = layout or place(grid, mines, Placement.OPENING, first, rng)
        repair = Repair(layout, first, rng, pairs=pairs)
        layout = repair.run(report_pass)
        if layout and not repair.moved:
            return layout
        moved += repair.moved
        if options.hurried and number + 1 >= _FEWEST_PASSES and moved * _CELLS_PER_MOVE > work:
            return None
        if number % _PASSES_PER_DRAW == _PASSES_PER_DRAW - 1:
            layout = None  # repairs can go round in a circle
    return None
