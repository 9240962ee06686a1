"""The steps that a position offers: patterns, and where there is none, longer arguments."""

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.arguments import argue
from minesweeper_tui.solver.explain.search import Deductions, explain, smallest_proofs
from minesweeper_tui.solver.explain.steps import Bound, Chain, Single, Step, Supposition
from minesweeper_tui.solver.knowledge import Clue, clues_by_cell

_MOST_NUMBERS = 4
"""An argument that takes more numbers is too long for an exercise."""


def offers(position: Position, analysis: Analysis) -> list[Step]:
    """Return the shortest steps that take one number or are a pattern, the counter's last."""
    steps = [step for step in shortest(position, analysis) if step.pattern or not step.places[1:]]
    if steps or not analysis.safe:
        return steps
    *earlier, last = explain(position, analysis.mines, analysis.safe, analysis.safe[0])
    short = len(last.places) < _MOST_NUMBERS and isinstance(last.argument, Single | Bound)
    return [last] if last.counter and short and not earlier else []


def shortest(position: Position, analysis: Analysis) -> list[Step]:
    """Return the steps that take the fewest numbers, whether or not they have a name."""
    state, clues = _clues(position, analysis)
    return [state.step(argue(*proof)) for proof in smallest_proofs(clues, clues_by_cell(clues))]


def chains(position: Position, analysis: Analysis) -> list[Step]:
    """Return the shortest steps, if they take three or four numbers and are no pattern."""
    steps = (step for step in shortest(position, analysis) if not step.pattern)
    direct = (step for step in steps if isinstance(step.argument, Bound | Chain))
    return [step for step in direct if len(step.places) <= _MOST_NUMBERS]


def what_ifs(position: Position, analysis: Analysis) -> list[Step]:
    """Return a supposition that single numbers refute, if no three numbers decide a cell."""
    state, clues = _clues(position, analysis)
    if not any(len(step.places) == _MOST_NUMBERS for step in shortest(position, analysis)):
        return []
    tried = (_followed(clues, cell) for cell in analysis.safe)
    return [state.step(each) for each in tried if each][:1]


def _clues(position: Position, analysis: Analysis) -> tuple[Deductions, list[Clue]]:
    state = Deductions(position, analysis.mines)
    return state, state.clues(state.places(position.grid.centre, position.grid.area))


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
