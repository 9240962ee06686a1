"""What can be said of one cell: its proof, where its risk comes from, or what it needs."""

from fractions import Fraction
from typing import NamedTuple

from minesweeper_tui.engine.layout import seeded
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.count import Case, cases
from minesweeper_tui.solver.explain.search import Deductions, explain
from minesweeper_tui.solver.explain.steps import Single, Step
from minesweeper_tui.solver.knowledge import Knowledge, cells_of, components
from minesweeper_tui.solver.sampling import layout_given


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


def _reckoning(position: Position, analysis: Analysis, cell: int) -> Ways | Share | None:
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


class Proved(NamedTuple):
    """A certain cell and its proof, whose last step decides it."""

    cell: int
    mine: bool
    steps: list[Step]


class Example(NamedTuple):
    """A way that the mines could lie: those near the cell in doubt, and how many others."""

    mines: tuple[int, ...]
    elsewhere: int


class Doubt(NamedTuple):
    """A cell that could be either, with an example of each unless there are too many to count."""

    cell: int
    risk: float
    exact: bool
    as_mine: Example | None
    as_safe: Example | None
    reckoning: Ways | Share | None


class Number(NamedTuple):
    """A revealed cell, with the player's own flags taken at their word."""

    cell: int
    flags: list[int]
    covered: list[int]


def why(position: Position, cell: int) -> Proved | Doubt | Number:
    """What can be said of a cell when the player asks about it."""
    if position.glyphs[cell] not in UNREVEALED:
        return Number(cell, position.around(cell, b"F"), position.around(cell, UNFLAGGED))
    analysis = analyze(position)
    return proof(position, analysis, cell) or doubt(position, analysis, cell)


def proof(position: Position, analysis: Analysis, cell: int) -> Proved | None:
    """The proof of a cell, or None if it is not certain."""
    risk = analysis.risk(cell)
    if risk not in (0, 1):
        return None
    return Proved(cell, risk == 1, explain(position, analysis.mines, [cell], cell))


def proof_by_number(position: Position, analysis: Analysis, at: int, cell: int) -> Proved | None:
    """The proof of a cell from the number at a place, if that and its proved flags are enough."""
    deductions = Deductions(position, analysis.mines)
    if clue := deductions.clue(at):
        step = deductions.step(Single(clue))
        if cell in step.safe + step.mines:
            return Proved(cell, cell in step.mines, [step])
    return None


def nearest_safe(position: Position, analysis: Analysis, near: int) -> Proved | None:
    """The safe cell that is fewest king's moves away, and of those the easiest to see."""
    x, y = position.grid.xy(near)
    places = ((cell, position.grid.xy(cell)) for cell in analysis.safe)
    distances = {cell: max(abs(cx - x), abs(cy - y)) for cell, (cx, cy) in places}
    if not distances:
        return None
    least = min(distances.values())
    nearest = [cell for cell, distance in distances.items() if distance == least]
    steps = explain(position, analysis.mines, nearest, near)
    return Proved(next(cell for cell in nearest if cell in steps[-1].safe), False, steps)


def doubt(position: Position, analysis: Analysis, cell: int) -> Doubt:
    as_mine, as_safe = (example_of(position, analysis, cell, mine=mine) for mine in (True, False))
    risk = analysis.risk(cell) or 0
    return Doubt(cell, risk, analysis.exact, as_mine, as_safe, _reckoning(position, analysis, cell))


def example_of(position: Position, analysis: Analysis, cell: int, *, mine: bool) -> Example | None:
    """A layout in which a cell is a mine, or is not. There must be one."""
    layout = layout_given(position, {cell: mine}, seeded(cell)) if analysis.exact else None
    if layout is None:
        return None
    flagged = {each for each in analysis.mines if position.glyphs[each] not in UNFLAGGED}
    mines, near = set(layout.mine_cells()) - flagged, _linked_cells(position, analysis, cell)
    return Example(tuple(sorted(mines & near)), len(mines - near))


def _linked_cells(position: Position, analysis: Analysis, cell: int) -> set[int]:
    """The cell, and all the cells of the numbers that are linked to it by undecided cells."""
    linked = next(
        (c for c in components(analysis.known.clues()) if cell in cells_of(c)),
        Knowledge.of(position).clues(),
    )
    return {cell, *(near for clue in linked for near in position.around(clue.at, UNREVEALED))}
