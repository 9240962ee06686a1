"""Keeping each deal's promise."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.placement import Placement, place, seeded
from minesweeper_tui.engine.position import Position

if TYPE_CHECKING:
    from random import Random

# The solver is imported where it is used: the first frame does not need it.

FAIR_AREA = 40_000
"""Beyond this, positions are often too large to count, and `fair` could not keep its promise."""

Report = Callable[[float], None]
"""Told the share of the work that is done. It may raise to cancel the work."""


class Dealt(NamedTuple):
    layout: Layout
    deal: Deal | None
    """The deal in force, which is not the one asked for after a fallback."""


def unwatched(done: float) -> None:
    pass


def first_deal(
    level: Level, deal: Deal, first: int, seed: int, report: Report = unwatched
) -> Dealt:
    grid, mines = level
    rng = seeded(seed)
    if deal is Deal.NO_GUESS:
        from minesweeper_tui.deal.no_guess import no_guess_layout

        layout = no_guess_layout(level, first, rng, report)
        report(1)
        if layout:
            return Dealt(layout, deal)
    if deal not in (Deal.NO_GUESS, Deal.FAIR):
        return Dealt(place(grid, mines, Placement(deal), first, rng), deal)
    in_force = Deal.FAIR if grid.area <= FAIR_AREA else Deal.OPENING
    placement = Placement.SAFE if deal is in_force else Placement.OPENING
    return Dealt(place(grid, mines, placement, first, rng), in_force)


def fallback_notice(asked: Deal | None, dealt: Deal | None) -> str:
    if asked is dealt:
        return ""
    why = (
        "No no-guess board was found"
        if asked is Deal.NO_GUESS
        else "This board is too large for fair"
    )
    promise = "a forced guess is always safe" if dealt is Deal.FAIR else "you may have to guess"
    return f"{why}, so the deal is {dealt}: {promise}."


def fair_layout(
    position: Position,
    layout: Layout,
    guessed: Sequence[int],
    rng: "Random",
    shown: Position | None = None,
) -> Layout | None:
    """New mines that spare the guessed cells, if the guess was forced and could be safe.

    They agree with `shown`, which after an undo is more than the position.

    It is only called when the guess would lose. The layout until then is uniform among those
    that fit the position, so keeping it when it spares the guess is as good as a new draw.
    """
    from minesweeper_tui.solver.analysis import analyze
    from minesweeper_tui.solver.count.sampling import sparing

    return None if analyze(position).safe else sparing(shown or position, layout, guessed, rng)
