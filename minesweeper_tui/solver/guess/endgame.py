"""Perfect play, by searching every layout that is left.

A set of layouts is one integer with a bit for each, and is worth the number of them that best play
wins. A reveal loses the layouts that have a mine there, and splits the rest by the number shown.
"""

from collections.abc import Collection, Sequence
from operator import itemgetter

from minesweeper_tui.solver.budget import Budget
from minesweeper_tui.solver.count.enumeration import LayoutTable

_Reveal = tuple[int, list[int], int]
"""The layouts in which a cell is safe; those again, split by the number shown; and the cell."""


class Endgame:
    """Raises `OutOfSteps` once its searches together pass the budget."""

    def __init__(self, table: LayoutTable, offsets: Sequence[int], budget: Budget) -> None:
        self.layouts, columns = table
        self.budget = budget
        self._all = (1 << self.layouts) - 1
        self._reveals: dict[int, _Reveal] = {}
        for cell, mined in columns.items():
            around = [columns[cell + step] for step in offsets if cell + step in columns]
            safe = self._all ^ mined
            self._reveals[cell] = (safe, _by_number(safe, around), cell)
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def best(self, favoured: Collection[int] = ()) -> tuple[int, int]:
        """The cell that wins most layouts, and how many. Of equals: the favoured, the safest."""
        best = (0, 0)
        reveals = sorted(self._reveals.values(), key=lambda reveal: -reveal[0].bit_count())
        live = [each for each in reveals if len(each[1]) > 1]
        for _, parts, cell in [self._reveals[cell] for cell in favoured] + (live or reveals):
            if (wins := self._sum(parts, reveals, best[1])) > best[1]:
                best = (cell, wins)
        return best

    def wins_after(self, cell: int) -> int:
        return self._sum(self._reveals[cell][1], list(self._reveals.values()), 0)

    def _sum(self, parts: list[int], reveals: list[_Reveal], floor: int) -> int:
        """The worth of several sets. Like `_worth`, it is exact only if above `floor`."""
        hope = sum(map(int.bit_count, parts))
        for part in parts:
            if hope <= floor:
                break
            if part & part - 1:
                hope -= part.bit_count()
                hope += self._exact.get(part) or self._worth(part, reveals, floor - hope)
        return hope

    def _worth(self, layouts: int, reveals: list[_Reveal], floor: int) -> int:
        """Exact if it is above `floor`; otherwise a bound, since the caller has better already."""
        if self._at_most.get(layouts, floor + 1) <= floor:
            return self._at_most[layouts]
        self.budget.spend(len(reveals))
        guesses, parts = [], [layouts]
        for reveal in reveals:
            safe = layouts & reveal[0]
            if safe == layouts:
                parts = [each for part in parts for shown in reveal[1] if (each := part & shown)]
            elif safe & safe - 1:
                guesses.append((safe.bit_count(), reveal))
        guesses.sort(key=itemgetter(0), reverse=True)
        rest = [reveal for _, reveal in guesses]
        # Safe cells cost nothing, so if they tell anything no guess is tried.
        if len(parts) > 1:
            worth = self._sum(parts, rest, floor)
        else:
            worth = self._best_guess(layouts, guesses, rest, floor)
        (self._exact if worth > floor else self._at_most)[layouts] = worth
        return worth

    def _best_guess(
        self, layouts: int, guesses: list[tuple[int, _Reveal]], rest: list[_Reveal], floor: int
    ) -> int:
        best = 1  # with nothing left to learn, one layout can still be hit on
        for survivors, (_, numbers, _) in guesses:
            if survivors <= max(best, floor):
                return max(best, survivors)
            parts = [part for shown in numbers if (part := layouts & shown)]
            # A dead cell shows just one number. It tells nothing, so it can wait until last.
            if len(parts) > 1:
                best = max(best, self._sum(parts, rest, max(best, floor)))
        return best


def _by_number(layouts: int, neighbours: list[int]) -> list[int]:
    """Split layouts by how many of the neighbours are mines, the largest part first."""
    parts = [layouts]
    for mined in neighbours:
        pairs = zip([*parts, 0], [0, *parts], strict=True)
        parts = [same & ~mined | fewer & mined for same, fewer in pairs]
    return sorted(filter(None, parts), key=int.bit_count, reverse=True)
