"""Keeping each deal's promise."""

from collections.abc import Sequence
from random import Random

from minesweeper_tui.deal.grades import GRADED_AREA, grade, graded_layout
from minesweeper_tui.deal.no_guess import no_guess_layout
from minesweeper_tui.deal.options import Deal, Dealt, Options, Report
from minesweeper_tui.engine.layout import Layout, Placement, place, seeded
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.sampling import sparing

FAIR_AREA = 40_000
"""Beyond this, positions are often too large to count, and `fair` could not keep its promise."""


def unwatched(done: float) -> None:
    """A report for work that nobody waits on."""


def first_deal(options: Options, first: int, report: Report = unwatched) -> Dealt:
    """Lay the mines around a first reveal, or fall back to the nearest deal that can be kept."""
    (grid, mines), deal = options.level, options.deal_asked
    if deal is None:
        assert options.layout is not None
        return Dealt(options.layout, None)
    rng = seeded(options.seed)
    if deal is Deal.NO_GUESS:
        graded = options.difficulty and grid.area <= GRADED_AREA
        layout = (graded_layout if graded else no_guess_layout)(options, first, rng, report)
        report(1)
        if layout:
            return Dealt(layout, deal)
    if deal not in (Deal.NO_GUESS, Deal.FAIR):
        return Dealt(place(grid, mines, Placement(deal), first, rng), deal)
    in_force = Deal.FAIR if grid.area <= FAIR_AREA else Deal.OPENING
    placement = Placement.SAFE if deal is in_force else Placement.OPENING
    return Dealt(place(grid, mines, placement, first, rng), in_force)


def graded_deal(options: Options, first: int, report: Report) -> Dealt:
    """The first mines of a game. A classic deal has no grade, which would give too much away."""
    layout, deal, _ = first_deal(options, first, report)
    return Dealt(layout, deal, grade(layout, first) if deal in (None, Deal.NO_GUESS) else None)


def fair_layout(
    position: Position,
    layout: Layout,
    guessed: Sequence[int],
    rng: Random,
    shown: Position | None = None,
) -> Layout | None:
    """New mines that spare the guessed cells, if the guess was forced and could be safe.

    They agree with `shown`, which after an undo is more than the position.

    It is only called when the guess would lose. The layout until then is uniform among those
    that fit the position, so keeping it when it spares the guess is as good as a new draw.
    """
    return None if analyze(position).safe else sparing(shown or position, layout, guessed, rng)
