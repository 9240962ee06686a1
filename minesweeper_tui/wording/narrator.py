"""What every kind of argument has to say: what a clue needs, and what that makes of some cells."""

from collections.abc import Iterator, Sequence

from minesweeper_tui.engine.position import EXPLODED, FLAGGED
from minesweeper_tui.solver.explain.steps import COUNTER, Bound, Cells, Link, Step
from minesweeper_tui.solver.knowledge import Clue
from minesweeper_tui.wording import pages as signs
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import Paragraph, Voice, by_count, capital


def needs(voice: Voice, at: int, need: int, has: list[str]) -> str:
    """The sentence on what a number needs: `A is a 2 with 1 flag: it needs 1 more.`"""
    head = f"{voice.letter(at)} is {voice.number(at)}"
    if not has:
        return f"{head}: it needs {count(need, 'mine') if need else 'no mines'}."
    comma = "," if voice.spoken else ""
    left = f"that is {-need} too many" if need < 0 else f"it needs {need or 'no'} more"
    return f"{head}{comma} with {listed(has)}: {left}."


class Narrator:
    """Tells one step, and remembers what it has said. In a supposition it says "would"."""

    def __init__(self, voice: Voice, step: Step) -> None:
        self.voice, self.step = voice, step
        self.supposed: dict[int, bool] = {}
        """The cells that rest on a supposition, true for a mine."""
        self.tried: int | None = None
        """The cell that the latest supposition is about."""
        self.real = {clue.at: clue for clue in step.argument.clues}
        self._introduced: set[int] = set()

    def name(self, clue: Clue) -> str:
        return "the board" if clue.at == COUNTER else self.voice.letter(clue.at)

    def it(self, clue: Clue, said: Paragraph) -> str:
        """What to call a clue: "it" straight after the sentence that brings it in, or its name."""
        return "it" if len(said) == 1 and clue.at != COUNTER else self.name(clue)

    def tinted(self, sign: str, clue: Clue) -> str:
        """A group's sign, in the colour of its number."""
        return sign if clue.at == COUNTER else f"{sign}|{self.voice.letter(clue.at)[1:-1]}"

    def groups(self, groups: Sequence[tuple[Cells, str]]) -> str:
        """Groups that are marked already, each with its sign: `the ~ and & cells`."""
        voice, cells = self.voice, sorted({cell for group, _ in groups for cell in group})
        if voice.spoken:
            few = len(groups) == 1 or len(cells) <= _LONGEST_SUM
            return voice.recall(cells, signs.SHARED) if few else "those groups of cells"
        apart = len({sign[0] for _, sign in groups}) == len(groups)
        marks = (
            voice.recall([c], sign if apart else signs.SHARED)
            for each, sign in groups
            for c in each
        )
        return f"the {listed(list(dict.fromkeys(marks)))} {by_count(cells, 'cell', 'cells')}"

    def verb(self, real: str, supposed: str) -> str:
        return supposed if self.supposed else real

    def mark(self, mine: bool) -> str:
        if self.supposed:
            return signs.SUPPOSED_MINE if mine else signs.SUPPOSED_SAFE
        return signs.MINE if mine else signs.SAFE

    def are(self, cells: Cells, *, mines: bool) -> str:
        state = by_count(cells, "a mine", "mines") if mines else "safe"
        return f"{self.verb(by_count(cells, 'is', 'are'), 'would be')} {state}"

    def so(self, subject: str, cells: Cells, *, mines: bool) -> str:
        """A conclusion: `So its other cell, +, is safe.`"""
        sign = self.voice.sign(cells, self.mark(mines))
        return f"So {subject}, {sign}, {self.are(cells, mines=mines)}."

    def so_those(self, cells: Cells) -> str:
        return self.so(by_count(cells, "that cell", "those cells"), cells, mines=True)

    def so_other(self, whose: str, cells: Cells, *, mines: bool) -> str:
        return self.so(f"{whose} other {by_count(cells, 'cell', 'cells')}", cells, mines=mines)

    def so_rest_safe(self, clue: Clue, cells: Cells) -> str:
        """The conclusion for a clue that has all its mines."""
        if clue.at == COUNTER:
            subject = by_count(cells, "the one other covered cell", "all the other covered cells")
            return self.so(subject, cells, mines=False)
        if not self.voice.position.number(clue.at):
            return self.so(f"the {by_count(cells, 'cell', 'cells')} beside it", cells, mines=False)
        return self.so_other("its", cells, mines=False)

    def mark_tried(self) -> None:
        if self.tried is not None:
            self.voice.mark([self.tried], signs.ASKED)

    def supposed_at(self, clue: Clue, *, mines: bool) -> str:
        """A clue's supposed mines or safe cells: `the ? and ! cells`, or nothing if it has none."""
        cells = [cell for cell in self.real[clue.at].cells if self.supposed.get(cell) is mines]
        if not cells:
            return ""
        if self.voice.spoken:
            return self.voice.recall(cells, signs.ASKED)
        own = ((cell, signs.ASKED if cell == self.tried else self.mark(mines)) for cell in cells)
        marks = dict.fromkeys(self.voice.sign([cell], sign) for cell, sign in own)
        return f"the {listed(list(marks))} {by_count(cells, 'cell', 'cells')}"

    def introduce(self, clue: Clue) -> Paragraph:
        """Say what a clue really needs, with the subtraction. Later, only point to it again."""
        at, voice = clue.at, self.voice
        if at in self._introduced:
            return [] if at == COUNTER else [f"Look at {self.name(clue)} again."]
        self._introduced.add(at)
        _, need, cells = self.real[at]
        mines = self._beside(at, self.step.known_mines)
        safe = self._beside(at, self.step.known_safe)
        unflagged = [cell for cell in mines if voice.position.glyphs[cell] != FLAGGED]
        flags = len(mines) - len(unflagged)
        unproved, wrong = self._flags(cells), self._flags(safe)
        if at == COUNTER:
            said = self._mines_left(need, flags, unflagged, unproved + wrong)
        else:
            has = [count(flags, "flag")] if flags else []
            said = [needs(voice, at, need, has + self._known(unflagged))]
        if unproved and at != COUNTER:
            which = "The other" if flags else "The"
            unsure = by_count(unproved, "flag beside it is", "flags beside it are")
            them = by_count(unproved, "it", "them")
            said.append(f"{which} {unsure} not proved yet, so we treat {them} as covered.")
        if safe:
            are = by_count(safe, "is", "are")
            said.append(f"Other numbers show that {voice.the(safe, signs.KNOWN_SAFE)} {are} safe.")
        if wrong:
            said.append(f"So the {by_count(wrong, 'flag there is', 'flags there are')} wrong.")
        return said

    def describe(self, clue: Clue) -> Paragraph:
        """Introduce a clue, and say what any supposition has made of it."""
        again, said = clue.at in self._introduced, self.introduce(clue)
        it, mines = self.it(clue, said), self.supposed_at(clue, mines=True)
        if mines:
            said.append(f"Counting {mines}, {it} would need {clue.need or 'no'} more.")
        elif again:
            verb = self.verb("needs", "would still need")
            said.append(f"{capital(it)} {verb} {count(clue.need, 'mine')}.")
        if safe := self.supposed_at(clue, mines=False):
            said.append(f"{capital(self.it(clue, said))} could not use {safe}.")
        return said

    def _flags(self, cells: Sequence[int]) -> int:
        return sum(self.voice.position.glyphs[cell] == FLAGGED for cell in cells)

    def _beside(self, at: int, cells: Cells) -> list[int]:
        if at == COUNTER:
            return list(cells)
        return [cell for cell in cells if cell - at in self.voice.position.grid.offsets]

    def _known(self, mines: list[int]) -> list[str]:
        """The proved mines that have no flag, as an item for a list."""
        if not mines:
            return []
        sign = self.voice.sign(mines, signs.KNOWN_MINE)
        return [count(len(mines), "known mine") + ("" if self.voice.spoken else f" ({sign})")]

    def _mines_left(self, left: int, flags: int, unflagged: list[int], unproved: int) -> Paragraph:
        remain = f"{count(left, 'mine') if left else 'no mines'} {by_count(left, 'is', 'are')} left"
        if not (unflagged or unproved):
            return [f"The counter shows that {remain}."]
        # In a last corner, the trusted flags are given as mines on show.
        unflagged = [cell for cell in unflagged if self.voice.position.glyphs[cell] != EXPLODED]
        total = f"The covered cells hold {count(left + flags + len(unflagged), 'mine')} in all."
        known = ([count(flags, "proved flag")] if flags else []) + self._known(unflagged)
        return [total, f"Take away {listed(known)}: {remain}."] if known else [total]


