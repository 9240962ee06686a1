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
    risks = _fit_risks(uncounted, density)
    interior = unknown - len(risks) - sum(component.cells for component in counted)
    fitted = sum(risks.values())
    for _ in range(2 if interior else 0):
        frontier = fitted + sum(_expected_mines(component, density) for component in counted)
        density = _clamp((mines - frontier) / interior)
    for component in counted:
        shares = _mine_count_chances(component, density)
        for box, mined in zip(component.boxes, component.mined, strict=True):
            parts = zip(shares, mined, component.counts, strict=True)
            risk = sum(share * (some / every) for share, some, every in parts if every)
            risks.update(dict.fromkeys(box, _clamp(risk)))
    return risks, density


def _mine_count_chances(component: ComponentCount, density: float) -> list[float]:
    """The chance of each number of mines in a component."""
    price = log(density / (1 - density))
    logs = [log(count) + k * price if count else -1e9 for k, count in enumerate(component.counts)]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _expected_mines(component: ComponentCount, density: float) -> float:
    chances = _mine_count_chances(component, density)
    return component.fewest + sum(k * chance for k, chance in enumerate(chances))


def _fit_risks(clues: Sequence[Clue], density: float) -> dict[int, float]:
    """Scale the risks around each clue in turn until they add up to its need."""
    risks = {cell: density for clue in clues for cell in clue.cells}
    for _ in range(max(1, min(20, ESTIMATE_STEPS // (len(clues) + 1)))):
        for _, need, cells in clues:
            scale = need / sum([risks[cell] for cell in cells])
            for cell in cells:
                risks[cell] = _clamp(risks[cell] * scale)
    return risks


def _clamp(risk: float) -> float:
    return min(max(risk, _MARGIN), 1 - _MARGIN)
