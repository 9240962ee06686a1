"""Risks for positions that are too large to count exactly."""

from collections.abc import Sequence
from math import exp, log

from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.count.component import Census

_FITTING_STEPS = 60_000
_MARGIN = 0.001
"""An estimate never claims that a cell is certain."""


def estimate(
    counted: Sequence[Census], uncounted: Sequence[Clue], unknown: int, mines: int
) -> tuple[dict[int, float], float]:
    """The risk of each frontier cell, and of any other unknown cell.

    With many cells, the mine counter acts like one fixed price for every mine, and that makes
    the components independent.
    """
    risks = _fit(uncounted, _clamp(mines / max(unknown, 1)))
    interior = unknown - len(risks) - sum(census.cells for census in counted)
    fitted = sum(risks.values())
    density = _clamp(mines / max(unknown, 1))
    for _ in range(2 if interior else 0):
        frontier = fitted + sum(_expected_mines(census, density) for census in counted)
        density = _clamp((mines - frontier) / interior)
    for census in counted:
        shares = _shares(census, density)
        for box, mined in zip(census.boxes, census.mined, strict=True):
            parts = zip(shares, mined, census.counts, strict=True)
            risk = sum(share * (some / every) for share, some, every in parts if every)
            risks.update(dict.fromkeys(box, _clamp(risk)))
    return risks, density


def _shares(census: Census, density: float) -> list[float]:
    """The chance of each number of mines in a component."""
    price = log(density / (1 - density))
    logs = [log(count) + k * price if count else -1e9 for k, count in enumerate(census.counts)]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _expected_mines(census: Census, density: float) -> float:
    return census.fewest + sum(k * share for k, share in enumerate(_shares(census, density)))


def _fit(clues: Sequence[Clue], density: float) -> dict[int, float]:
    """Scale the risks around each clue in turn until they add up to its need."""
    risks = {cell: density for _, _, cells in clues for cell in cells}
    for _ in range(max(1, min(20, _FITTING_STEPS // (len(clues) + 1)))):
        for _, need, cells in clues:
            scale = need / sum([risks[cell] for cell in cells])
            for cell in cells:
                risks[cell] = _clamp(risks[cell] * scale)
    return risks


def _clamp(risk: float) -> float:
    return _MARGIN if risk < _MARGIN else 1 - _MARGIN if risk > 1 - _MARGIN else risk
