"""The solver's steps in words that a beginner can check, one idea a page; or as data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Bound, Chain, Single, Step, Supposition, Tally
from minesweeper_tui.wording import pages as signs
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.narrator import ChainTeller, Narrator, added_up, needs, tell_bound
from minesweeper_tui.wording.pages import MARK, Page, Paragraph, Voice, by_count, capital

_LONGEST_RUN = 6
_LONGEST_LIST = 8
_ALONG_A_WALL = {
    "1-2-1": "The number beyond {} needs 1, so this is the 1-2-1 pattern.",
    "1-2-2-1": "The numbers beyond {} need 2 and 1, so this is the 1-2-2-1 pattern.",
}
Point = tuple[int, int]


def proof_pages(voice: Voice, steps: Sequence[Step], lead: str) -> list[Page]:
    """A proof, in a page or more a step. A long run of mines from single numbers takes one."""
    *earlier, last = steps
    plain = [step for step in earlier if isinstance(step.argument, Single) and step.mines]
    pages = []
    if len(plain) > _LONGEST_RUN:
        earlier = [step for step in earlier if step not in plain]
        mines = voice.the([mine for step in plain for mine in step.mines], signs.MINE)
        found = [f"First, {mines} are mines.", "Each follows from one number beside it."]
        pages.append(voice.page(f"{lead}: the known mines", found))
    for number, step in enumerate((*earlier, last), 1):
        place = f" {number}/{len(earlier) + 1}" if earlier else ""
        pages += step_pages(voice, step, f"{lead}{place}: {topic(step)}")
    return pages


def step_pages(
    voice: Voice, step: Step, title: str = "", *, only_clues: bool = False
) -> list[Page]:
    """The pages of a step. With `only_clues`, a pattern's other numbers get no letter."""
    narrator, argument = Narrator(voice, step), step.argument
    if isinstance(argument, Chain):
        parts = ChainTeller(narrator, argument.last).tell(argument.last, at_most=bool(step.safe))
        return [voice.page(title, *part, step=step) for part in parts]
    if isinstance(argument, Supposition):
        return [voice.page(title, *part, step=step) for part in _suppose(narrator, argument)]
    said = _tell(narrator, argument)
    whole_wall = step.pattern in _ALONG_A_WALL and not only_clues
    return [voice.page(title, *said, (_wall if whole_wall else _pattern)(voice, step), step=step)]


def topic(step: Step) -> str:
    """What a step is about, for the title of its page."""
    if step.pattern:
        return "count the mines" if step.counter else f"the {step.pattern} pattern"
    if isinstance(step.argument, Single):
        return "find a mine" if step.mines else "find a safe cell"
    if isinstance(step.argument, Chain):
        return "a chain"
    return "what if?" if isinstance(step.argument, Supposition) else "numbers together"


def _wall(voice: Voice, step: Step) -> Paragraph:
    """Name a pattern along a wall, with the numbers that complete it beyond the step's own two."""
    (low, high), position, said = step.places, voice.position, []
    digits = list(map(int, str(step.pattern).split("-")))
    places = [low + (high - low) * index for index in range(len(digits))]
    for at, need in zip(places[2:], digits[2:], strict=True):
        found = (position.number(at) or 0) - need
        noun = "flag" if len(position.around(at, bytes([FLAGGED]))) == found else "known mine"
        said.append(needs(voice, at, need, [count(found, noun)] if found else []))
    letters = listed(list(map(voice.letter, places)))
    return [*said, f"So {letters} make the {step.pattern} pattern."]


