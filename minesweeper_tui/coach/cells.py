"""What can be said of one cell: a proof, two layouts that leave it in doubt, or what it needs."""

from typing import NamedTuple

from minesweeper_tui.coach.odds import Share, Ways, reckoning
from minesweeper_tui.engine.placement import seeded
from minesweeper_tui.engine.position import UNFLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.clues import cells_of, components
from minesweeper_tui.solver.explain.search import Deductions, explain
from minesweeper_tui.solver.explain.steps import Single, Step
from minesweeper_tui.solver.knowledge import Knowledge
from minesweeper_tui.solver.sampling import layout_given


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
    return Doubt(cell, risk, analysis.exact, as_mine, as_safe, reckoning(position, analysis, cell))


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
