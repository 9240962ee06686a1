"""Risks for positions that are too large to count exactly."""

from collections.abc import Sequence
from math import exp, log

from minesweeper_tui.solver.budget import ESTIMATE_STEPS
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.count.component import ComponentCount

_MARGIN = 0.001
"""An estimate never claims that a cell is certain."""


def estimate(
    counted: Sequence[ComponentCount], uncounted: Sequence[Clue], unknown: int, mines: int
) -> tuple[dict[int, float], float]:
    """The risk of each frontier cell, and of any other unknown cell.

    With many cells, the mine counter acts like one fixed price for every mine, and that makes
    the components independent.
    """
    density = _clamp(mines / max(unknown, 1))
    risks = _fit(uncounted, density)
    interior = unknown - len(risks) - sum(component.cells for component in counted)
    fitted = sum(risks.values())
    for _ in range(2 if interior else 0):
        frontier = fitted + sum(_expected_mines(component, density) for component in counted)
        density = _clamp((mines - frontier) / interior)
    for component in counted:
        shares = _shares(component, density)
        for box, mined in zip(component.boxes, component.mined, strict=True):
            parts = zip(shares, mined, component.counts, strict=True)
            risk = sum(share * (some / every) for share, some, every in parts if every)
            risks.update(dict.fromkeys(box, _clamp(risk)))
    return risks, density


def _shares(component: ComponentCount, density: float) -> list[float]:
    """The chance of each number of mines in a component."""
    price = log(density / (1 - density))
    logs = [log(count) + k * price if count else -1e9 for k, count in enumerate(component.counts)]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _expected_mines(component: ComponentCount, density: float) -> float:
    return component.fewest + sum(k * share for k, share in enumerate(_shares(component, density)))


def _fit(clues: Sequence[Clue], density: float) -> dict[int, float]:
    """Scale the risks around each clue in turn until they add up to its need."""
    risks = {cell: density for _, _, cells in clues for cell in cells}
    for _ in range(max(1, min(20, ESTIMATE_STEPS // (len(clues) + 1)))):
        for _, need, cells in clues:
            scale = need / sum([risks[cell] for cell in cells])
            for cell in cells:
                risks[cell] = _clamp(risks[cell] * scale)
    return risks


def _clamp(risk: float) -> float:
    return _MARGIN if risk < _MARGIN else 1 - _MARGIN if risk > 1 - _MARGIN else risk