def _pattern(voice: Voice, step: Step) -> Paragraph:
    """Name a step's pattern, and say if its digits are not the numbers on the board."""
    if step.pattern is None or step.counter:
        return []
    if step.pattern in _ALONG_A_WALL:
        return [_ALONG_A_WALL[step.pattern].format(voice.letter(step.places[-1]))]
    low, high, *third = (clue.need for clue in step.argument.clues)
    if not third and (low != 1 or high > 2):
        return [f"This works like the {step.pattern} pattern."]
    if not step.known_mines:
        return [f"This is the {step.pattern} pattern."]
    flagged = all(voice.position.glyphs[cell] == FLAGGED for cell in step.known_mines)
    known = "flags" if flagged else "known mines"
    return [f"After subtracting the {known}, this is the {step.pattern} pattern."]


def _tell(narrator: Narrator, argument: Single | Bound | Tally) -> list[Paragraph]:
    if isinstance(argument, Tally):
        return _tell_tally(narrator, argument)
    if isinstance(argument, Bound):
        return tell_bound(narrator, argument)
    return [(_tell_supposed_single if narrator.supposed else _tell_single)(narrator, argument)]


def _tell_tally(narrator: Narrator, tally: Tally) -> list[Paragraph]:
    said = [sentence for clue in tally.clues for sentence in narrator.introduce(clue)]
    total, two = added_up([clue.need for clue in tally.numbers]), len(tally.numbers) == 2
    names = " or ".join(map(narrator.name, tally.numbers)) if two else "these numbers"
    shared = f"the shared {by_count(tally.safe, 'cell', 'cells')}"
    argued = [
        f"Each of those mines is beside {names}, which need {total}.",
        f"If one mine served {'both' if two else 'two'}, there would be a mine too many.",
        narrator.so(shared, tally.safe, mines=False),
    ]
    return [said, argued]


def _tell_single(narrator: Narrator, single: Single) -> Paragraph:
    cells, said = single.clue.cells, narrator.introduce(single.clue)
    if single.safe:
        return [*said, narrator.so_rest_safe(single.clue, cells)]
    known = narrator.step.known_mines or narrator.step.known_safe
    room = count(len(cells), "other covered cell" if known else "covered cell")
    it, has = capital(narrator.it(single.clue, said)), "has" if narrator.step.counter else "touches"
    return [*said, f"{it} {has} only {room}.", narrator.so_those(cells)]


def _tell_supposed_single(narrator: Narrator, single: Single) -> Paragraph:
    clue, said = single.clue, narrator.introduce(single.clue)
    _, need, cells = clue
    it = narrator.it(clue, said)
    mines, safe = narrator.supposed_at(clue, mines=True), narrator.supposed_at(clue, mines=False)
    if need < 0:
        got = count(narrator.real[clue.at].need - need, "mine")
        return [*said, f"But {mines} would give {it} {got}: too many."]
    if need == 0:
        full = f"{capital(mines)} would give {it} all that it needs."
        return [*said, *([full] if mines else []), narrator.so_rest_safe(clue, cells)]
    if mines:
        said.append(f"Counting {mines}, {it} would need {need} more.")
    room = f"only {count(len(cells), 'cell')}" if cells else "no cell"
    has = f"{it} would have {room} left"
    if safe:
        has = f"with {safe} safe, {has}"
    if single.broken:
        return [*said, f"But {has}{': too few' if cells else ' for that'}."]
    return [*said, f"{capital(has)}.", narrator.so_those(cells)]


