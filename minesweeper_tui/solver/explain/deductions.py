"""Finding deductions among clues, from the simplest kind up."""

from collections.abc import Collection, Iterator, Sequence

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver import budget
from minesweeper_tui.solver.clues import Clue, clues_by_cell, components
from minesweeper_tui.solver.count.component import ComponentCount
from minesweeper_tui.solver.explain.reasons import Cells, Contradiction, Pair, Reason, Single

_PATTERNS = ((1, 2, 1), (1, 2, 2, 1))


def singles(clues: Sequence[Clue]) -> Iterator[Reason]:
    for clue in clues:
        _, need, cells = clue
        if need == 0:
            yield Reason(Single(), (clue,), safe=cells)
        elif need == len(cells):
            yield Reason(Single(), (clue,), mines=cells)


def pairs(clues: Sequence[Clue], grid: Grid) -> Iterator[Reason]:
    by_place = {clue[0]: clue for clue in clues}
    for low, others in _overlaps(clues).items():
        for high in others:
            only_low = tuple(cell for cell in low[2] if cell not in high[2])
            only_high = tuple(cell for cell in high[2] if cell not in low[2])
            if high[1] - low[1] == len(only_high) and (only_low or only_high):
                rule = Pair(_pattern(low, high, by_place, grid))
                yield Reason(rule, (low, high), safe=only_low, mines=only_high)


def _pattern(low: Clue, high: Clue, by_place: dict[int, Clue], grid: Grid) -> str:
    """Players name clues that stand side by side, by the mines that they still need."""
    step = high[0] - low[0]
    if abs(step) not in (1, grid.stride) or (low[1], high[1]) not in ((1, 1), (1, 2)):
        return ""
    for needs in _PATTERNS:
        line = [by_place.get(low[0] + step * place) for place in range(len(needs))]
        if tuple(clue and clue[1] for clue in line) == needs:
            return "-".join(map(str, needs))
    return f"{low[1]}-{high[1]}"


def smallest_sets(clues: Sequence[Clue], targets: Sequence[int]) -> Iterator[Reason]:
    """Proofs that a target is safe from the fewest clues. Targets come in order of preference.

    Connected sets are tried by size. Past a work limit, a proof from a whole component is
    shrunk until no clue can be dropped, which is nearly always a smallest one too.
    """
    overlaps = _overlaps(clues)
    proofs = [
        (target, component)
        for component in components(clues)
        for target in _proved_safe(component, targets)
    ]
    provable = [target for target in targets if any(target == cell for cell, _ in proofs)]
    sets = {frozenset([clue]) for clue in clues if not set(clue[2]).isdisjoint(provable)}
    tried = 0
    while sets and tried < budget.PROOF_SUBSETS:
        sets = {
            group | {new}
            for group in sets
            for clue in group
            for new in overlaps[clue]
            if new not in group
        }
        tried += len(sets)
        groups = sorted(map(sorted, sets))[: budget.PROOF_SUBSETS]
        if found := [
            _refute(group, cell) for group in groups for cell in _proved_safe(group, provable)
        ]:
            yield from found
            return
    for target, component in proofs:
        if target == provable[0] and len(component) <= budget.SHRINK_CLUES:
            yield _refute(_shrink(component, target), target)


def _overlaps(clues: Sequence[Clue]) -> dict[Clue, list[Clue]]:
    touching = clues_by_cell(clues)
    return {
        clue: sorted({other for cell in clue[2] for other in touching[cell]} - {clue})
        for clue in clues
    }


def _proved_safe(clues: Sequence[Clue], targets: Collection[int]) -> list[int]:
    if not any(cell in targets for clue in clues for cell in clue[2]):
        return []
    try:
        safe = ComponentCount(clues, budget.Budget(budget.PROOF_STEPS)).safe()
    except budget.OutOfSteps:
        return []
    return [cell for cell in safe if cell in targets]


def _shrink(clues: Sequence[Clue], target: int) -> Sequence[Clue]:
    for clue in sorted(clues, key=lambda clue: -abs(clue[0] - target)):
        if clue in clues:
            for part in components(other for other in clues if other != clue):
                if _proved_safe(part, [target]):
                    clues = part
    return clues


def _refute(clues: Sequence[Clue], target: int) -> Reason:
    """Suppose that the target is a mine, and follow single clues to the one that breaks."""
    supposed = {target: True}
    forced: list[tuple[Clue, Cells, bool]] = []
    while True:
        steps = []
        for clue in clues:
            need = clue[1] - sum(supposed.get(cell, 0) for cell in clue[2])
            cells = tuple(cell for cell in clue[2] if cell not in supposed)
            if not 0 <= need <= len(cells):
                ordered = (*(other for other in clues if other != clue), clue)
                return Reason(Contradiction(tuple(forced)), ordered, safe=(target,))
            if cells and need in (0, len(cells)):
                steps.append((clue, cells, need > 0))
        if not steps:
            return Reason(Contradiction(None), tuple(clues), safe=(target,))
        _, cells, mined = steps[0]
        forced.append(steps[0])
        supposed.update(dict.fromkeys(cells, mined))
