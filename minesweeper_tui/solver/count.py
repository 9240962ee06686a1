"""Counting layouts: of each component, joined under the mine counter, or by estimate.

Cells that touch the same clues are interchangeable, and form a *box*. Boxes are filled one after
another. Partial layouts that leave the same needs open are merged into one *state*, so the work
grows with the width of the frontier and not with the number of layouts. A *layer* holds the states
after so many boxes, each with its counts, and an *edge* leads from one layer to the next.

Both are packed into integers. A state has a five-bit *field* for each clue's need, so one
subtraction lays a mine for every clue that a box touches. Counts have a *slot* of bits for each
number of mines, too wide to overflow: slot k counts the layouts with k mines. So a shift by one
slot lays a mine in every layout, a sum merges two sets of layouts, and a product joins two parts.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations
from math import comb, exp, log, prod
from operator import mul
from typing import NamedTuple

from minesweeper_tui.solver.budget import COMPONENT_CLUES, ESTIMATE_STEPS, Budget, OutOfSteps
from minesweeper_tui.solver.knowledge import CONFLICT, Clue, Knowledge, clues_by_cell, components

Box = list[int]
Edge = tuple[int, int, int]
"""A state, the mines put into the next box, and the state that follows."""

_FIELD = 5
_GUARD = 16
"""A spare bit above each need. It is lost by a borrow, which shows that the need went below 0."""
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_MARGIN = 0.001
"""An estimate never claims that a cell is certain."""
LayoutTable = tuple[int, dict[int, int]]
"""How many layouts there are; and for each cell, a bit for each layout that has a mine there."""


class ComponentCount:
    """The layouts of a component: `counts[k]` have `fewest + k` mines. Empty if none fits."""

    def __init__(self, clues: Sequence[Clue], budget: Budget) -> None:
        if len(clues) > COMPONENT_CLUES:
            raise OutOfSteps
        self.clues = _narrow_order(clues)
        touches, needs, room, guards = _pack(self.clues)
        self.cells = len(touches)
        self.steps = 4 * self.cells
        budget.spend(self.steps)
        self._slot = self.cells + 1
        grouped: dict[int, Box] = {}
        for cell, touch in touches.items():
            grouped.setdefault(touch, []).append(cell)
        self.boxes = list(grouped.values())
        self.layers = [{needs + guards: 1}]
        self.edges: list[list[Edge]] = []
        for touch, box in grouped.items():
            room -= touch * len(box)
            steps = self._add_box(len(box), touch, room + 2 * guards, guards)
            self.steps += steps
            budget.spend(steps)
        total = self.layers[-1].get(guards, 0)
        self.fewest = ((total & -total).bit_length() - 1) // self._slot if total else 0
        self.most = (total.bit_length() - 1) // self._slot
        self.counts = self._unpack(total)

    def _add_box(self, size: int, touch: int, ceiling: int, guards: int) -> int:
        """Add a box in every way that keeps each need within its room. Returns the steps taken."""
        slot, choices = self._slot, _WAYS[size]
        layer: dict[int, int] = {}
        edges = []
        count = 0
        for state, count in self.layers[-1].items():
            after = state
            for mines, ways in enumerate(choices):
                if after & guards != guards:
                    break
                if (ceiling - after) & guards == guards:
                    layer[after] = layer.get(after, 0) + (count * ways << mines * slot)
                    edges.append((state, mines, after))
                after -= touch
        self.layers.append(layer)
        self.edges.append(edges)
        return len(edges) * (1 + count.bit_length() // 2000)

    @cached_property
    def mined(self) -> list[list[int]]:
        """For each box, the counts of the layouts in which one given cell of it is a mine."""
        slot, result = self._slot, []
        ahead = dict.fromkeys(self.layers[-1], 1)
        for index in reversed(range(len(self.boxes))):
            size, before = len(self.boxes[index]), self.layers[index]
            ways, ways_with_cell = _WAYS[size], _WAYS[size - 1]
            behind: dict[int, int] = {}
            mined = 0
            for state, mines, after in self.edges[index]:
                if after in ahead:
                    rest = ahead[after] << mines * slot
                    behind[state] = behind.get(state, 0) + rest * ways[mines]
                    if mines:
                        mined += _product(before[state], rest) * ways_with_cell[mines - 1]
            result.append(self._unpack(mined))
            ahead = behind
        return result[::-1]

    @cached_property
    def live_edges(self) -> list[list[Edge]]:
        """For each box, the edges that some whole layout takes."""
        result, ahead = [], set(self.layers[-1])
        for edges in reversed(self.edges):
            result.append([(state, mines, to) for state, mines, to in edges if to in ahead])
            ahead = {state for state, _, _ in result[-1]}
        return result[::-1]

    def counts_given(self, mines: Collection[int], safe: Collection[int]) -> list[int]:
        """Like `counts`, for the layouts in which these cells are mines and those are safe."""
        slot, layer = self._slot, self.layers[0]
        for box, edges in zip(self.boxes, self.live_edges, strict=True):
            laid = sum(map(mines.__contains__, box))
            ways = _WAYS[len(box) - laid - sum(map(safe.__contains__, box))]
            following: dict[int, int] = {}
            for state, count, after in edges:
                if state in layer and 0 <= count - laid < len(ways):
                    grown = layer[state] * ways[count - laid] << count * slot
                    following[after] = following.get(after, 0) + grown
            layer = following
        return self._unpack(sum(layer.values()))

    def ways_to(self, index: int, state: int, mines: int) -> int:
        """In how many ways the boxes before `index` lead to a state with so many mines."""
        if mines < 0:
            return 0
        return self.layers[index][state] >> mines * self._slot & (1 << self._slot) - 1

    def _unpack(self, polynomial: int) -> list[int]:
        slot, mask = self._slot, (1 << self._slot) - 1
        return [polynomial >> mines * slot & mask for mines in range(self.fewest, self.most + 1)]


def count_components(
    known: Knowledge, clues: list[Clue], budget: Budget
) -> tuple[list[ComponentCount], list[Clue]]:
    """The counts, the small components first, and the clues that the budget did not reach."""
    counted, uncounted = [], list[Clue]()
    for component in sorted(components(clues), key=len):
        try:
            counted.append(ComponentCount(component, budget))
            if not counted[-1].counts:
                raise known.impossible(component[0].at, CONFLICT)
        except OutOfSteps:
            uncounted += component
    return counted, uncounted


def decided_cells(counted: Sequence[ComponentCount]) -> tuple[list[int], list[int]]:
    """The safe cells and the mines of these components, whatever the mine counter says."""
    safe, mines = list[int](), list[int]()
    for component in counted:
        for box, mined in zip(component.boxes, component.mined, strict=True):
            if not any(mined):
                safe += box
            elif mined == component.counts:
                mines += box
    return safe, mines


def _pack(clues: Iterable[Clue]) -> tuple[dict[int, int], int, int, int]:
    """For each cell the fields of its clues; then every need, every room, and the guard bits."""
    touches: dict[int, int] = {}
    needs = room = guards = 0
    field = 1
    for _, need, cells in clues:
        for cell in cells:
            touches[cell] = touches.get(cell, 0) + field
        needs += need * field
        room += len(cells) * field
        guards += _GUARD * field
        field <<= _FIELD
    return touches, needs, room, guards


def _product(one: int, other: int) -> int:
    """Multiply packed counts. Their low zeros are shifted off first, which is far cheaper."""
    if one.bit_length() + other.bit_length() < 2000:
        return one * other
    low, other_low = (one & -one).bit_length() - 1, (other & -other).bit_length() - 1
    return (one >> low) * (other >> other_low) << low + other_low


def _narrow_order(clues: Sequence[Clue]) -> Sequence[Clue]:
    """The clues in an order that keeps few of them half filled at any time."""
    if len(clues) < 8:
        return clues
    # Start from the far end, and always take the begun clue that has the fewest cells left.
    touching, left = clues_by_cell(clues), {clues[-1]: 0}
    order = []
    while left:
        clue = min(left, key=left.__getitem__)
        order.append(clue)
        for cell in clue.cells:
            for other in touching.pop(cell, ()):
                left[other] = left.get(other, len(other.cells)) - 1
        del left[clue]
    return order


class SolutionCount:
    """The layouts of the whole board, as *weights*: counts divided by one common factor."""

    def __init__(self, components: Sequence[ComponentCount], interior: int, mines: int) -> None:
        self.components = components
        self.interior = interior
        self.mines = mines
        self.spare = mines - sum(component.fewest for component in components)
        """The mines that are left when every component holds its fewest."""
        self.prefixes = [[1]]
        """`prefixes[i][k]`: layouts of the first i components with k mines above their fewest."""
        for component in components:
            self.prefixes.append(convolve(self.prefixes[-1], component.counts))
        self.interior_ways = binomials(interior, self.spare, len(self.prefixes[-1]))
        self.total = dot(self.prefixes[-1], self.interior_ways)

    def layouts(self) -> int:
        """How many layouts there are. Unlike the scaled `total`, it is slow on a large interior."""
        frontier = enumerate(self.prefixes[-1][: self.spare + 1])
        return sum(count * comb(self.interior, self.spare - k) for k, count in frontier)

    def backwards(self) -> Iterator[tuple[ComponentCount, list[int]]]:
        """Each component from the last, with the joined counts of those before it."""
        return zip(self.components[::-1], self.prefixes[-2::-1], strict=True)

    def boxes(self) -> list[tuple[Box, int]]:
        """Each box, with the weight of the layouts in which a given cell of it is a mine."""
        result: list[tuple[Box, int]] = []
        ahead = self.interior_ways
        for component, before in self.backwards():
            counts = component.counts
            # One of this component's layouts has such a weight, by its number of mines.
            weights = [dot(before, ahead[k:]) for k in range(len(counts))]
            mined = [dot(each, weights) for each in component.mined]
            result[:0] = zip(component.boxes, mined, strict=True)
            ahead = [dot(counts, ahead[k : k + len(counts)]) for k in range(len(before))]
        return result

    def interior_mines(self) -> int:
        """The number of interior mines, summed over all layouts by weight."""
        weights = map(mul, self.prefixes[-1], self.interior_ways)
        return sum(weight * (self.spare - k) for k, weight in enumerate(weights))


def joining_steps(components: Sequence[ComponentCount]) -> int:
    """Roughly the steps that joining takes: its integers grow with the range of mine counts."""
    spread = sum(component.most - component.fewest for component in components)
    return len(components) * spread * (1 + spread // 100)


def dot(one: Sequence[int], other: Sequence[int]) -> int:
    return sum(map(mul, one, other))


def convolve(one: Sequence[int], other: Sequence[int]) -> list[int]:
    """Join two lists of counts by number of mines into the counts of both parts together."""
    result = [0] * (len(one) + len(other) - 1) if one and other else []
    for shift, factor in enumerate(other):
        for at, value in enumerate(one, shift):
            result[at] += value * factor
    return result


def binomials(cells: int, mines: int, length: int) -> list[int]:
    """Integers in proportion to C(cells, mines - k) for k below `length`.

    The binomials themselves have up to a million bits; their ratios are small.
    """
    low, high = max(0, mines - length + 1), min(cells, mines)
    result = [0] * length
    value = prod(range(low + 1, high + 1))
    for count in range(low, high + 1):
        result[mines - count] = value
        value = value * (cells - count) // (count + 1)
    return result


def estimate(
    counted: Sequence[ComponentCount], uncounted: Sequence[Clue], unknown: int, mines: int
) -> tuple[dict[int, float], float]:
    """The risk of each frontier cell, and of any other unknown cell.

    With many cells, the mine counter acts like one fixed price for every mine, and that makes
    the components independent.
    """
    density = _clamp(mines / max(unknown, 1))
    risks = _fit_risks(uncounted, density)
    interior = unknown - len(risks) - sum(component.cells for component in counted)
    fitted = sum(risks.values())
    for _ in range(2 if interior else 0):
        frontier = fitted + sum(_expected_mines(component, density) for component in counted)
        density = _clamp((mines - frontier) / interior)
    for component in counted:
        shares = _mine_count_chances(component, density)
        for box, mined in zip(component.boxes, component.mined, strict=True):
            parts = zip(shares, mined, component.counts, strict=True)
            risk = sum(share * (some / every) for share, some, every in parts if every)
            risks.update(dict.fromkeys(box, _clamp(risk)))
    return risks, density


def _mine_count_chances(component: ComponentCount, density: float) -> list[float]:
    """The chance of each number of mines in a component."""
    price = log(density / (1 - density))
    logs = [log(count) + k * price if count else -1e9 for k, count in enumerate(component.counts)]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _expected_mines(component: ComponentCount, density: float) -> float:
    chances = _mine_count_chances(component, density)
    return component.fewest + sum(k * chance for k, chance in enumerate(chances))


def _fit_risks(clues: Sequence[Clue], density: float) -> dict[int, float]:
    """Scale the risks around each clue in turn until they add up to its need."""
    risks = {cell: density for clue in clues for cell in clue.cells}
    for _ in range(max(1, min(20, ESTIMATE_STEPS // (len(clues) + 1)))):
        for _, need, cells in clues:
            scale = need / sum([risks[cell] for cell in cells])
            for cell in cells:
                risks[cell] = _clamp(risks[cell] * scale)
    return risks


def _clamp(risk: float) -> float:
    return min(max(risk, _MARGIN), 1 - _MARGIN)


def list_layouts(solutions: SolutionCount, interior: Sequence[int]) -> LayoutTable:
    """The table of every layout of the frontier and the interior."""
    cells = [cell for each in solutions.components for box in each.boxes for cell in box]
    cells += interior
    bits = {cell: 1 << at for at, cell in enumerate(reversed(cells))}

    def joined(parts: int, extra: int) -> list[int]:
        """The layouts of the first components, with so many mines above their fewest."""
        if not parts:
            return [0]
        component, before = solutions.components[parts - 1], solutions.prefixes[parts - 1]
        return [
            earlier | layout
            for here, count in enumerate(component.counts)
            if count and 0 <= extra - here < len(before) and before[extra - here]
            for layout in _component_layouts(component, component.fewest + here, bits)
            for earlier in joined(parts - 1, extra - here)
        ]

    layouts = [
        frontier | inside
        for extra, count in enumerate(solutions.prefixes[-1])
        if count and solutions.interior_ways[extra]
        for inside in _ways_to_lay(interior, solutions.spare - extra, bits)
        for frontier in joined(len(solutions.components), extra)
    ]
    # As text, the table turns from rows into columns with one slice for each.
    width = len(cells)
    table = "".join([bin(layout | 1 << width)[3:] for layout in layouts])
    return len(layouts), {cell: int(table[at::width], 2) for at, cell in enumerate(cells)}


def _component_layouts(component: ComponentCount, total: int, bits: dict[int, int]) -> list[int]:
    """A component's layouts with `total` mines, built from its last box to its first."""
    (last,) = component.layers[-1]
    endings = {(last, total): [0]}
    for index in reversed(range(len(component.boxes))):
        longer: dict[tuple[int, int], list[int]] = {}
        for (state, left), layouts in endings.items():
            for before, mines, after in component.edges[index]:
                if after == state and component.ways_to(index, before, left - mines):
                    fills = _ways_to_lay(component.boxes[index], mines, bits)
                    grown = [layout | fill for fill in fills for layout in layouts]
                    longer.setdefault((before, left - mines), []).extend(grown)
        endings = longer
    return [layout for layouts in endings.values() for layout in layouts]


def _ways_to_lay(cells: Sequence[int], mines: int, bits: dict[int, int]) -> list[int]:
    return list(map(sum, combinations([bits[cell] for cell in cells], mines)))


class Case(NamedTuple):
    """The `ways` to lay so many `mines` in a component. In `mined` of them the cell is one."""

    mines: int
    ways: int
    mined: int
    weight: Fraction
    """How likely each of them is, where a way of the least likely case has 1."""


def cases(solutions: SolutionCount, component: ComponentCount, cell: int) -> list[Case]:
    """The cases that the mine counter allows, for a cell of the component."""
    others = (each.counts for each in solutions.components if each is not component)
    rest = reduce(convolve, others, [1])
    weights = {
        extra: weight
        for extra, ways in enumerate(component.counts)
        if ways and (weight := dot(rest, solutions.interior_ways[extra:]))
    }
    mined, least = component.counts_given([cell], []), min(weights.values())
    return [
        Case(component.fewest + k, component.counts[k], mined[k], Fraction(weight, least))
        for k, weight in weights.items()
    ]
