"""Counting the layouts of one component, by number of mines.

Cells that touch the same clues are interchangeable, and form a *box*. Boxes are filled one after
another. Partial layouts that leave the same needs open are merged into one *state*, so the work
grows with the width of the frontier and not with the number of layouts. A *layer* holds the states
after so many boxes, each with its counts, and an *edge* leads from one layer to the next.

Both are packed into integers. A state has a five-bit *field* for each clue's need, so one
subtraction lays a mine for every clue that a box touches. Counts have a *slot* of bits for each
number of mines, too wide to overflow: slot k counts the layouts with k mines. So a shift by one
slot lays a mine in every layout, a sum merges two sets of layouts, and a product joins two parts.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from math import comb

from minesweeper_tui.solver.budget import COMPONENT_CLUES, Budget, OutOfSteps
from minesweeper_tui.solver.clues import Clue, clues_by_cell, components
from minesweeper_tui.solver.knowledge import CONFLICT, Knowledge

Box = list[int]
Edge = tuple[int, int, int]
"""A state, the mines put into the next box, and the state that follows."""

_FIELD = 5
_GUARD = 16
"""A spare bit above each need. It is lost by a borrow, which shows that the need went below 0."""
_WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]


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

    def safe(self) -> list[int]:
        """The cells that are safe, whatever the mine counter says."""
        boxes = zip(self.boxes, self.mined, strict=True)
        return [cell for box, mined in boxes if not any(mined) for cell in box]

    def mines(self) -> list[int]:
        boxes = zip(self.boxes, self.mined, strict=True)
        return [cell for box, mined in boxes if mined == self.counts for cell in box]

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
    safe = [cell for each in counted for cell in each.safe()]
    return safe, [cell for each in counted for cell in each.mines()]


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
