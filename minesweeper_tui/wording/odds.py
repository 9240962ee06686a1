"""Where a percentage comes from, in figures that a reader can add up."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from minesweeper_tui.coach.cells import Doubt
from minesweeper_tui.coach.odds import Share, Ways
from minesweeper_tui.solver.count.cases import Case
from minesweeper_tui.wording.game import count, percent
from minesweeper_tui.wording.pages import (
    ASKED,
    KNOWN_MINE,
    KNOWN_SAFE,
    SHARED,
    Page,
    Paragraph,
    Voice,
    by_count,
    capital,
)

_MOST_CASES, _MOST_WAYS, _MOST_WEIGHT, _MOST_PLACES = 3, 999, 999, 3
"""Past these, a sum is too long to follow."""


def odds_pages(voice: Voice, doubt: Doubt) -> list[Page]:
    """The sum behind a risk where it is short, and otherwise how the risk was found."""
    title, found = f"Why {percent(doubt.risk)}", doubt.reckoning
    if isinstance(found, Share) and (said := _share(voice, doubt, found)):
        return [voice.page(title, *said)]
    if isinstance(found, Ways) and (weights := _short_weights(doubt, found.cases)):
        return _ways_pages(voice, title, doubt, found, weights)
    cell = voice.the([doubt.cell], ASKED)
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
    cell = capital(voice.the([doubt.cell], ASKED))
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
    cell, cases = voice.sign([doubt.cell], ASKED), ways.cases
    others = voice.sign(ways.others, SHARED)
    where = f"the {cell} and {others} cells"
    if voice.spoken:
        where = voice.recall([doubt.cell, *ways.others], SHARED)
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
    kinds = (ways.mines, KNOWN_MINE, "a mine", "mines"), (ways.safe, KNOWN_SAFE, "safe", "safe")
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
    said = ["A way is likelier if it leaves more ways to lay the rest of the mines."]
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
