"""The solver's steps in words that a beginner can check on the board, one idea to a sentence."""

from collections.abc import Iterator, Sequence

from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.solver.explain.steps import COUNTER, Bound, Single, Step, Supposition
from minesweeper_tui.wording.bounds import tell_bound
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.narrator import Narrator
from minesweeper_tui.wording.pages import ASKED, MINE, Page, Paragraph, Voice, capital

_LONGEST_CHAIN = 6
_LONGEST_LIST = 8
_ALONG_A_WALL = {
    "1-2-1": "The number beyond {} needs 1, so this is the 1-2-1 pattern.",
    "1-2-2-1": "The numbers beyond {} need 2 and 1, so this is the 1-2-2-1 pattern.",
}


def proof_pages(voice: Voice, steps: Sequence[Step], lead: str) -> list[Page]:
    """A proof, in a page or more a step. A long run of mines from single numbers takes one."""
    *earlier, last = steps
    plain = [step for step in earlier if isinstance(step.argument, Single) and step.mines]
    pages = []
    if len(plain) > _LONGEST_CHAIN:
        earlier = [step for step in earlier if step not in plain]
        mines = voice.the([mine for step in plain for mine in step.mines], MINE)
        found = [f"First, {mines} are mines.", "Each follows from one number beside it."]
        pages.append(voice.page(f"{lead}: the known mines", found))
    for number, step in enumerate((*earlier, last), 1):
        place = f" {number}/{len(earlier) + 1}" if earlier else ""
        pages += step_pages(voice, step, f"{lead}{place}: {topic(step)}")
    return pages


def step_pages(voice: Voice, step: Step, title: str = "") -> list[Page]:
    narrator = Narrator(voice, step)
    if isinstance(step.argument, Supposition):
        return [voice.page(title, *part, step=step) for part in _suppose(narrator, step.argument)]
    return [voice.page(title, *_tell(narrator, step.argument), _pattern(voice, step), step=step)]


def topic(step: Step) -> str:
    """What a step is about, for the title of its page."""
    if step.pattern:
        return "count the mines" if step.counter else f"the {step.pattern} pattern"
    if isinstance(step.argument, Single):
        return "find a mine" if step.mines else "find a safe cell"
    return "what if?" if isinstance(step.argument, Supposition) else "numbers together"


def _pattern(voice: Voice, step: Step) -> Paragraph:
    """Name a step's pattern, and say if its digits are not the numbers on the board."""
    if step.pattern is None or step.counter:
        return []
    if step.pattern in _ALONG_A_WALL:
        return [_ALONG_A_WALL[step.pattern].format(voice.letter(step.places[-1]))]
    low, high, *third = (clue.need for clue in step.argument.clues)
    if step.pattern == "1-2+" and high > 2:
        return ["This is the 1-2+ pattern: like 1-2, but with more mines to find."]
    if not third and (low != 1 or high > 2):
        return [f"This works like the {step.pattern} pattern."]
    if not step.known_mines:
        return [f"This is the {step.pattern} pattern."]
    flagged = all(voice.position.glyphs[cell] == FLAGGED for cell in step.known_mines)
    known = "flags" if flagged else "known mines"
    return [f"With the {known} taken off, this is the {step.pattern} pattern."]


def _tell(narrator: Narrator, argument: Single | Bound) -> list[Paragraph]:
    if isinstance(argument, Bound):
        return tell_bound(narrator, argument)
    return [(_tell_supposed_single if narrator.supposed else _tell_single)(narrator, argument)]


def _tell_single(narrator: Narrator, single: Single) -> Paragraph:
    (at, _, cells), said = single.clue, narrator.introduce(single.clue)
    if single.safe:
        return [*said, narrator.so_rest_safe(single.clue, cells)]
    known = narrator.step.known_mines or narrator.step.known_safe
    room = count(len(cells), "other covered cell" if known else "covered cell")
    it, has = capital(narrator.it(single.clue, said)), "has" if at == COUNTER else "touches"
    return [*said, f"{it} {has} only {room}.", narrator.so_those(cells)]


def _tell_supposed_single(narrator: Narrator, single: Single) -> Paragraph:
    clue, said = single.clue, narrator.introduce(single.clue)
    _, need, cells = clue
    it = narrator.it(clue, said)
    mines, safe = narrator.supposed_at(clue, mines=True), narrator.supposed_at(clue, mines=False)
    if need < 0:
        got = count(narrator.real_need(clue) - need, "mine")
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
    cell, mine = supposition.cell, supposition.mine
    before = narrator.supposed, narrator.tried
    suppose = "Now also suppose" if narrator.supposed else "Suppose"
    state = "a mine" if mine else "safe"
    opening = [[f"{suppose} that {narrator.voice.the([cell], ASKED)} were {state}."]]
    if narrator.tried is not None and not narrator.voice.spoken:
        first = narrator.sign((narrator.tried,), mines=narrator.supposed[narrator.tried])
        opening[0].insert(0, f"The cell that we tried before is now marked {first}.")
    narrator.supposed, narrator.tried = narrator.supposed | {cell: mine}, cell
    for link in supposition.links:
        narrator.mark_supposed()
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
    narrator.mark_supposed()
    wrong = f"That is impossible, so the cell that we tried cannot be {state}."
    yield [[wrong, f"{capital(_conclusion(narrator, supposition))}."]]


def _tell_search(narrator: Narrator, supposition: Supposition) -> Paragraph:
    """All that can be said where no short way was found."""
    letters = [narrator.voice.letter(at) for at in narrator.step.places]
    numbers = listed(letters) if 0 < len(letters) <= _LONGEST_LIST else "the lettered numbers"
    tried = f"The computer tried every way to fit {numbers if letters else 'the whole board'}."
    return [tried, f"In every one, {_conclusion(narrator, supposition)}."]


def _conclusion(narrator: Narrator, supposition: Supposition) -> str:
    cells, mines = (supposition.cell,), not supposition.mine
    sign = narrator.sign(cells, mines=mines)
    subject = sign if narrator.voice.spoken else f"the {sign} cell"
    return f"{subject} {narrator.are(cells, mines=mines)}"