def _suppose(narrator: Narrator, supposition: Supposition) -> Iterator[list[Paragraph]]:
    """Tell a supposition, a page for each link. Make each page before asking for the next."""
    if not supposition.links:
        yield [_tell_search(narrator, supposition)]
        return
    cell, mine, voice = supposition.cell, supposition.mine, narrator.voice
    before = narrator.supposed, narrator.tried
    suppose = "Now also suppose" if narrator.supposed else "Suppose"
    state = "a mine" if mine else "safe"
    opening = [[f"{suppose} that {voice.the([cell], signs.ASKED)} were {state}."]]
    if narrator.tried is not None and not voice.spoken:
        first = voice.sign([narrator.tried], narrator.mark(narrator.supposed[narrator.tried]))
        opening[0].insert(0, f"The cell that we tried before is now marked {first}.")
    narrator.supposed, narrator.tried = narrator.supposed | {cell: mine}, cell
    for link in supposition.links:
        narrator.mark_tried()
        if isinstance(link, Supposition):
            # Two suppositions would both call their cell `?`, so they cannot share a page.
            if opening:
                yield opening
            yield from _suppose(narrator, link)
        else:
            yield opening + _tell(narrator, link)
        opening = []
        if not link.broken:
            narrator.supposed |= dict.fromkeys(link.safe, False) | dict.fromkeys(link.mines, True)
    narrator.supposed, narrator.tried = before
    narrator.mark_tried()
    tried = voice.position.grid.name(cell) if voice.spoken else "the cell that we tried"
    wrong = f"The numbers would not fit if {tried} were {'a mine' if mine else 'safe'}."
    yield [[wrong, f"That is impossible, so {_conclusion(narrator, supposition)}."]]


def _tell_search(narrator: Narrator, supposition: Supposition) -> Paragraph:
    """All that can be said where no short way was found."""
    letters = [narrator.voice.letter(at) for at in narrator.step.places]
    numbers = listed(letters) if 0 < len(letters) <= _LONGEST_LIST else "the lettered numbers"
    tried = f"The computer tried every way to fit {numbers if letters else 'the whole board'}."
    return [tried, f"In every one, {_conclusion(narrator, supposition)}."]


def _conclusion(narrator: Narrator, supposition: Supposition) -> str:
    cells, mines = (supposition.cell,), not supposition.mine
    return f"{narrator.voice.the(cells, narrator.mark(mines))} {narrator.are(cells, mines=mines)}"


class ExplainedStep(NamedTuple):
    """One deduction. It follows from its clues, the flags that are right, and the earlier steps."""

    clues: dict[str, Point]
    """The numbers that it needs, by the letters that `lines` gives them."""
    counter: bool
    """Whether it needs the mine total."""
    safe: list[Point]
    mines: list[Point]
    pattern: str | None
    lines: list[str]
    marks: list[dict[str, list[Point]]]
    """For each line, the cells that its marks stand for. A long argument uses a mark again."""


def explained_steps(
    position: Position, safe: Sequence[int], mines: Sequence[int]
) -> list[ExplainedStep]:
    """The steps that lead to a safe cell, if any. `safe` and `mines` are all the certain cells."""
    steps = explain(position, mines, safe, safe[0]) if safe else []
    return [explained(position, step) for step in steps]


def explained(position: Position, step: Step) -> ExplainedStep:
    voice, xy = Voice(position), position.grid.xy
    pages = step_pages(voice, step, only_clues=True)
    for at in step.places:
        voice.letter(at)  # A very long argument does not name every clue.
    letters = set(voice.letters.values())
    return ExplainedStep(
        clues={letter: xy(at) for at, letter in voice.letters.items() if at in step.places},
        counter=step.counter,
        safe=list(map(xy, step.safe)),
        mines=list(map(xy, step.mines)),
        pattern=step.pattern,
        lines=[sentence for page in pages for sentence in page.sentences],
        marks=[
            {mark: list(map(xy, cells)) for mark, cells in _marked(page, sentence, letters).items()}
            for page in pages
            for paragraph in page.paragraphs
            for sentence in paragraph
        ],
    )


def _marked(page: Page, sentence: str, letters: set[str]) -> dict[str, list[int]]:
    """The cells of each mark in a sentence."""
    named: dict[str, set[int]] = {}
    for mark, tone in MARK.findall(sentence):
        if mark not in letters:
            exact = [cell for cell, shown in page.marks.items() if shown == mark + tone]
            toned = (cell for cell, shown in page.marks.items() if shown.partition("|")[0] == mark)
            named.setdefault(mark, set()).update(exact or toned)
    return {mark: sorted(cells) for mark, cells in named.items()}
