"""The solver playing whole games, to measure it."""

from math import sqrt
from typing import NamedTuple

from minesweeper_tui.deal.deals import fair_layout, first_deal, graded_deal, unwatched
from minesweeper_tui.deal.options import Deal, Dealt, Options
from minesweeper_tui.engine.layout import seeded
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.guess.choice import Guesser
from minesweeper_tui.solver.playout import Playout

_OPENING_CELLS, _OPENINGS_KEPT = 8, 50_000
_OPENINGS: dict[object, int] = {}
"""The guesses in the first positions, which recur. This halves the time of beginner games."""


class Score(NamedTuple):
    """How many games were played, were won, and missed the difficulty asked for."""

    played: int
    won: int
    missed: int


def first_cell(options: Options) -> int:
    """Where the solver begins: in a corner, or a little way in where the deal opens an area."""
    grid = options.level.grid
    if options.start is not None:
        return options.start
    if options.deal_asked in (Deal.NO_GUESS, Deal.OPENING):
        inset = 4 if grid.area > 256 else 3
        return grid.cell(min(inset, grid.width), min(inset, grid.height))
    return grid.cell(1, 1)


def tally(options: Options, games: range) -> Score:
    """Play some games of a series.

    Each game has its own seed, so any way of sharing out the games gives the same totals.
    """
    # Grading takes time, so only a difficulty asks for it.
    deal = graded_deal if options.difficulty else first_deal
    first, won, missed = first_cell(options), 0, 0
    for each in map(options.numbered, games):
        dealt = deal(each, first, unwatched)
        won += _clears(dealt, first, each.seed)
        if each.difficulty:
            missed += not dealt.grade or dealt.grade.difficulty is not each.difficulty
    return Score(len(games), won, missed)


def _clears(dealt: Dealt, first: int, seed: int) -> bool:
    """Play one game out, and tell whether it was won."""
    playout, rng = Playout(dealt.layout), seeded(f"{seed}/fair")
    if not playout.reveal(first):
        return False
    while stuck := playout.until_stuck():
        cell = _guess(stuck)
        if dealt.deal is Deal.FAIR and playout.layout.mask[cell]:
            spared = fair_layout(playout.position(), playout.layout, [cell], rng)
            playout.lay(spared or playout.layout)
        if not playout.reveal(cell):
            return False
    return True


def _guess(stuck: Analysis) -> int:
    """Return the best guess, from memory where the position is an early one."""
    known = stuck.known
    if known.shown.bit_count() > _OPENING_CELLS:
        return Guesser(stuck).best.cell
    numbers = known.bits.unpack(known.numbers)
    key = (known.grid, known.total, *((at, numbers[at]) for at in known.bits.cells(known.shown)))
    if key not in _OPENINGS:
        if len(_OPENINGS) >= _OPENINGS_KEPT:
            _OPENINGS.clear()
        _OPENINGS[key] = Guesser(stuck).best.cell
    return _OPENINGS[key]


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 100%."""
    z2, rate = 1.959964**2, won / games
    centre = (rate + z2 / (2 * games)) / (1 + z2 / games)
    half = sqrt(z2 * (rate * (1 - rate) + z2 / (4 * games)) / games) / (1 + z2 / games)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))
