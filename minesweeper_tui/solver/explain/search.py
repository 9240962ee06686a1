"""The shortest proof of a cell, as steps that each use as few clues as they can."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, reduce
from itertools import combinations, islice
from operator import and_, or_
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, UNREVEALED, Position
from minesweeper_tui.solver import budget as limits
from minesweeper_tui.solver import knowledge
from minesweeper_tui.solver.budget import Budget, OutOfSteps
from minesweeper_tui.solver.count import ComponentCount, SolutionCount, decided_cells
from minesweeper_tui.solver.explain.arguments import argue, bounds_of, reading_length
from minesweeper_tui.solver.explain.steps import (
    COUNTER,
    Argument,
    Bound,
    Single,
    Step,
    Supposition,
    pattern_of,
)
from minesweeper_tui.solver.knowledge import Clue, Component, cells_of, components

_HIDDEN = UNREVEALED + b"M"
_COMPARED = 4
"""Of equally small proofs, so many of the nearest are split into steps to find the easiest."""
_NEARBY = 10

Goals = Mapping[int, bool]
"""Cells, each true for a mine and false if it is safe."""


class Proof(NamedTuple):
    """Clues, and the goals that they decide."""

    clues: Component
    decided: Goals


def explain(
    position: Position, mines: Collection[int], goals: Iterable[int], near: int
) -> list[Step]:
    """Steps of which the last decides one of the goals, which must all be certain.

    `mines` are the certain mines. A flag counts only if it is on one of them, and is no goal.
    """
    wanted = _nearest_first(position.grid, goals, near)
    state = Deductions(position, set(mines).difference(wanted))
    return _explain(state, wanted, mines)


def explain_many(
    position: Position, mines: Collection[int], goals: Sequence[int], most: int
) -> list[Step]:
    """Up to `most` proofs of certain cells. Each builds on those before, so none is proved twice.

    Long proofs end the list early, as does one too large to tell, so that the answer comes soon.
    """
    state, wanted = Deductions(position, mines), _nearest_first(position.grid, goals, goals[0])
    steps: list[Step] = []
    for _ in range(most):
        proof = _explain(state, wanted, mines)
        steps += proof
        if not proof[-1].argument.clues:
            break
        for step in proof:
            state.learn(step.argument)
        wanted = [cell for cell in wanted if cell not in state.known]
        if not wanted or sum(len(step.places) for step in steps) > limits.MANY_PROOFS_CLUES:
            break
    return steps


def _nearest_first(grid: Grid, cells: Iterable[int], near: int) -> list[int]:
    return sorted(cells, key=lambda cell: (knowledge.distance(grid, cell, near), cell))


def _explain(state: "Deductions", wanted: Sequence[int], mines: Collection[int]) -> list[Step]:
    """Prove one wanted cell: from the clues nearby if they suffice, or else from all."""
    grid = state.position.grid
    reaches = [limits.PROOF_RADIUS] if grid.area > limits.PROOF_AREA else []
    if grid.area <= limits.WHOLE_PROOF_AREA:
        reaches.append(max(grid.width, grid.height))
    for reach in reaches:
        places = state.places(wanted[0], reach)
        # A position that was read without its total has 0 for it.
        counter = reach >= max(grid.width, grid.height) and state.position.mines > 0
        if steps := _proof(state.fork(), places, wanted, counter=counter):
            return steps
        if steps := _proof_past_pairs(state.fork(), places, wanted):
            return steps
    # The count of all layouts is the proof. It is too large to tell, so no clue is named.
    return [state.step(Supposition(wanted[0], wanted[0] not in mines, (), ()))]


class Deductions:
    """What steps have decided so far, on top of the flags that are right."""

    def __init__(self, position: Position, mines: Collection[int]) -> None:
        self.position = position
        self.known = {cell: True for cell in mines if position.glyphs[cell] == FLAGGED}
        self.steps: list[Step] = []

    def fork(self) -> "Deductions":
        other = copy(self)
        other.known, other.steps = dict(self.known), list(self.steps)
        return other

    def places(self, centre: int, reach: int) -> list[int]:
        """The revealed cells in reach that touch a covered one."""
        position, grid, (x, y) = self.position, self.position.grid, self.position.grid.xy(centre)
        xs = range(max(1, x - reach), min(grid.width, x + reach) + 1)
        ys = range(max(1, y - reach), min(grid.height, y + reach) + 1)
        cells = (row * grid.stride + column for row in ys for column in xs)
        return [
            at
            for at in cells
            if position.glyphs[at] not in _HIDDEN and position.around(at, UNREVEALED)
        ]

    def clue(self, at: int) -> Clue | None:
        """The clue at a place as the steps so far leave it; None if it has no undecided cell."""
        number = self.position.mines if at == COUNTER else self.position.number(at)
        if number is None:
            return None
        touched = self._touched(at)
        cells = tuple([cell for cell in touched if self._is_mine(cell) is None])
        found = sum(bool(self._is_mine(cell)) for cell in touched)
        return Clue(at, number - found, cells) if cells else None

    def clues(self, places: Iterable[int]) -> list[Clue]:
        return list(filter(None, map(self.clue, places)))

    def step(self, argument: Argument) -> Step:
        touched = sorted({cell for clue in argument.clues for cell in self._touched(clue.at)})
        return Step(
            argument,
            pattern_of(argument, self.position.grid, self.clue),
            tuple(cell for cell in touched if self._is_mine(cell)),
            tuple(cell for cell in touched if self._is_mine(cell) is False),
        )

    def take(self, argument: Argument) -> None:
        self.steps.append(self.step(argument))
        self.learn(argument)

    def learn(self, argument: Argument) -> None:
        self.known |= dict.fromkeys(argument.safe, False) | dict.fromkeys(argument.mines, True)

    def chain(self) -> list[Step]:
        """The last step, after the earlier ones that it rests on."""
        *earlier, last = self.steps
        kept, needed = [last], {*last.known_mines, *last.known_safe}
        for step in reversed(earlier):
            if not needed.isdisjoint(step.safe + step.mines):
                kept.append(step)
                needed.update(step.known_mines, step.known_safe)
        return kept[::-1]

    def _is_mine(self, cell: int) -> bool | None:
        return True if self.position.glyphs[cell] == EXPLODED else self.known.get(cell)

    def _touched(self, at: int) -> list[int]:
        if at == COUNTER:
            return [cell for cell, glyph in enumerate(self.position.glyphs) if glyph in _HIDDEN]
        return self.position.around(at, _HIDDEN)


def _proof(
    state: Deductions, places: Sequence[int], wanted: Sequence[int], *, counter: bool
) -> list[Step]:
    """Prove a cell by the fewest clues; past the work limit, once single clues are used up."""
    proofs = smallest_proofs(state.clues(places), wanted)
    if not proofs:
        if _use_up_singles(state, places, set(wanted)):
            return state.chain()
        proofs = smallest_proofs(state.clues(places), wanted) if state.steps else []
    if not proofs and (proof := _shrunk(state.clues(places), wanted)):
        proofs = [proof]
    if proofs:
        return _easiest(state, places, wanted, proofs)
    total = state.clue(COUNTER) if counter else None
    proof = _shrunk(state.clues(places), wanted, total) if total else None
    return _in_steps(state, proof, total) if proof else []


def _easiest(
    state: Deductions, places: Sequence[int], wanted: Sequence[int], proofs: list[Proof]
) -> list[Step]:
    """The steps of the proof with the easiest idea, and among equals the nearest."""
    rank = {cell: place for place, cell in enumerate(wanted)}
    proofs.sort(key=lambda proof: (_idea(proof.clues), min(rank[cell] for cell in proof.decided)))
    tried = ((_in_steps(state.fork(), proof, None), proof) for proof in proofs[:_COMPARED])
    best, (clues, decided) = min(tried, key=lambda each: _hardness(each[0]))
    if all(isinstance(step.argument, Single | Bound) for step in best):
        return best
    # More clues, a few at a time, can be quicker to tell than the fewest all at once.
    near = _nearest_first(state.position.grid, (c.at for c in state.clues(places)), min(decided))
    more = tuple(sorted({*clues, *state.clues(near[:_NEARBY])}))
    other = _in_steps(state.fork(), Proof(more, decided), None, wanted)
    return min(best, other, key=_hardness) if _hardness(other)[-1] <= _hardness(best)[-1] else best


def _idea(clues: Sequence[Clue]) -> int:
    """From easy to hard: a single clue, one inside another, any other bound, and the rest."""
    if any(map(_is_single, clues)):
        return 0
    if len(clues) > 2:
        return 2 if any(bounds_of(clues)) else 3
    small, large = sorted(clues, key=lambda clue: len(clue.cells))
    return 1 if set(small.cells) <= set(large.cells) and large.need - small.need <= 1 else 2


def _hardness(steps: Sequence[Step]) -> tuple[int, bool, int]:
    """The most numbers in a step, whether any step supposes, and the length."""
    supposes = any(isinstance(step.argument, Supposition) for step in steps)
    length = sum(reading_length(step.argument) for step in steps)
    return max(len(step.places) for step in steps), supposes, length


def _proof_past_pairs(
    state: Deductions, places: Sequence[int], wanted: Sequence[int]
) -> list[Step]:
    """Prove a cell after using up pairs too, which breaks up a frontier too wide to count."""
    sought = set(wanted)
    while not _use_up_singles(state, places, sought):
        clues = state.clues(places)
        if not (pairs := smallest_proofs(clues, cells_of(clues), 0)):
            return _proof(state, places, wanted, counter=False) if state.steps else []
        for pair, decided in sorted(pairs, key=lambda each: sought.isdisjoint(each.decided)):
            # An earlier pair of this round may have changed what these clues need.
            if tuple(state.clues(clue.at for clue in pair)) == pair:
                state.take(argue(pair, _goals_among(decided, wanted)))
                if not sought.isdisjoint(state.steps[-1].safe + state.steps[-1].mines):
                    return state.chain()
    return state.chain()


def smallest_proofs(
    clues: Sequence[Clue], wanted: Collection[int], steps: int = limits.SUBSET_STEPS
) -> list[Proof]:
    """The smallest proofs, or none past the work limit. With 0 steps, only singles and pairs."""
    with suppress(OutOfSteps):
        return smallest_sets(clues, wanted, Budget(steps))
    return []


def _is_single(clue: Clue) -> bool:
    return clue.need in (0, len(clue.cells))


def _use_up_singles(state: Deductions, places: Sequence[int], wanted: set[int]) -> bool:
    """Take every step that needs one clue, a round at a time, unless one decides a wanted cell."""
    while singles := list(filter(_is_single, clues := state.clues(places))):
        places = [clue.at for clue in clues]
        for single in sorted(singles, key=lambda c: (wanted.isdisjoint(c.cells), -len(c.cells))):
            if clue := state.clue(single.at):
                state.take(Single(clue))
                if not wanted.isdisjoint(clue.cells):
                    return True
    return False


def _in_steps(
    state: Deductions, proof: Proof, counter: Clue | None, others: Sequence[int] = ()
) -> list[Step]:
    """Split a proof into the smallest steps, until one decides a cell of its own or of `others`."""
    places, goals = [clue.at for clue in proof.clues], [*proof.decided, *others]
    while state.known.keys().isdisjoint(goals):
        clues = state.clues(places)
        if found := smallest_proofs(clues, cells_of(clues)):
            found.sort(key=lambda each: each.decided.keys().isdisjoint(goals))
            part, decided = min(found, key=lambda each: _idea(each.clues) > 2)
        else:
            total = state.clue(COUNTER) if counter else None
            part, decided = _shrunk(clues, goals, total) or (tuple(clues), proof.decided)
            part += (total,) if total else ()
        state.take(argue(part, _goals_among(decided, goals)))
    return state.chain()


def _goals_among(decided: Goals, goals: Sequence[int]) -> Goals:
    """The decided cells that are goals, or all of them if none is."""
    return {cell: decided[cell] for cell in goals if cell in decided} or decided


# The fewest clues that decide a cell.


def smallest_sets(clues: Sequence[Clue], wanted: Collection[int], budget: Budget) -> list[Proof]:
    """All the smallest sets of clues that decide one of these cells. Raises `OutOfSteps`.

    Connected sets grow a clue at a time from those that touch a wanted cell. Each keeps all its
    layouts, as integers with a bit for each cell. Sets of two are tried whatever the budget.
    """
    # Of clues that say the same, the first is kept.
    clues = list({(clue.need, clue.cells): clue for clue in reversed(clues)}.values())
    touching = knowledge.clues_by_cell(clues)
    bit = {cell: 1 << place for place, cell in enumerate(touching)}
    goal = sum(bit.get(cell, 0) for cell in wanted)

    @cache
    def fills(clue: Clue) -> tuple[int, list[int], set[Clue]]:
        """A clue's cells as bits, the ways to lay its mines in them, and the clues it meets."""
        bits = [bit[cell] for cell in clue.cells]
        near = {other for cell in clue.cells for other in touching[cell]}
        return sum(bits), list(map(sum, combinations(bits, clue.need))), near

    roots = {clue for cell in wanted for clue in touching.get(cell, ())}
    level = {frozenset([clue]): fills(clue) for clue in roots}
    while level:
        found = []
        for members, (cells, layouts, _) in level.items():
            mines = reduce(and_, layouts)
            if decided := goal & (mines | cells & ~reduce(or_, layouts)):
                own = sorted(cells_of(members))
                goals = {cell: bool(bit[cell] & mines) for cell in own if bit[cell] & decided}
                found.append(Proof(tuple(sorted(members)), goals))
        if found:
            return sorted(found, key=lambda proof: proof.clues)
        grown = {}
        for members, (cells, layouts, near) in level.items():
            for clue in near - members:
                if (larger := members | {clue}) not in grown:
                    more, ways, beyond = fills(clue)
                    both = _joined(layouts, ways, cells & more)
                    grown[larger] = cells | more, both, near | beyond
                    budget.spend(20 + len(both) if len(larger) > 2 else 0)
        level = grown
    return []


