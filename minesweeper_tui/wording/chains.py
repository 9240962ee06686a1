"""The words for a chain: a page for each link, which ends with the group that it leaves."""

from collections.abc import Iterator

from minesweeper_tui.solver.explain.steps import COUNTER, Chain, Link
from minesweeper_tui.wording.bounds import added_up, tell_share
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.narrator import Narrator
from minesweeper_tui.wording.pages import GROUPS, SHARED, Paragraph, by_count, capital


def tell_chain(narrator: Narrator, chain: Chain) -> Iterator[list[Paragraph]]:
    """Tell a chain. Make each page before asking for the next."""
    return _Teller(narrator, chain).tell(chain.last, at_most=bool(chain.safe))


class _Teller:
    """Tells links. If one leaves "at most" so many mines, those before it leave "at least"."""

    def __init__(self, narrator: Narrator, chain: Chain) -> None:
        self.narrator, self.voice, self.chain = narrator, narrator.voice, chain
        passed = [link for link in chain.last.links[:-1] if link.taken]
        self.signs = dict(zip(passed, GROUPS, strict=False))

    def tell(self, link: Link, *, at_most: bool) -> Iterator[list[Paragraph]]:
        for group in link.taken:
            if group.taken:
                yield from self.tell(group, at_most=not at_most)
        groups = [self._group(group, link, at_most=not at_most) for group in link.taken]
        said = self.narrator.describe(link.clue)
        said += self._gets(link, self.narrator.it(link.clue, said), at_most=not at_most)
        yield [*groups, said + self._leaves(link, at_most=at_most)]

    def _group(self, group: Link, link: Link, *, at_most: bool) -> Paragraph:
        """What is known of a group that a link takes: from its number, or from a page before."""
        if not group.taken:
            least, most = group.gives(link.clue)
            shared, limit = group.shared(link.clue), most if at_most else least
            alone = sum(not each.taken for each in link.taken) == 1
            return tell_share(
                self.narrator, group.clue, shared, limit, at_most=at_most, alone=alone
            )
        cells = self.voice.the(group.cells, self._sign(group))
        return [f"We found that {cells} {_holds(group, at_most=at_most)}."]

    def _gets(self, link: Link, it: str, *, at_most: bool) -> Paragraph:
        """What the groups give a link's clue."""
        clue, said = link.clue, []
        limits = [most if at_most else least for least, most in (g.gives(clue) for g in link.taken)]
        for group in link.taken:
            missed = len(group.cells) - len(group.shared(clue))
            if group.taken and missed and not at_most:
                cells = self.voice.the(group.cells, self._sign(group))
                leaves = f"{group.least} - {missed} leaves {group.least - missed}"
                said.append(f"{capital(it)} touches all but {missed} of {cells}, and {leaves}.")
        limit = "" if _is_exact(link) else "at most " if at_most else "at least "
        total, cells = limit + added_up(limits), self._taken(link)
        if clue.at == COUNTER:
            holds = "can hold" if limit and at_most else "must hold"
            return [f"{capital(cells)} {holds} {total}."]
        gets = "can get" if limit and at_most else "gets"
        subject = f"So {it}" if said else capital(it)
        return [*said, f"{subject} {gets} {total} from {cells}."]

    def _taken(self, link: Link) -> str:
        """All the cells that a link takes, which are marked already."""
        cells = sorted(cell for group in link.taken for cell in group.shared(link.clue))
        if self.voice.spoken:
            return self.voice.recall(cells, SHARED) if len(link.taken) == 1 else "those groups"
        signs = dict.fromkeys(
            self.voice.recall(group.shared(link.clue), self._sign(group)) for group in link.taken
        )
        return f"the {listed(list(signs))} {by_count(cells, 'cell', 'cells')}"

    def _leaves(self, link: Link, *, at_most: bool) -> Paragraph:
        narrator, cells = self.narrator, link.cells
        name = narrator.name(link.clue)
        if link is not self.chain.last:
            others = f"{name}'s other {by_count(cells, 'cell', 'cells')}"
            sign = self.voice.sign(cells, self._sign(link))
            return [f"So {others}, {sign}, {_holds(link, at_most=at_most)}."]
        if self.chain.safe:
            return [f"That is all that {name} needs.", narrator.so_rest_safe(link.clue, cells)]
        only = f"{name} has only {count(len(cells), 'other cell')}"
        return [f"That leaves {len(cells)} to find, and {only}.", narrator.so_those(cells)]

    def _sign(self, group: Link) -> str:
        """A group that is passed on keeps a sign of its own, in the colour of its number."""
        if not group.taken:
            return SHARED
        return f"{self.signs[group]}|{self.voice.letters.get(group.clue.at, '')}"


def _is_exact(link: Link) -> bool:
    """Whether the link takes only whole groups, whose numbers of mines are exact."""
    return all(group.shared(link.clue) == group.cells and _is_exact(group) for group in link.taken)


def _holds(link: Link, *, at_most: bool) -> str:
    if _is_exact(link):
        return (
            f"must hold exactly {count(link.least, 'mine')}" if link.least else "must hold no mine"
        )
    if at_most:
        return f"can hold at most {count(link.most, 'mine')}"
    return f"must hold at least {count(link.least, 'mine')}"
