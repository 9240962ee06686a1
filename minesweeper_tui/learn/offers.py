"""The steps that a position offers: patterns, and where there is none, longer arguments."""

from collections.abc import Iterator
from itertools import combinations

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.arguments import bounds_of
from minesweeper_tui.solver.explain.search import Deductions, explain
from minesweeper_tui.solver.explain.steps import Bound, Single, Step, Supposition
from minesweeper_tui.solver.knowledge import Clue, clues_by_cell

_MOST_NUMBERS = 3
"""An argument that takes more numbers is too long for a drill."""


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
    steps = [step for step in steps if step.pattern]
    if steps or not analysis.safe:
        return steps
    *earlier, last = explain(position, analysis.mines, analysis.safe, analysis.safe[0])
    short = len(last.places) <= _MOST_NUMBERS and isinstance(last.argument, Single | Bound)
    return [last] if last.counter and short and not earlier else []


def chains(position: Position, analysis: Analysis) -> list[Step]:
    """Return a step that takes three numbers at once."""
    step, *later = explain(position, analysis.mines, analysis.safe, analysis.safe[0])
    direct = not (later or step.counter or isinstance(step.argument, Supposition))
    return [step] if direct and len(step.places) == _MOST_NUMBERS else []


def what_ifs(position: Position, analysis: Analysis) -> list[Step]:
    """Return a short supposition that single numbers refute."""
    state = Deductions(position, analysis.mines)
    clues = state.clues(state.places(position.grid.centre, position.grid.area))
    tried = (_followed(clues, cell) for cell in analysis.safe)
    return [state.step(each) for each in tried if each][:1]


def _followed(clues: list[Clue], cell: int) -> Supposition | None:
    """Suppose a mine, and follow it until a number breaks, if that takes only a few."""
    ways: list[tuple[dict[int, bool], tuple[Single, ...]]] = [({cell: True}, ())]
    for known, links in ways:  # it grows as it is walked, so the shortest way comes first
        for at, need, cells in clues:
            rest = tuple(each for each in cells if each not in known)
            link = Single(Clue(at, need - sum(known.get(each, 0) for each in cells), rest))
            if link.broken:
                places = {each.clue.at for each in (*links, link)}
                used = tuple(clue for clue in clues if clue.at in places)
                return Supposition(cell, True, (*links, link), used)
            if (link.safe or link.mines) and len(links) + 1 < _MOST_NUMBERS:
                decided = dict.fromkeys(rest, bool(link.mines))
                ways.append((known | decided, (*links, link)))
    return None


def _groups(clues: list[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Every two clues that share a cell, and the threes that could make a corner."""
    touching = clues_by_cell(clues)
    for clue in clues:
        near = sorted({other for cell in clue.cells for other in touching[cell]} - {clue})
        yield from ((clue, other) for other in near if other > clue)
        if len(clue.cells) == 5:
            yield from ((*arms, clue) for arms in combinations(near, 2))


def along_wall(step: Step) -> bool:
    """Tell whether a step is one end of a longer row: its name has more numbers than it uses."""
    return sum(map(str.isdigit, step.pattern or "")) > len(step.places)


def cells_of(step: Step, analysis: Analysis) -> set[int]:
    """The cells that a step's pattern decides. Along a wall that is more than the step does."""
    cells = {*step.safe, *step.mines}
    if along_wall(step):
        cells.update(
            cell for cell in step.argument.clues[-1].cells if analysis.risk(cell) in (0, 1)
        )
    return cells
