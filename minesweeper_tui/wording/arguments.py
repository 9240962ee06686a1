"""The solver's steps in words that a beginner can check on the board, one idea to a sentence."""

from collections.abc import Iterator, Sequence

from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.steps import (
    COUNTER,
    Bound,
    Cells,
    Single,
    Step,
    Supposition,
)
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import (
    ASKED,
    KNOWN_MINE,
    KNOWN_SAFE,
    MINE,
    SAFE,
    SHARED,
    SUPPOSED_MINE,
    SUPPOSED_SAFE,
    Page,
    Paragraph,
    Voice,
    by_count,
    capital,
)

_LONGEST_CHAIN = 6
_LONGEST_SUM = 6
_ALONG_A_WALL = {
    "1-2-1": "The next number along needs 1, so this is the 1-2-1 pattern.",
    "1-2-2-1": "The next two numbers need 2 and 1, so this is the 1-2-2-1 pattern.",
}


def proof_pages(voice: Voice, steps: Sequence[Step], lead: str) -> list[Page]:
    """A page or more for each step. A long run of mines that single numbers show takes just one."""
    *earlier, last = steps
    plain = [step for step in earlier if isinstance(step.argument, Single) and step.mines]
    pages = []
    if len(plain) > _LONGEST_CHAIN:
        earlier = [step for step in earlier if step not in plain]
        mines = voice.the([mine for step in plain for mine in step.mines], MINE)
        found = [f"First, {mines} are mines.", "A number beside each shows that on its own."]
        pages.append(voice.page(f"{lead}: the known mines", found))
    for number, step in enumerate((*earlier, last), 1):
        place = f" {number}/{len(earlier) + 1}" if earlier else ""
        pages += step_pages(voice, step, f"{lead}{place}: {topic(step)}")
    return pages


def step_pages(voice: Voice, step: Step, title: str = "") -> list[Page]:
    teller = _Teller(voice, step)
    if isinstance(step.argument, Supposition):
        return [voice.page(title, *part, step=step) for part in teller.suppose(step.argument)]
    return [voice.page(title, *teller.tell(step.argument), _name(voice, step), step=step)]


def topic(step: Step) -> str:
    if step.pattern:
        return "count the mines" if step.counter else f"the {step.pattern} pattern"
    if isinstance(step.argument, Single):
        return "find a mine" if step.mines else "find a safe cell"
    return "what if?" if isinstance(step.argument, Supposition) else "numbers together"


def _name(voice: Voice, step: Step) -> Paragraph:
    """A pattern's digits are what its numbers still need, so say when those differ."""
    if step.pattern is None or step.counter:
        return []
    if step.pattern in _ALONG_A_WALL:
        return [_ALONG_A_WALL[step.pattern]]
    low, high, *third = (need for _, need, _ in step.argument.clues)
    if not third and (low != 1 or high > (4 if step.pattern == "1-2+" else 2)):
        return [f"This works like the {step.pattern} pattern."]
    if not step.known_mines:
        return [f"This is the {step.pattern} pattern."]
    flagged = all(voice.position.glyphs[cell] == FLAGGED for cell in step.known_mines)
    known = "flags" if flagged else "known mines"
    return [f"With the {known} taken off, this is the {step.pattern} pattern."]


