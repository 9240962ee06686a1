"""Finding a lesson by its name or by a step, and the steps that a position offers."""

from collections.abc import Iterator
from itertools import combinations

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.lessons import LESSONS, Lesson
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.clues import Clue, clues_by_cell
from minesweeper_tui.solver.explain.arguments import bounds_of
from minesweeper_tui.solver.explain.search import Deductions, explain
from minesweeper_tui.solver.explain.steps import Single, Step, Supposition

COURSE = tuple(LESSONS)
"""The names of the lessons, in order."""

WALLS = ("1-2-1", "1-2-2-1")
_CORNERS = ("1-3-1", "2-2-2")
_MOST_NUMBERS = 3
"""A count of the mines that takes more numbers is too long for a drill."""


def lesson_named(text: str) -> Lesson:
    """Return the lesson that a user asks for, or refuse the name."""
    if text.lower() not in COURSE:
        raise InputError(f"{quoted(text)} is no pattern; there are {', '.join(COURSE)}")
    return LESSONS[text.lower()]


def lesson_teaching(step: Step) -> str | None:
    """Return the name of the lesson that teaches a step, if any does."""
    if step.pattern is None and len(step.places) > 1:
        return None
    return next((each.name for each in LESSONS.values() if each.pattern == step.pattern), None)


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
    short = len(last.places) <= _MOST_NUMBERS and not isinstance(last.argument, Supposition)
    return [last] if last.counter and short and not earlier else []


def _groups(clues: list[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Every two clues that share a cell, and the threes that could make a corner."""
    touching = clues_by_cell(clues)
    for clue in clues:
        near = sorted({other for cell in clue.cells for other in touching[cell]} - {clue})
        yield from ((clue, other) for other in near if other > clue)
        if len(clue.cells) == 5 and clue.need in (2, 3):
            yield from ((*arms, clue) for arms in combinations(near, 2))


def cells_of(step: Step, analysis: Analysis) -> set[int]:
    """The cells that a step's pattern decides. Along a wall that is more than the step does."""
    cells = {*step.safe, *step.mines}
    if step.pattern in WALLS:
        cells.update(
            cell for cell in step.argument.clues[-1].cells if analysis.risk(cell) in (0, 1)
        )
    return cells
