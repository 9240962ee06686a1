"""Finding an argument that a person can follow, for clues that are known to prove something."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations

from minesweeper_tui.solver.budget import ARGUMENT_STEPS, Budget, OutOfSteps
from minesweeper_tui.solver.explain import steps
from minesweeper_tui.solver.explain.steps import Bound, Chain, Link, Single, Supposition, Tally
from minesweeper_tui.solver.knowledge import Clue, cells_of

_MOST_ARMS = 3
_Consequence = Single | Bound | Supposition


def argue(clues: Sequence[Clue], goals: Mapping[int, bool]) -> steps.Argument:
    """An argument from all these clues. `goals` are cells that they decide, true for a mine."""
    if len(clues) == 1:
        return Single(clues[0])
    for bound in bounds_of(clues):
        # A bound that decides only other cells may not need all these clues.
        if not goals.keys().isdisjoint(bound.safe + bound.mines):
            return bound
    *numbers, counter = clues
    tally = Tally(tuple(numbers), counter)
    covers_all = counter.at == steps.COUNTER and cells_of(numbers) == set(counter.cells)
    adds_up = sum(number.need for number in numbers) == counter.need
    if covers_all and adds_up and not goals.keys().isdisjoint(tally.safe):
        return tally
    return _shortest_chain(clues, goals) or _shortest_supposition(clues, goals)


def _shortest_supposition(clues: Sequence[Clue], goals: Mapping[int, bool]) -> Supposition:
    found, budget = [], Budget(ARGUMENT_STEPS)
    with suppress(OutOfSteps):
        for depth in range(len(clues) + 1):
            for cell, mine in goals.items():
                if supposition := _refute(clues, cell, not mine, depth, budget):
                    found.append(supposition)
            if found:
                break
    cell, mine = next(iter(goals.items()))
    return min(found, key=reading_length, default=Supposition(cell, not mine, (), tuple(clues)))


def bounds_of(clues: Sequence[Clue]) -> Iterator[Bound]:
    """The bounds that use all these clues and decide something, the plainest first."""
    groups = ((centre, tuple(c for c in clues if c is not centre)) for centre in clues)
    return _bounds(groups)


def _bounds(groups: Iterable[tuple[Clue, tuple[Clue, ...]]]) -> Iterator[Bound]:
    """The bounds that decide or break something, with those that need no "at most" first."""
    found = []
    for centre, arms in groups:
        cells = set(centre.cells)
        shared = [cells.intersection(arm.cells) for arm in arms]
        if not all(shared) or any(arm.at == steps.COUNTER for arm in arms[1:]):
            continue
        # A mine in a cell that two arms share would count twice, which only "at most" survives.
        apart = sum(map(len, shared)) == len(set().union(*shared))
        for at_most in (False, True) if apart else (True,):
            bound = Bound(centre, arms, at_most)
            if bound.broken or (bound.slack == 0 and (bound.safe or bound.mines)):
                found.append(bound)
    return iter(sorted(found, key=_awkwardness))


def _awkwardness(bound: Bound) -> tuple[bool, bool, bool, bool]:
    counter_is_arm = any(arm.at == steps.COUNTER for arm in bound.arms)
    return not bound.broken, counter_is_arm, bool(bound.outer), not bound.at_most


def _refute(
    clues: Sequence[Clue], cell: int, mine: bool, depth: int, budget: Budget
) -> Supposition | None:
    """Follow a supposition until a clue breaks, with suppositions inside it down to this depth."""
    state, links = _clues_given(clues, {cell: mine}), list[_Consequence]()
    while link := _next_link(state, depth, budget):
        links.append(link)
        if link.broken:
            return Supposition(cell, mine, _needed_links(links, clues), tuple(clues))
        decided = dict.fromkeys(link.safe, False) | dict.fromkeys(link.mines, True)
        state = _clues_given(state, decided)
    return None


def _clues_given(clues: Sequence[Clue], known: Mapping[int, bool]) -> list[Clue]:
    left = []
    for at, need, cells in clues:
        mines = sum(known.get(cell, 0) for cell in cells)
        left.append(Clue(at, need - mines, tuple(cell for cell in cells if cell not in known)))
    return left


def _next_link(clues: Sequence[Clue], depth: int, budget: Budget) -> _Consequence | None:
    """The simplest deduction there is. The counter comes last, since it is the hardest to see."""
    budget.spend(len(clues))
    singles = sorted(
        map(Single, clues), key=lambda each: (not each.broken, each.clue.at == steps.COUNTER)
    )
    if single := next((s for s in singles if s.broken or s.safe or s.mines), None):
        return single
    live = [clue for clue in clues if clue.cells]
    for size in (*range(1, _MOST_ARMS + 1), None):
        if bound := next(_bounds(_centres_and_arms(live, size, budget)), None):
            return bound
    if depth:
        cells = sorted(cells_of(clue for clue in live if clue.at != steps.COUNTER))
        tries = (
            _refute(live, cell, mine, depth - 1, budget) for cell in cells for mine in (True, False)
        )
        return min(filter(None, tries), key=reading_length, default=None)
    return None


def _centres_and_arms(
    clues: Sequence[Clue], size: int | None, budget: Budget
) -> Iterator[tuple[Clue, tuple[Clue, ...]]]:
    """Each centre with so many arms. With no size, the counter with any larger number."""
    for centre in clues:
        near = [c for c in clues if c is not centre and not set(c.cells).isdisjoint(centre.cells)]
        larger = range(_MOST_ARMS + 1, len(near) + 1) if centre.at == steps.COUNTER else ()
        for count in larger if size is None else [size]:
            for arms in combinations(near, count):
                budget.spend(2 + count)
                yield centre, arms


def _needed_links(links: Sequence[_Consequence], clues: Sequence[Clue]) -> tuple[_Consequence, ...]:
    """The links that the last one rests on, without those that led nowhere."""
    touched = {clue.at: clue.cells for clue in clues}
    kept, wanted = list[_Consequence](), set[int]()
    for link in reversed(links):
        if link.broken or not wanted.isdisjoint(link.safe + link.mines):
            kept.append(link)
            wanted.update(cell for clue in link.clues for cell in touched[clue.at])
    return tuple(reversed(kept))


def reading_length(argument: steps.Argument) -> int:
    """Three for each page, and one for each further clue. One that was not found counts as long."""
    if isinstance(argument, Supposition):
        return 3 + (sum(map(reading_length, argument.links)) or 100)
    if isinstance(argument, Chain):
        return sum(3 if link.taken else 1 for link in argument.last.links)
    return 2 + len(argument.clues)


# The shortest chain that decides a cell.

_MOST_LINKS = 7
"""Each but the last gives a group, so this takes six signs to tell."""


def _shortest_chain(clues: Sequence[Clue], goals: Collection[int]) -> Chain | None:
    """A chain of the fewest links that decides one of the goals, if a short one does."""
    if len(clues) > _MOST_LINKS:
        return None
    known = [_link(clue, ()) for clue in clues]
    budget = Budget(ARGUMENT_STEPS)
    with suppress(OutOfSteps):
        for length in range(2, _MOST_LINKS + 1):
            links = [link for clue in clues for link in _links(clue, known, length, budget)]
            links.sort(key=_chain_awkwardness)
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
    least, most = 0, len(cells)
    # A limit may not rest on a group that gives "at most all its cells" or "at least 0".
    if all(high < len(group.shared(clue)) for group, (_, high) in zip(taken, given, strict=True)):
        least = max(least, clue.need - sum(high for _, high in given))
    if all(low for low, _ in given):
        most = min(most, clue.need - sum(low for low, _ in given))
    return Link(clue, taken, cells, least, most)


def _is_news(link: Link, known: Sequence[Link]) -> bool:
    """Whether a link says more about its group than is known."""
    same = [(0, len(link.cells)), *((g.least, g.most) for g in known if g.cells == link.cells)]
    return not any(link.least <= least and most <= link.most for least, most in same)


def _chain_awkwardness(last: Link) -> tuple[int, int]:
    """A chain reads best with one group to a link, and with exact numbers of mines."""
    links = last.links
    return sum(not link.taken for link in links), sum(link.least < link.most for link in links)