def _joined(layouts: list[int], ways: list[int], shared: int) -> list[int]:
    agreeing: dict[int, list[int]] = {}
    for way in ways:
        agreeing.setdefault(way & shared, []).append(way)
    return [layout | way for layout in layouts for way in agreeing.get(layout & shared, ())]


def _shrunk(
    clues: Sequence[Clue], wanted: Sequence[int], counter: Clue | None = None
) -> Proof | None:
    """Clues that decide a wanted cell, from which none can be dropped; None if all are too few."""
    budget, sought = Budget(limits.PROOF_STEPS), set(wanted)

    @cache
    def count(component: Component) -> ComponentCount:
        return ComponentCount(component, budget)

    def decides(some: Sequence[Clue]) -> dict[int, bool]:
        parts = components(some)
        if counter is None:
            parts = [part for part in parts if not sought.isdisjoint(cells_of(part))]
        decided = _decided(list(map(count, parts)), counter)
        return {cell: decided[cell] for cell in wanted if cell in decided}

    kept, goals = list(clues), dict[int, bool]()
    with suppress(OutOfSteps):
        if not (goals := decides(kept)):
            return None
        first = next(iter(goals))
        own = (list(part) for part in components(clues) if first in cells_of(part))
        start = _disjoint_clues(clues) if counter else next(own)
        if found := decides(start):
            kept, goals = start, found
        # The farthest go first.
        for clue in sorted(kept, key=lambda clue: -abs(clue.at - wanted[0])):
            if found := decides(fewer := [other for other in kept if other != clue]):
                kept, goals = fewer, found
        # The counter links all clues, so with it a smaller set need not be connected.
        smaller = (subset for size in range(len(kept)) for subset in combinations(clues, size))
        for subset in islice(smaller, limits.COUNTER_SUBSETS if counter else 0):
            if found := decides(subset):
                return Proof(subset, found)
    return Proof(tuple(kept), goals) if goals else None


