"""The patterns of the course, and where a position offers them."""

from collections.abc import Iterator
from itertools import combinations

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.clues import Clue, clues_by_cell
from minesweeper_tui.solver.explain.arguments import bounds_of
from minesweeper_tui.solver.explain.patterns import PATTERNS
from minesweeper_tui.solver.explain.search import Deductions, explain
from minesweeper_tui.solver.explain.steps import Single, Step, Supposition

BASICS = "basics"
COURSE = (BASICS, *PATTERNS)

SHAPES = {
    "1-1": "##s/11.",
    "1-2-1": "smsms/.121.",
    "1-2": "s##m/.12.",
    "1-1+": "##s/11s/..s",
    "hole": "sss/#1#/.1.",
    "1-2-wall": "##m/12.",
    "1-2-2-1": "ssmmss/.1221.",
    "triangle": "sss/#1#/#1.",
    "1-2+": "##m/14m/..m",
    "1-3-1": "s##m/.13#/..1#/...s",
    "2-2-2": "m##s/.22#/..2#/...m",
}
"""`#` is undecided, `s` safe, `m` a mine, and `.` open or off the board. Digits are needs."""

WALLS = ("1-2-1", "1-2-2-1")
_CORNERS = ("1-3-1", "2-2-2")
_MOST_GROUPS = 3


def pattern_named(text: str) -> str:
    if text.lower() not in COURSE:
        raise InputError(f"{quoted(text)} is no pattern; there are {', '.join(COURSE)}")
    return text.lower()


def offers(position: Position, analysis: Analysis) -> list[Step]:
    """The steps that can be taken at once, with the right flags counted."""
    state = Deductions(position, analysis.mines)
    clues = state.clues(state.places(position.grid.centre, position.grid.area))
    singles = [single for single in map(Single, clues) if single.safe or single.mines]
    if singles:
        return list(map(state.step, singles))
    steps = [
        state.step(bound) for group in _groups(clues) if (bound := next(bounds_of(group), None))
    ]
    steps = [step for step in steps if len(step.places) == 2 or step.pattern in _CORNERS]
    if steps or not analysis.safe:
        return steps
    *earlier, last = explain(position, analysis.mines, analysis.safe, analysis.safe[0])
    short = len(last.places) <= _MOST_GROUPS and not isinstance(last.argument, Supposition)
    return [last] if last.counter and short and not earlier else []


def _groups(clues: list[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Every two clues that share a cell, and the threes that could make a corner."""
    touching = clues_by_cell(clues)
    for clue in clues:
        near = sorted({other for cell in clue[2] for other in touching[cell]} - {clue})
        yield from ((clue, other) for other in near if other > clue)
        if len(clue[2]) == 5 and clue[1] in (2, 3):
            yield from ((*arms, clue) for arms in combinations(near, 2))


def cells_of(step: Step, analysis: Analysis) -> set[int]:
    """The cells that a step's pattern decides. Along a wall that is more than the step does."""
    cells = {*step.safe, *step.mines}
    if step.pattern in WALLS:
        cells.update(cell for cell in step.argument.clues[-1][2] if analysis.risk(cell) in (0, 1))
    return cells
