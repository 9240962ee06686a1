"""Hints, and answers to "why this cell?", in pages, so that a player reads only what they want."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from minesweeper_tui.coach.cells import Doubt, Example, Number, Proved, Share, Ways, why
from minesweeper_tui.coach.hints import BestGuess, Drawback, Hint, OnlyMines, SafeMove, hint
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.count import Case
from minesweeper_tui.wording import pages as signs
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import count, listed, percent
from minesweeper_tui.wording.narrator import needs
from minesweeper_tui.wording.pages import Page, Paragraph, Voice, by_count, capital, opening_with

FIRST_IS_SAFE = Page("Hint", [["The first reveal is safe wherever you make it."]], {})
_NAMED_LETTERS = 6
_DRAWBACKS = {
    Drawback.NONE: "The two are about as good.",
    Drawback.WINS_LESS: "But after it, perfect play wins only {0} of games.",
    Drawback.DEAD: "But its number would tell you nothing new.",
    Drawback.LESS_PROGRESS: "But it leads to a sure move {1} of the time, and the best guess {0}.",
    Drawback.LESS_FIFTY_FIFTY: "But part of the best guess's risk is a 50/50 that you face anyway.",
    Drawback.WORSE_MOVES: "But it leaves you with riskier moves afterwards.",
}


def asking(session: Session, cell: int | None, *, spoken: bool = False) -> Callable[[], list[Page]]:
    """The work of finding an `answer`. It holds nothing that moves change, so it may run aside."""
    if session.first_is_safe:
        return lambda: [FIRST_IS_SAFE]
    voice = Voice(session.game.position, spoken=spoken)
    return partial(answer, voice, cell, session.cursor, session.deal)


def answer(voice: Voice, cell: int | None, cursor: int, deal: Deal | None = None) -> list[Page]:
    """The answer to "why this cell?" or, with no cell, a hint."""
    if cell is None:
        return hint_pages(voice, hint(voice.position, cursor), deal)
    return cell_pages(voice, why(voice.position, cell))


def hint_pages(voice: Voice, found: Hint, deal: Deal | None = None) -> list[Page]:
    """A hint: that there is a safe move, unless the deal promises one; where to look; why."""
    if isinstance(found, OnlyMines):
        are = by_count(found.mines, "is a mine", "are mines")
        left = f"{capital(voice.the(found.mines, signs.MINE))} {are}."
        return [voice.page("Hint", ["No safe cell is left.", left])]
    if not isinstance(found, SafeMove):
        return _guess_pages(voice, found, fair=deal is Deal.FAIR)
    proof = proof_pages(voice, found.steps, "Hint")
    news = []
    if wrong := found.wrong_flags:
        news = [f"{count(len(wrong), 'flag')} {by_count(wrong, 'is', 'are')} wrong."]
        off = [cell for cell in found.steps[-1].safe if cell in wrong]
        take = f"Take the {by_count(off, 'flag', 'flags')} off {voice.the(off, signs.SAFE)}."
        proof[-1].paragraphs.append([take])
        voice.page("")
    where = _where_to_look(voice, found)
    if deal is Deal.NO_GUESS:
        return [voice.page("Hint", news + where), *proof]
    return [Page("Hint", [["There is a safe move.", *news]], {}), voice.page("Hint", where), *proof]


def _where_to_look(voice: Voice, found: SafeMove) -> Paragraph:
    last = found.steps[-1]
    steps = [last] if last.counter else found.steps
    places = [at for at in voice.letters if any(at in step.places for step in steps)]
    names = [voice.number(at) if voice.spoken else voice.letter(at) for at in places]
    if len(names) > _NAMED_LETTERS and not voice.spoken:
        names = [f"the {len(names)} numbers with letters"]
    elif names and not voice.spoken:
        names[0] = f"the {by_count(names, 'number', 'numbers')} marked {names[0]}"
    if not names:
        return ["Look at the mine counter." if last.counter else "It takes the whole board to see."]
    counter = "the mine counter, and at " if last.counter else ""
    return [f"Look at {counter}{listed(names)}."]


def chance(risk: float, exact: bool = True) -> str:
    """A risk as a percentage, with "about" if it is an estimate."""
    return percent(risk) if exact else f"about {percent(risk)}"


def _guess_pages(voice: Voice, guess: BestGuess, *, fair: bool) -> list[Page]:
    first = ["No cell is sure to be safe, so you have to guess."]
    if not guess.exact:
        first = ["No safe move was found, but this board is too large to search fully."]
    if fair:
        first.append("This deal is fair: a guess that you are forced to make is always safe.")
    opening = voice.page("Hint", first)
    best = [f"The best guess is {voice.the([guess.cell], signs.GUESS)}."]
    if not fair:
        best.append(f"Its chance of being a mine is {chance(guess.risk, guess.exact)}.")
    if voice.position.glyphs[guess.cell] == FLAGGED:
        best.append("Take its flag off first.")
    reasons = [] if fair else _reasons_for(voice, guess)
    return [opening, voice.page("Hint: the best guess", best, *reasons)]


def _reasons_for(voice: Voice, guess: BestGuess) -> list[Paragraph]:
    """The chance of winning, if it is known, and why the best guess beats the safest cell."""
    said = []
    if guess.fifty_fifty:
        said.append("It is in a 50/50 that no number can ever settle, so guess now.")
    if guess.wins is not None:
        said.append(f"After it, perfect play wins {percent(guess.wins)} of games.")
    safer = guess.safer
    if safer is None or percent(safer.risk) == percent(guess.risk):
        return [said]
    cell = capital(voice.the([safer.cell], signs.SHARED))
    is_safer = f"{cell} is safer, at {percent(safer.risk)}."
    return [said, [is_safer, _DRAWBACKS[safer.drawback].format(*map(percent, safer.figures))]]


def cell_pages(voice: Voice, found: Proved | Doubt | Number) -> list[Page]:
    """The answer to "why this cell?"."""
    if isinstance(found, Number):
        return [_number_page(voice, found)]
    if isinstance(found, Proved):
        state = "a mine" if found.mine else "safe"
        steps = [f"It takes {len(found.steps)} steps to see why."] if found.steps[1:] else []
        first = voice.page("", [capital(f"{voice.this(found.cell)} is {state}."), *steps])
        return opening_with(first, proof_pages(voice, found.steps, "Why"))
    cell = voice.the([found.cell], signs.ASKED)
    odds = f"Its chance of being a mine is {chance(found.risk, found.exact)}."
    if found.as_mine is None or found.as_safe is None:
        unknown = f"This board is too large to tell if {cell} is a mine."
        how = [] if found.exact else ["That is an estimate, as not every way could be counted."]
        return [voice.page("Not known", [unknown, odds, *how])]
    return [
        voice.page("In doubt", [f"{capital(cell)} could be a mine, or it could be safe.", odds]),
        *_odds_pages(voice, found),
        voice.page("In doubt: it could be a mine", example(voice, found.cell, found.as_mine)),
        voice.page("In doubt: it could be safe", example(voice, found.cell, found.as_safe)),
    ]


def example(voice: Voice, cell: int, layout: Example) -> Paragraph:
    """Tell one way that the mines could lie."""
    mine = cell in layout.mines
    state = "a mine" if mine else "safe"
    said = [f"Suppose that {voice.the([cell], signs.ASKED)} were {state}."]
    if others := [other for other in layout.mines if other != cell]:
        more, cells = by_count(others, "a mine", "mines"), voice.the(others, signs.SUPPOSED_MINE)
        said.append(f"The numbers near it would fit with {more} in {cells}.")
    else:
        said.append("The numbers near it would fit with no other mine.")
    if layout.elsewhere:
        said.append(f"That leaves {count(layout.elsewhere, 'mine')} for the rest of the board.")
    return said


def _number_page(voice: Voice, found: Number) -> Page:
    if (number := voice.position.number(found.cell)) is None:
        return voice.page("This cell", ["This is a mine."])
    flags, covered = len(found.flags), found.covered
    need = number - flags
    said = [needs(voice, found.cell, need, [count(flags, "flag")] if flags else [])]
    if need > len(covered):
        said.append("It has too few covered cells for that.")
    elif need > 0:
        cells = voice.the(covered, signs.SHARED)
        if need == len(covered):
            said.append(f"Only {cells} can hold {by_count(need, 'it', 'them')}.")
        else:
            where = by_count(need, "That mine is in one of", "Those mines are among")
            said.append(f"{where} {cells}.")
    elif need == 0 and covered:
        trust = f"If {by_count(flags, 'the flag is', 'the flags are')} right, " if flags else ""
        cells = voice.the(covered, signs.SHARED)
        said.append(capital(f"{trust}{cells} {by_count(covered, 'is', 'are')} safe."))
    return voice.page("This number", said)


# Where a percentage comes from, in figures that a reader can add up.

_MOST_CASES, _MOST_WAYS, _MOST_WEIGHT, _MOST_PLACES = 3, 999, 999, 3
"""Past these, a sum is too long to follow."""


def _odds_pages(voice: Voice, doubt: Doubt) -> list[Page]:
    """The sum behind a risk where it is short, and otherwise how the risk was found."""
    title, found = f"Why {percent(doubt.risk)}", doubt.reckoning
    if isinstance(found, Share) and (said := _share(voice, doubt, found)):
        return [voice.page(title, *said)]
    if isinstance(found, Ways) and (weights := _short_weights(doubt, found.cases)):
        return _ways_pages(voice, title, doubt, found, weights)
    cell = voice.the([doubt.cell], signs.ASKED)
    how = [
        "The game counted every way to lay the mines that fits all the numbers.",
        f"The sum is too long to show, but {cell} is a mine in {percent(doubt.risk)} of them.",
    ]
    return [voice.page(title, how)]


def _share(voice: Voice, doubt: Doubt, share: Share) -> list[Paragraph] | None:
    """The risk away from the numbers: the mines that they leave over, spread evenly."""
    rounded = _rounded([share.mines], doubt.risk, lambda mines: mines[0] / share.cells)
    if rounded is None:
        return None
    (left,), total = rounded, voice.position.mines
    cell = capital(voice.the([doubt.cell], signs.ASKED))
    which = by_count(share.cells, "the only covered cell", f"one of {share.cells} covered cells")
    average = "" if share.mines.denominator == 1 else " on average"
    beside = f"{_figure(total - left)} {'is' if total - left == 1 else 'are'} beside numbers"
    return [
        [f"{cell} is {which} with no number beside {by_count(share.cells, 'it', 'them')}."],
        [
            f"Of the board's {count(total, 'mine')}, {beside}{average}.",
            f"That leaves {_figure(left)} for {count(share.cells, 'cell')}, "
            f"which is {percent(doubt.risk)}.",
        ],
    ]


def _ways_pages(
    voice: Voice, title: str, doubt: Doubt, ways: Ways, weights: list[Fraction]
) -> list[Page]:
    """Count the ways; and if some are likelier than others, weigh them on a second page."""
    cell, cases = voice.sign([doubt.cell], signs.ASKED), ways.cases
    others = voice.sign(ways.others, signs.SHARED)
    where = f"the {cell} and {others} cells"
    if voice.spoken:
        where = voice.recall([doubt.cell, *ways.others], signs.SHARED)
    fit = "the numbers and the mine counter" if ways.counter else "the numbers"
    opening = [*_certain(voice, ways), f"Count the ways to lay mines in {where} that fit {fit}."]
    counts = [[_counted(case, cell)] for case in cases]
    result = f"which is {percent(doubt.risk)}"
    mined = [case.mined for case in cases]
    every = [case.ways for case in cases]
    if all(case.weight == 1 for case in cases):
        alike = f"All are equally likely, so the chance is {sum(mined)} in {sum(every)}, {result}."
        return [voice.page(title, opening, *counts, [alike])]
    counted = voice.page(title, opening, *counts)
    sums = [
        f"So all the ways count as {_sum(every, weights)}.",
        f"Those with a mine at {cell} count as {_sum(mined, weights)}, {result} of that.",
    ]
    return [counted, Page(title, [_likelier(cases, weights), sums], counted.marks)]


def _certain(voice: Voice, ways: Ways) -> Paragraph:
    """Name the certain cells, which the count leaves out."""
    kinds = (
        (ways.mines, signs.KNOWN_MINE, "a mine", "mines"),
        (ways.safe, signs.KNOWN_SAFE, "safe", "safe"),
    )
    return [
        f"{capital(voice.the(cells, mark))} must be {by_count(cells, one, many)}."
        for cells, mark, one, many in kinds
        if cells
    ]


def _counted(case: Case, cell: str) -> str:
    mines = count(case.mines, "mine")
    if case.ways == 1:
        state = "a mine" if case.mined else "safe"
        return f"With {mines} there is 1 way, and {cell} is {state} in it."
    mined = case.mined or "none"
    return f"With {mines} there are {case.ways} ways, and {cell} is a mine in {mined} of them."


def _likelier(cases: Sequence[Case], weights: Sequence[Fraction]) -> Paragraph:
    """Compare each case with the least likely one."""
    least = min(cases, key=lambda case: case.weight)
    said = ["Some ways are likelier, as they leave more choices for the other mines."]
    for case, weight in zip(cases, weights, strict=True):
        if case is not least:
            about = "" if weight == case.weight else "about "
            times = "" if weight == 1 else f"{_figure(weight)} times "
            way = f"A way with {count(case.mines, 'mine')}"
            said.append(f"{way} is {about}{times}as likely as one with {least.mines}.")
    return said


def _short_weights(doubt: Doubt, cases: Sequence[Case]) -> list[Fraction] | None:
    """The weights to show, or None if the sum is too long."""
    weights = [case.weight for case in cases]
    ways = sum(case.ways for case in cases)
    if len(cases) > _MOST_CASES or ways > _MOST_WAYS or max(weights) > _MOST_WEIGHT:
        return None

    def risk(shown: list[Fraction]) -> Fraction:
        mined = _weighted([case.mined for case in cases], shown)
        return mined / _weighted([case.ways for case in cases], shown)

    return _rounded(weights, doubt.risk, risk)


def _rounded(
    figures: list[Fraction], risk: float, risk_from: Callable[[list[Fraction]], Fraction]
) -> list[Fraction] | None:
    """The figures with the fewest decimals that still give the same percentage."""
    for places in range(1, _MOST_PLACES + 1):
        shown = [round(figure, places) for figure in figures]
        if percent(float(risk_from(shown))) == percent(risk):
            return shown
    return None


def _weighted(counts: Sequence[int], weights: Sequence[Fraction]) -> Fraction:
    return sum((n * weight for n, weight in zip(counts, weights, strict=True)), Fraction())


def _sum(counts: Sequence[int], weights: Sequence[Fraction]) -> str:
    """A weighted sum written out, as in `10 x 7.5 + 50 = 125`."""
    pairs = zip(counts, weights, strict=True)
    terms = " + ".join(str(n) if w == 1 else f"{n} x {_figure(w)}" for n, w in pairs if n)
    total = _figure(_weighted(counts, weights))
    return total if terms == total else f"{terms} = {total}"


def _figure(value: Fraction) -> str:
    return f"{float(value):.{_MOST_PLACES}f}".rstrip("0").rstrip(".")
