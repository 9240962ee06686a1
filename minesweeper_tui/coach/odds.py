"""Where the risk of a cell comes from."""

from fractions import Fraction
from typing import NamedTuple

from minesweeper_tui.engine.position import FLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.count.cases import Case, cases


class Ways(NamedTuple):
    """The ways to lay mines in a cell and in the `others` that numbers link it to."""

    others: list[int]
    cases: list[Case]
    counter: bool
    """The mine counter rules out some ways that fit the numbers."""
    mines: list[int]
    safe: list[int]
    """The certain cells beside those numbers, other than mines with a flag."""


class Share(NamedTuple):
    """The `cells` that touch no number, and how many `mines` they hold on average."""

    cells: int
    mines: Fraction


def reckoning(position: Position, analysis: Analysis, cell: int) -> Ways | Share | None:
    """The sum that gives an uncertain cell's risk; None if that is only an estimate."""
    # Counted again without the certain cells, the components are as small as they can be.
    known = analysis.known
    solutions = Analysis(known, known.unknown).solutions if analysis.exact else None
    if solutions is None:
        return None
    for component in solutions.components:
        cells = {each for box in component.boxes for each in box}
        if cell in cells:
            found = cases(solutions, component, cell)
            counter = sum(case.ways for case in found) < sum(component.counts)
            near = {c for clue in component.clues for c in position.around(clue.at, UNREVEALED)}
            mines = [c for c in analysis.mines if c in near and position.glyphs[c] != FLAGGED]
            safe = [c for c in analysis.safe if c in near]
            return Ways(sorted(cells - {cell}), found, counter, mines, safe)
    return Share(solutions.interior, Fraction(solutions.interior_mines(), solutions.total))
