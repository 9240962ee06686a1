"""Perfect play, by searching every layout that is left.

A set of layouts is one integer with a bit for each, and is worth the number of them that best play
wins. A reveal loses the layouts that have a mine there, and splits the rest by the number shown.
"""

from collections.abc import Collection, Sequence
from operator import itemgetter
from typing import NamedTuple

from minesweeper_tui.solver.budget import Budget
from minesweeper_tui.solver.count import LayoutTable


class _Reveal(NamedTuple):
    """A cell, the set of layouts in which it is safe, and that set split by the number shown."""

    cell: int
    safe: int
    by_number: list[int]


class Endgame:
    """The search of one position. Raises `OutOfSteps` once all its work passes the budget."""

    def __init__(self, table: LayoutTable, offsets: Sequence[int], budget: Budget) -> None:
        self.layouts, columns = table
        self.budget = budget
        every_layout = (1 << self.layouts) - 1
        self._reveals: dict[int, _Reveal] = {}
        for cell, mined in columns.items():
            around = [columns[cell + step] for step in offsets if cell + step in columns]
            safe = every_layout ^ mined
            self._reveals[cell] = _Reveal(cell, safe, _by_number(safe, around))
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def best(self, favoured: Collection[int] = ()) -> tuple[int, int]:
        """The cell that wins most layouts, and how many. Of equals: the favoured, the safest."""
        best, most = 0, 0
        reveals = sorted(self._reveals.values(), key=lambda reveal: -reveal.safe.bit_count())
        live = [each for each in reveals if len(each.by_number) > 1]
        for reveal in [self._reveals[cell] for cell in favoured] + (live or reveals):
            if (wins := self._total_worth(reveal.by_number, reveals, most)) > most:
                best, most = reveal.cell, wins
        return best, most

    def wins_after(self, cell: int) -> int:
        return self._total_worth(self._reveals[cell].by_number, list(self._reveals.values()), 0)

    def _total_worth(self, parts: list[int], reveals: list[_Reveal], floor: int) -> int:
        """The worth of several sets. Like `_worth`, it is exact only if above `floor`."""
        hope = sum(map(int.bit_count, parts))
        for part in parts:
            if hope <= floor:
                break
            if part.bit_count() > 1:
                hope -= part.bit_count()
                hope += self._exact.get(part) or self._worth(part, reveals, floor - hope)
        return hope

    def _worth(self, layouts: int, reveals: list[_Reveal], floor: int) -> int:
        """The worth of a set. At or below `floor`, which the caller has already, only a bound."""
        if self._at_most.get(layouts, floor + 1) <= floor:
            return self._at_most[layouts]
        self.budget.spend(len(reveals))
        guesses, parts = [], [layouts]
        for reveal in reveals:
            safe = layouts & reveal.safe
            if safe == layouts:
                splits = (part & shown for part in parts for shown in reveal.by_number)
                parts = list(filter(None, splits))
            elif (survivors := safe.bit_count()) > 1:
                guesses.append((survivors, reveal))
        guesses.sort(key=itemgetter(0), reverse=True)
        rest = [reveal for _, reveal in guesses]
        # Safe cells cost nothing, so if they tell anything no guess is tried.
        if len(parts) > 1:
            worth = self._total_worth(parts, rest, floor)
        else:
            worth = self._worth_of_guessing(layouts, guesses, rest, floor)
        (self._exact if worth > floor else self._at_most)[layouts] = worth
        return worth

    def _worth_of_guessing(
        self, layouts: int, guesses: list[tuple[int, _Reveal]], rest: list[_Reveal], floor: int
    ) -> int:
        """The worth of a set in which no safe cell tells anything, so that one must guess."""
        best = 1  # with nothing left to learn, one layout can still be hit on
        for survivors, reveal in guesses:
            if survivors <= max(best, floor):
                return max(best, survivors)
            parts = [part for shown in reveal.by_number if (part := layouts & shown)]
            # A dead cell shows just one number. It tells nothing, so it can wait until last.
            if len(parts) > 1:
                best = max(best, self._total_worth(parts, rest, max(best, floor)))
        return best


def _by_number(layouts: int, neighbours: list[int]) -> list[int]:
    """Split layouts by how many of the neighbours are mines, the largest part first."""
    parts = [layouts]
    for mined in neighbours:
        pairs = zip([*parts, 0], [0, *parts], strict=True)
        parts = [same & ~mined | fewer & mined for same, fewer in pairs]
    return sorted(filter(None, parts), key=int.bit_count, reverse=True)