def _decided(counts: list[ComponentCount], counter: Clue | None) -> dict[int, bool]:
    """The cells that these counts decide, with the mine counter if it is given."""
    if counter is None:
        safe, mines = decided_cells(counts)
        return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
    touched = {cell for count in counts for box in count.boxes for cell in box}
    interior = [cell for cell in counter.cells if cell not in touched]
    solutions = SolutionCount(counts, len(interior), counter.need)
    total = solutions.total
    boxes = solutions.boxes()
    if interior and (mined := solutions.interior_mines()) in (0, total * len(interior)):
        boxes.append((interior, total if mined else 0))
    return {cell: mined == total for box, mined in boxes if mined in (0, total) for cell in box}


def _disjoint_clues(clues: Sequence[Clue]) -> list[Clue]:
    """Clues that share no cell and need many mines: their sum is a bound that anyone can check."""
    groups = (group[: limits.PACKING_CLUES] for group in components(clues))
    return [clue for group in groups for clue in _most_mines(group)]


def _most_mines(clues: Sequence[Clue]) -> Component:
    """Of these clues, those that share no cell and together need the most mines."""
    if not clues:
        return ()
    first, *rest = clues
    apart = [clue for clue in rest if set(clue.cells).isdisjoint(first.cells)]
    choices = [(first, *_most_mines(apart))]
    if len(apart) < len(rest):
        choices.append(_most_mines(rest))
    return max(choices, key=lambda group: (sum(clue.need for clue in group), -len(group)))