# The words for a bound. `Bound` says what its centre, arms, rest and outer cells are.

_LONGEST_SUM = 6
_LONGEST_LIST = 3


def tell_bound(narrator: Narrator, bound: Bound) -> list[Paragraph]:
    """A paragraph for each arm, then what they make of the centre."""
    at_most, arms = bound.at_most, []
    for arm in bound.arms:
        share = bound.shared(arm), _sign(narrator, bound, arm), bound.limit(arm)
        arms.append(_tell_share(narrator, arm, *share, at_most=at_most))
    return arms + (_tell_at_most if at_most else _tell_at_least)(narrator, bound)


def _sign(narrator: Narrator, bound: Bound, arm: Clue) -> str:
    """Each arm's shared cells have its colour, and a sign of their own unless they overlap."""
    if len(bound.arms) == 1:
        return signs.SHARED
    shared = [cell for each in bound.arms for cell in bound.shared(each)]
    apart = len(set(shared)) == len(shared) and len(bound.arms) <= len(signs.GROUPS)
    return narrator.tinted(signs.GROUPS[bound.arms.index(arm)] if apart else signs.SHARED, arm)


def _tell_share(
    narrator: Narrator, arm: Clue, shared: Cells, sign: str, limit: int, *, at_most: bool
) -> Paragraph:
    """Say how many mines an arm can, or must, have in the cells that it shares."""
    voice, said = narrator.voice, narrator.describe(arm)
    outer, cells = len(arm.cells) - len(shared), voice.the(shared, sign)
    it = narrator.it(arm, said)
    beside = cells if voice.spoken or arm.at == COUNTER else f"{cells} beside {it}"
    where = cells if sign == signs.SHARED else beside
    if not outer:
        if limit == 1 < len(shared):
            where = where.replace(" and ", " or ") if voice.spoken else f"one of {where}"
        are = narrator.verb(by_count(limit, "is", "are"), "would be")
        mines = by_count(limit, "That mine", "Those mines")
        if it != "it":
            mines = f"The {by_count(limit, 'mine', 'mines')} that {it} needs"
        return [*said, f"{mines} {are} {'among' if 1 < limit < len(shared) else 'in'} {where}."]
    if at_most:
        return [*said, f"So {beside} can hold at most {count(limit, 'mine')}."]
    has = narrator.verb("has", "would have")
    return [
        *said,
        f"Apart from {cells}, {it} {has} room for only {count(outer, 'mine')}.",
        f"So {where} must hold at least {count(limit, 'mine')}.",
    ]


