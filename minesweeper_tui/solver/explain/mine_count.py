"""Deductions that need the mine counter."""

from collections.abc import Sequence

from minesweeper_tui.solver.budget import PACKING_CLUES, Budget
from minesweeper_tui.solver.clues import Clue, components
from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.explain.reasons import MineCount, Reason


def by_counter(clues: Sequence[Clue], unknown: Sequence[int], left: int, target: int) -> Reason:
    """Why the target is safe, given that it is, and that the clues alone do not show it."""
    apart = _apart([clue for clue in clues if target not in clue[2]])
    if sum(need for _, need, _ in apart) == left:
        taken = {cell for _, _, cells in apart for cell in cells}
        rule = MineCount(left, tuple(need for _, need, _ in apart), "all")
        return Reason(rule, apart, safe=tuple(cell for cell in unknown if cell not in taken))
    supposed = [
        (at, need - cells.count(target), tuple(cell for cell in cells if cell != target))
        for at, need, cells in clues
    ]
    apart = _apart(supposed)
    if sum(need for _, need, _ in apart) + 1 > left:
        rule = MineCount(left, tuple(need for _, need, _ in apart), "least", 1)
        cited = {at for at, _, _ in apart}
        return Reason(rule, tuple(clue for clue in clues if clue[0] in cited), safe=(target,))
    counted = [ComponentCount(component, Budget()) for component in components(supposed)]
    least = tuple(each.fewest for each in counted)
    most = tuple(each.most for each in counted)
    others = len(unknown) - sum(each.cells for each in counted)
    if sum(least) + 1 > left:
        rule = MineCount(left, least, "least", 1)
    elif sum(most) + others < left:
        rule = MineCount(left, most, "most", others)
    else:
        rule = MineCount(left, (), "gap")
    return Reason(rule, tuple(clues), safe=(target,))


def _apart(clues: Sequence[Clue]) -> tuple[Clue, ...]:
    """Clues that share no cell and need many mines: their sum is a bound that anyone can check."""
    groups = components(clue for clue in clues if clue[1])
    return tuple(clue for group in groups for clue in _most_mines_apart(group[:PACKING_CLUES]))


def _most_mines_apart(clues: Sequence[Clue]) -> tuple[Clue, ...]:
    if not clues:
        return ()
    first, *rest = clues
    apart = [clue for clue in rest if set(clue[2]).isdisjoint(first[2])]
    with_first = (first, *_most_mines_apart(apart))
    if len(apart) == len(rest):
        return with_first
    return max(with_first, _most_mines_apart(rest), key=lambda group: sum(c[1] for c in group))
