"""The words for a bound. `Bound` says what its centre, arms, rest and outer cells are."""

from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.steps import COUNTER, Bound, Cells
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.narrator import Narrator
from minesweeper_tui.wording.pages import SHARED, Paragraph, by_count, capital

_LONGEST_SUM = 6
_LONGEST_LIST = 3


def tell_bound(narrator: Narrator, bound: Bound) -> list[Paragraph]:
    """A paragraph for each arm, then what they make of the centre."""
    at_most, alone = bound.at_most, len(bound.arms) == 1
    arms = [
        tell_share(narrator, arm, bound.shared(arm), bound.limit(arm), at_most=at_most, alone=alone)
        for arm in bound.arms
    ]
    return arms + (_tell_at_most if bound.at_most else _tell_at_least)(narrator, bound)


def tell_share(
    narrator: Narrator, arm: Clue, shared: Cells, limit: int, *, at_most: bool, alone: bool
) -> Paragraph:
    """Say how many mines an arm can, or must, have in the cells that it shares."""
    voice, said = narrator.voice, narrator.describe(arm)
    outer = len(arm.cells) - len(shared)
    # With several arms, each one's shared cells take its colour.
    cells = voice.the(shared, SHARED if alone else f"{SHARED}|{voice.letters.get(arm.at, '')}")
    it = narrator.it(arm, said)
    beside = cells if voice.spoken or arm.at == COUNTER else f"{cells} beside {it}"
    if not outer:
        where = cells if alone else beside
        if limit == 1 < len(shared):
            where = where.replace(" and ", " or ") if voice.spoken else f"one of {where}"
        are = narrator.verb(by_count(limit, "is", "are"), "would be")
        mines = by_count(limit, "That mine", "Those mines")
        if it != "it":
            mines = f"{capital(it)}'s last {by_count(limit, 'mine', f'{limit} mines')}"
        return [*said, f"{mines} {are} in {where}."]
    if at_most:
        return [*said, f"So {beside} can hold at most {count(limit, 'mine')}."]
    has = narrator.verb("has", "would have")
    return [
        *said,
        f"Apart from {cells}, {it} {has} room for only {outer}.",
        f"So {cells if alone else beside} must hold at least {count(limit, 'mine')}.",
    ]


def _tell_at_most(narrator: Narrator, bound: Bound) -> list[Paragraph]:
    """Say that the shared cells cannot give the centre all it needs, so its other cells must."""
    centre, rest = bound.centre, bound.rest
    said, name, shared = narrator.describe(centre), narrator.name(centre), _shared(narrator, bound)
    if centre.at == COUNTER:
        said.append(f"{capital(shared)} can hold at most {_total(bound)}.")
    else:
        said.append(
            f"{capital(narrator.it(centre, said))} can get at most {_total(bound)} from {shared}."
        )
    others = f"only {count(len(rest), 'other cell')}" if rest else "no other cell"
    has = f"{name} {narrator.verb('has', 'would have')} {others}"
    to_find = f"That leaves {len(rest) - bound.slack} to find"
    if bound.broken:
        return [[*said, f"{to_find}, but {has}."]]
    if rest:
        said += [f"{to_find}, and {has}.", narrator.so_those(rest)]
    if not bound.outer:
        return [said]
    total = centre.need - len(rest)
    if rest:
        last = by_count(total, "its last mine", f"its last {total} mines")
        gets = f"{capital(name)} must get {last} from {shared}."
    else:
        gets = f"{capital(has)}, so it must get {total} from there."
    arms = _outer_arms(bound)
    full = (
        f"That gives {_names(narrator, arms)} all that {by_count(arms, 'it needs', 'they need')}."
    )
    return [
        said,
        [gets, full, narrator.so_other(_whose(narrator, bound), bound.outer, mines=False)],
    ]


def _tell_at_least(narrator: Narrator, bound: Bound) -> list[Paragraph]:
    """Say that the shared cells give the centre all it needs, so its other cells are safe."""
    centre = bound.centre
    said = narrator.describe(centre)
    said += _tell_centre_filled(narrator, bound, capital(narrator.it(centre, said)))
    if bound.broken:
        return [said]
    safe = [narrator.so_rest_safe(centre, bound.rest)] if bound.rest else []
    if not bound.outer:
        return [said, safe]
    mines = [
        f"{capital(_shared(narrator, bound))} can hold no more than that.",
        f"{capital(_names(narrator, _outer_arms(bound)))} must find the rest elsewhere.",
        narrator.so_other(_whose(narrator, bound), bound.outer, mines=True),
    ]
    return [said + safe, mines]


def _tell_centre_filled(narrator: Narrator, bound: Bound, it: str) -> Paragraph:
    """What the shared cells give the centre, which is all that it needs, or too many."""
    at, need, _ = bound.centre
    total = f"at least {_total(bound)}" if bound.outer else _total(bound)
    shared = _shared(narrator, bound)
    if at == COUNTER:
        enough = by_count(need, "That is the last mine.", "Those are all the mines that are left.")
        mines = by_count(need - bound.slack, "mine", "mines")
        holds = f"{shared} must hold {total} {mines}."
        holds = f"Added up, {holds}" if len(bound.arms) > _LONGEST_SUM else capital(holds)
        return [holds, "That is too many." if bound.broken else enough]
    if len(bound.arms) == 1 and not (bound.outer or bound.broken):
        every = narrator.voice.every(bound.shared(bound.arms[0]), SHARED)
        verb = narrator.verb("gets", "would get")
        return [f"{it} touches {every}, so it {verb} all that it needs there."]
    enough = "too many" if bound.broken else "all that it needs"
    return [f"{it} {narrator.verb('gets', 'would get')} {total} from {shared}: {enough}."]


def _total(bound: Bound) -> str:
    return added_up(list(map(bound.limit, bound.arms)))


def added_up(limits: list[int]) -> str:
    """A sum, with its terms if they are few: `1 + 2 = 3`."""
    if 1 < len(limits) <= _LONGEST_SUM:
        return f"{' + '.join(map(str, limits))} = {sum(limits)}"
    return str(sum(limits))


def _shared(narrator: Narrator, bound: Bound) -> str:
    """All the shared cells, once the arms have named them."""
    cells = sorted({cell for arm in bound.arms for cell in bound.shared(arm)})
    if not narrator.voice.spoken:
        return f"the {narrator.voice.recall(cells, SHARED)} {by_count(cells, 'cell', 'cells')}"
    few = len(bound.arms) == 1 or len(cells) <= _LONGEST_SUM
    return narrator.voice.the(cells, SHARED) if few else "those groups of cells"


def _outer_arms(bound: Bound) -> list[Clue]:
    """The arms that have cells outside the shared ones."""
    return [arm for arm in bound.arms if len(bound.shared(arm)) < len(arm.cells)]


def _whose(narrator: Narrator, bound: Bound) -> str:
    first, *more = _outer_arms(bound)
    return "their" if more else f"{narrator.name(first)}'s"


def _names(narrator: Narrator, arms: list[Clue]) -> str:
    names = list(map(narrator.name, arms))
    return listed(names) if len(names) <= _LONGEST_LIST else "those numbers"