def _tell_at_most(narrator: Narrator, bound: Bound) -> list[Paragraph]:
    """Say that the shared cells cannot give the centre all it needs, so its other cells must."""
    centre, rest = bound.centre, bound.rest
    said, name, shared = narrator.describe(centre), narrator.name(centre), _shared(narrator, bound)
    if centre.at == COUNTER:
        said.append(f"{capital(shared)} can hold at most {_total(bound)}.")
    else:
        it = capital(narrator.it(centre, said))
        said.append(f"{it} can get at most {_total(bound)} from {shared}.")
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
    need = by_count(arms, "it needs", "they need")
    full = f"That gives {_names(narrator, arms)} all that {need}."
    safe = narrator.so_other(_whose(narrator, bound), bound.outer, mines=False)
    return [said, [gets, full, safe]]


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
    arms, shared = _outer_arms(bound), _shared(narrator, bound)
    whose = by_count(arms, "its", "their")
    mines = [
        f"One more mine in {shared} would be too many for {narrator.name(centre)}.",
        f"{capital(_names(narrator, arms))} must get the rest of {whose} mines elsewhere.",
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
        every = "both" if len(bound.shared(bound.arms[0])) == 2 else "all of"
        verb = narrator.verb("gets", "would get")
        return [f"{it} touches {every} {shared}, so it {verb} all it needs there."]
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
    return narrator.groups([(bound.shared(a), _sign(narrator, bound, a)) for a in bound.arms])


def _outer_arms(bound: Bound) -> list[Clue]:
    """The arms that have cells outside the shared ones."""
    return [arm for arm in bound.arms if len(bound.shared(arm)) < len(arm.cells)]


def _whose(narrator: Narrator, bound: Bound) -> str:
    first, *more = _outer_arms(bound)
    return "their" if more else f"{narrator.name(first)}'s"


def _names(narrator: Narrator, arms: list[Clue]) -> str:
    names = list(map(narrator.name, arms))
    return listed(names) if len(names) <= _LONGEST_LIST else "those numbers"


# The words for a chain: a page for each link, which ends with the group that it leaves.


class ChainTeller:
    """Tells links. If one leaves "at most" so many mines, those before it leave "at least"."""

    def __init__(self, narrator: Narrator, last: Link) -> None:
        self.narrator, self.voice, self.last = narrator, narrator.voice, last
        self.signs: dict[Cells, str] = {}

    def tell(self, link: Link, *, at_most: bool) -> Iterator[list[Paragraph]]:
        """Tell the links up to this one. Make each page before asking for the next."""
        for group in link.taken:
            if group.taken:
                yield from self.tell(group, at_most=not at_most)
        groups = [self._group(group, link, at_most=not at_most) for group in link.taken]
        said = self.narrator.describe(link.clue)
        said += self._gets(link, self.narrator.it(link.clue, said), at_most=not at_most)
        yield [*groups, said + self._leaves(link, at_most=at_most)]

    def _group(self, group: Link, link: Link, *, at_most: bool) -> Paragraph:
        """What is known of a group that a link takes: from its number, or from a page before."""
        sign = self._sign(group, link)
        if not group.taken:
            least, most = group.gives(link.clue)
            shared, limit = group.shared(link.clue), most if at_most else least
            return _tell_share(self.narrator, group.clue, shared, sign, limit, at_most=at_most)
        cells = self.voice.the(group.cells, sign)
        return [f"We found that {cells} {_holds(group, at_most=at_most)}."]

    def _gets(self, link: Link, it: str, *, at_most: bool) -> Paragraph:
        """What the groups give a link's clue."""
        clue, said = link.clue, []
        limits = [most if at_most else least for least, most in (g.gives(clue) for g in link.taken)]
        for group in link.taken:
            missed = len(group.cells) - len(group.shared(clue))
            if group.taken and missed and not at_most:
                cells = self.voice.the(group.cells, self._sign(group, link))
                said.append(f"{capital(it)} touches all but {missed} of {cells}.")
        limit = "" if _is_exact(link) else "at most " if at_most else "at least "
        total = limit + added_up(limits)
        cells = self.narrator.groups([(g.shared(clue), self._sign(g, link)) for g in link.taken])
        if clue.at == COUNTER:
            holds = "can hold" if limit and at_most else "must hold"
            return [f"{capital(cells)} {holds} {total}."]
        gets = "can get" if limit and at_most else "gets"
        subject = f"So {it}" if said else capital(it)
        return [*said, f"{subject} {gets} {total} from {cells}."]

    def _leaves(self, link: Link, *, at_most: bool) -> Paragraph:
        narrator, cells = self.narrator, link.cells
        name = narrator.name(link.clue)
        if link is not self.last:
            others = f"{name}'s other {by_count(cells, 'cell', 'cells')}"
            sign = self.voice.sign(cells, self._sign(link, link))
            return [f"So {others}, {sign}, {_holds(link, at_most=at_most)}."]
        if not link.most:
            return [f"That is all that {name} needs.", narrator.so_rest_safe(link.clue, cells)]
        only = f"{name} has only {count(len(cells), 'other cell')}"
        return [f"That leaves {len(cells)} to find, and {only}.", narrator.so_those(cells)]

    def _sign(self, group: Link, taker: Link) -> str:
        """Each group keeps a sign of its own throughout the chain."""
        cells = group.cells if group.taken else group.shared(taker.clue)
        if cells not in self.signs:
            self.signs[cells] = self.narrator.tinted(signs.GROUPS[len(self.signs)], group.clue)
        return self.signs[cells]


def _is_exact(link: Link) -> bool:
    """Whether the link takes only whole groups, whose numbers of mines are exact."""
    whole = (group.shared(link.clue) == group.cells and _is_exact(group) for group in link.taken)
    return link.least == link.most and all(whole)


def _holds(link: Link, *, at_most: bool) -> str:
    if _is_exact(link):
        return f"must hold exactly {count(link.least, 'mine')}"
    if at_most:
        return f"can hold at most {count(link.most, 'mine')}"
    return f"must hold at least {count(link.least, 'mine')}"