class _Teller:
    """Tells one step. Inside a supposition it says "would", and uses marks that promise nothing."""

    def __init__(self, voice: Voice, step: Step) -> None:
        self.voice, self.step = voice, step
        self._real = {clue[0]: clue for clue in step.argument.clues}
        self._met: set[int] = set()
        self._supposed: dict[int, str] = {}

    def tell(self, argument: Single | Bound) -> list[Paragraph]:
        if isinstance(argument, Single):
            return [self._single(argument)]
        if argument.at_most:
            return self._at_most(argument)
        return self._at_least(argument)

    def suppose(self, supposition: Supposition) -> Iterator[list[Paragraph]]:
        """A page for each link. The caller makes each page before it asks for the next."""
        voice, cell, before = self.voice, supposition.cell, dict(self._supposed)
        state, opposite = ("a mine", "safe") if supposition.mine else ("safe", "a mine")
        if not supposition.links:
            letters = [voice.letter(at) for at in self.step.places]
            numbers = listed(letters) if 0 < len(letters) <= 8 else "the numbers"
            subject = voice.the([cell], SAFE if supposition.mine else MINE)
            tried = f"The computer tried every way to fit {numbers}."
            yield [[tried, f"In each of them, {subject} is {opposite}."]]
            return
        self._supposed[cell] = ASKED
        also = "Now also suppose" if before else "Suppose"
        opening = [[f"{also} that {voice.the([cell], ASKED)} were {state}."]]
        for link in supposition.links:
            if isinstance(link, Supposition):
                yield from (
                    [*opening, *part] if not n else part
                    for n, part in enumerate(self.suppose(link))
                )
            else:
                self._mark_supposed()
                yield [*opening, *self.tell(link)]
            opening = []
            if not link.broken:
                self._supposed |= dict.fromkeys(link.safe, SUPPOSED_SAFE)
                self._supposed |= dict.fromkeys(link.mines, SUPPOSED_MINE)
        self._supposed = before
        self._mark_supposed()
        sign = voice.sign([cell], self._safe_mark if supposition.mine else self._mine_mark)
        tried = sign if voice.spoken else f"the cell that we tried, {sign},"
        yield [["That cannot be.", f"So {tried} {self._are((cell,), mines=not supposition.mine)}."]]

    def _mark_supposed(self) -> None:
        for cell, mark in self._supposed.items():
            self.voice.mark([cell], mark)

    @property
    def _safe_mark(self) -> str:
        return SUPPOSED_SAFE if self._supposed else SAFE

    @property
    def _mine_mark(self) -> str:
        return SUPPOSED_MINE if self._supposed else MINE

    def _are(self, cells: Cells, *, mines: bool) -> str:
        verb = "would be" if self._supposed else by_count(cells, "is", "are")
        return f"{verb} {by_count(cells, 'a mine', 'mines') if mines else 'safe'}"

    def _so_other(self, whose: str, cells: Cells, *, mines: bool) -> str:
        sign = self.voice.sign(cells, self._mine_mark if mines else self._safe_mark)
        if whose == "the":
            return f"So every other covered cell, {sign}, {self._are(cells[:1], mines=mines)}."
        return f"So {whose} other {by_count(cells, 'cell', 'cells')}, {sign}, {self._are(cells, mines=mines)}."

    def _so_that(self, cells: Cells) -> str:
        sign = self.voice.sign(cells, self._mine_mark)
        return f"So {by_count(cells, 'that cell', 'those cells')}, {sign}, {self._are(cells, mines=True)}."

    def _name(self, clue: Clue) -> str:
        return "the counter" if clue[0] == COUNTER else self.voice.letter(clue[0])

    def _meet(self, clue: Clue) -> Paragraph:
        """What a number needs, with the subtraction said. Only the first meeting says it."""
        at, voice, step = clue[0], self.voice, self.step
        if at in self._met:
            self._name(clue)
            return []
        self._met.add(at)
        _, need, cells = self._real[at]
        near = None if at == COUNTER else voice.position.grid.neighbours(at)
        mines, safe = (
            [c for c in known if near is None or c in near]
            for known in (step.known_mines, step.known_safe)
        )
        found = [cell for cell in mines if voice.position.glyphs[cell] != FLAGGED]
        voice.mark(found, KNOWN_MINE)
        unsure = sum(voice.position.glyphs[cell] == FLAGGED for cell in (*cells, *safe))
        said = [
            self._counter(need, len(mines), shown=not (found or unsure))
            if near is None
            else self._needs(at, need, len(mines) - len(found), found)
        ]
        if unsure and near is not None:
            flags = by_count(unsure, "One flag beside it is", f"{unsure} flags beside it are")
            said.append(f"{flags} in doubt, and {by_count(unsure, 'is', 'are')} not counted.")
        if safe:
            said.append(
                f"We know already that {voice.the(safe, KNOWN_SAFE)} {by_count(safe, 'is', 'are')} safe."
            )
        return said

    def _needs(self, at: int, need: int, flags: int, found: Sequence[int]) -> str:
        voice = self.voice
        has = [count(flags, "flag")] if flags else []
        if found:
            marks = "" if voice.spoken else f" ({voice.sign(found, KNOWN_MINE)})"
            has.append(count(len(found), "known mine") + marks)
        head = f"{voice.letter(at)} is {voice.number(at)}"
        if has:
            return f"{head}{',' if voice.spoken else ''} with {listed(has)}: it needs {need or 'no'} more."
        return f"{head}: it needs {count(need, 'mine') if need else 'no mines'}."

    def _counter(self, left: int, known: int, *, shown: bool) -> str:
        remain = f"{count(left, 'mine') if left else 'no mines'} {by_count(left, 'is', 'are')} left"
        if shown:
            return f"The counter shows that {remain}."
        return f"The board has {count(left + known, 'mine')}, and {known} are known, so {remain}."

    def _now(self, clue: Clue) -> Paragraph:
        """Meet a clue, and say what the supposition has made of it."""
        said, (at, need, cells), (_, real_need, real_cells) = (
            self._meet(clue),
            clue,
            self._real[clue[0]],
        )
        if need != real_need and at == COUNTER:
            said.append(f"With the mines that we supposed, {need or 'none'} would be left.")
        elif need != real_need:
            mines = by_count(real_need - need, "mine", "mines")
            said.append(
                f"With the {mines} that we supposed, {self._name(clue)} would need {need} more."
            )
        elif not said or len(cells) != len(real_cells):
            said.append(f"{capital(self._name(clue))} would still need {need}.")
        return said

    def _single(self, single: Single) -> Paragraph:
        (at, need, cells), said = single.clue, self._meet(single.clue)
        name, real_need = self._name(single.clue), self._real[at][1]
        cells_left = f"only {len(cells)} {by_count(cells, 'cell', 'cells')}" if cells else "no cell"
        if not self._supposed:
            if at == COUNTER and single.safe:
                return [*said, self._so_other("the", cells, mines=False)]
            if single.safe:
                return [*said, self._so_other("its", cells, mines=False)]
            other = " other" if self.step.known_mines or self.step.known_safe else ""
            subject = "The board has" if at == COUNTER else "It touches"
            return [
                *said,
                f"{subject} only {len(cells)}{other} covered {by_count(cells, 'cell', 'cells')}.",
                self._so_that(cells),
            ]
        if need < 0:
            if at == COUNTER:
                return [*said, f"But we have supposed {count(real_need - need, 'mine')}: too many."]
            return [
                *said,
                f"But {name} would then get {count(real_need - need, 'new mine')}: too many.",
            ]
        if need == 0:
            used = (
                "That would use up every mine."
                if at == COUNTER
                else f"{name} would then have all its mines."
            )
            return [
                *said,
                used,
                self._so_other("the" if at == COUNTER else "its", cells, mines=False),
            ]
        holder = "the board" if at == COUNTER else name
        room = f"{holder} would have {cells_left} left for {by_count(need, 'its last mine', f'{need} more mines')}."
        return (
            [*said, f"But {room}"]
            if single.broken
            else [*said, capital(room), self._so_that(cells)]
        )

    def _shared_mark(self, bound: Bound, arm: Clue) -> str:
        """With several arms, each one's shared cells take its colour."""
        self._name(arm)
        return SHARED if len(bound.arms) == 1 else f"{SHARED}|{self.voice.letters.get(arm[0], '')}"

    def _arm(self, bound: Bound, arm: Clue) -> Paragraph:
        said, shared, limit = self._now(arm), bound.shared(arm), bound.limit(arm)
        cells, outer = (
            self.voice.the(shared, self._shared_mark(bound, arm)),
            len(arm[2]) - len(shared),
        )
        if (len(bound.arms) > 1 or (outer and bound.at_most)) and not self.voice.spoken:
            cells += " beside it"
        verb = "would be" if self._supposed else by_count(limit, "is", "are")
        if not outer:
            where = f"one of {cells}" if limit == 1 < len(shared) else cells
            return [*said, f"{by_count(limit, 'That mine', 'Those mines')} {verb} in {where}."]
        if bound.at_most:
            return [*said, f"So at most {count(limit, 'mine')} can be in {cells}."]
        outside = f"It has only {count(outer, 'other cell')}"
        return [*said, f"{outside}, so at least {limit} must be in {cells}."]

    def _sum(self, bound: Bound) -> str:
        limits = list(map(bound.limit, bound.arms))
        total = sum(limits)
        return (
            f"{' + '.join(map(str, limits))} = {total}"
            if 1 < len(limits) <= _LONGEST_SUM
            else str(total)
        )

    def _all_shared(self, bound: Bound) -> str:
        if len(bound.arms) == 1:
            shared = bound.shared(bound.arms[0])
            return (
                by_count(shared, "that cell", "those cells")
                if self.voice.spoken
                else self.voice.the(shared, SHARED)
            )
        groups = self.voice.spoken or bound.centre[0] == COUNTER
        return "these groups" if groups else f"the {SHARED} cells"

    def _whose(self, bound: Bound) -> str:
        return f"{self._name(bound.arms[0])}'s" if len(bound.arms) == 1 else "their"

    def _arm_names(self, bound: Bound) -> str:
        names = list(map(self._name, bound.arms))
        return listed(names) if len(names) <= _LONGEST_SUM else "those numbers"

    def _at_most(self, bound: Bound) -> list[Paragraph]:
        """The shared cells cannot give the centre all that it needs, so its other cells must."""
        arms, centre, rest = [self._arm(bound, arm) for arm in bound.arms], bound.centre, bound.rest
        said, name, counter = self._now(centre), self._name(centre), centre[0] == COUNTER
        gives = "can hold" if counter else "can give it"
        said.append(f"{capital(self._all_shared(bound))} {gives} at most {self._sum(bound)}.")
        others = f"only {count(len(rest), 'other cell')}" if rest else "no other cell"
        has = f"{'the board' if counter else name} {'would have' if self._supposed else 'has'} {others}"
        if bound.broken:
            return [*arms, [*said, f"That is too few, since {has}."]]
        if rest:
            said += [f"That leaves {len(rest)} to find, and {has}.", self._so_that(rest)]
        else:
            said.append(f"{capital(has)}, so it needs all of those.")
        if not bound.outer:
            return [*arms, said]
        total, names = centre[1] - len(rest), self._arm_names(bound)
        whose = "The" if counter else f"{name}'s"
        mines = by_count(total, "mine", f"{total} mines")
        still = f"{whose} other {mines} must be in {self._all_shared(bound)}."
        full = f"That gives {names} all that {by_count(bound.arms, 'it needs', 'they need')}."
        safe = self._so_other(self._whose(bound), bound.outer, mines=False)
        return [*arms, said, [still, full, safe] if rest else [full, safe]]

    def _at_least(self, bound: Bound) -> list[Paragraph]:
        """The shared cells give the centre all that it needs, so its other cells are safe."""
        arms, centre, rest = [self._arm(bound, arm) for arm in bound.arms], bound.centre, bound.rest
        said, least = self._now(centre), "at least " if bound.outer else ""
        if centre[0] == COUNTER:
            total = (
                f"{least}{self._sum(bound)} {by_count(centre[1] - bound.slack, 'mine', 'mines')}"
            )
            holds = f"{capital(self._all_shared(bound))} hold {total}"
            said.append(f"{holds}: {'too many' if bound.broken else 'all that are left'}.")
        elif len(bound.arms) == 1 and not bound.outer and not bound.broken:
            every = self.voice.every(bound.shared(bound.arms[0]), SHARED)
            got = by_count(centre[1], "that is its mine too", "those are its mines too")
            said.append(f"It touches {every}, so {got}.")
        else:
            gives = f"{capital(self._all_shared(bound))} give it {least}{self._sum(bound)}"
            said.append(f"{gives}: {'too many' if bound.broken else 'all that it needs'}.")
        if bound.broken:
            return [*arms, said]
        safe = (
            [self._so_other("the" if centre[0] == COUNTER else "its", rest, mines=False)]
            if rest
            else []
        )
        if not bound.outer:
            return [*arms, said, safe]
        no_more = (
            f"{self._arm_names(bound)} can put no more than that in {self._all_shared(bound)}."
        )
        mines = self._so_other(self._whose(bound), bound.outer, mines=True)
        return [*arms, said + safe, [capital(no_more), mines]]
