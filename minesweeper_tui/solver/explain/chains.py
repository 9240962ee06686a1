"""The shortest chain that decides a cell."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from minesweeper_tui.solver.budget import ARGUMENT_STEPS, Budget, OutOfSteps
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.steps import Chain, Link

_MOST_LINKS = 7
"""The first and the last pass on no group, so this takes five signs to tell."""


def shortest_chain(clues: Sequence[Clue], goals: Collection[int]) -> Chain | None:
    """A chain of the fewest links that decides one of the goals, if a short one does."""
    if len(clues) > _MOST_LINKS:
        return None
    known = [_link(clue, ()) for clue in clues]
    budget = Budget(ARGUMENT_STEPS)
    with suppress(OutOfSteps):
        for length in range(2, _MOST_LINKS + 1):
            links = [link for clue in clues for link in _links(clue, known, length, budget)]
            links.sort(key=_awkwardness)
            for chain in map(Chain, links):
                if any(cell in goals for cell in chain.safe + chain.mines):
                    return chain
            for link in links:
                if _is_news(link, known):
                    known.append(link)
    return None


def _links(clue: Clue, known: Sequence[Link], length: int, budget: Budget) -> Iterator[Link]:
    """The links at a clue that end a chain of this length."""

    def choices(groups: Sequence[Link], left: int) -> Iterator[tuple[Link, ...]]:
        if not left:
            yield ()
            return
        for place, group in enumerate(groups):
            budget.spend(1)
            if (size := len(group.links)) <= left:
                # A mine in two groups would count twice, and its cell would need two marks.
                cells = set(group.cells if group.taken else group.shared(clue))
                apart = [other for other in groups[:place] if cells.isdisjoint(other.cells)]
                yield from ((group, *more) for more in choices(apart, left - size))

    telling = [g for g in known if g.clue != clue and g.gives(clue) != (0, len(g.shared(clue)))]
    return (_link(clue, taken) for taken in choices(telling, length - 1))


def _link(clue: Clue, taken: tuple[Link, ...]) -> Link:
    cells = tuple([cell for cell in clue.cells if not any(cell in g.cells for g in taken)])
    given = [group.gives(clue) for group in taken]
    least = max(0, clue.need - sum(most for _, most in given))
    most = min(len(cells), clue.need - sum(least for least, _ in given))
    return Link(clue, taken, cells, least, most)


def _is_news(link: Link, known: Sequence[Link]) -> bool:
    """Whether a link says more about its group than is known."""
    same = [(0, len(link.cells)), *((g.least, g.most) for g in known if g.cells == link.cells)]
    return not any(link.least <= least and most <= link.most for least, most in same)


def _awkwardness(last: Link) -> tuple[int, int]:
    """A chain reads best with one group to a link, and with exact numbers of mines."""
    links = last.links
    return sum(not link.taken for link in links), sum(link.least < link.most for link in links)
