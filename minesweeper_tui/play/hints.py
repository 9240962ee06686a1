"""Hints in steps, so that a player takes only the help they want."""

from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.play.remarks import Remark
from minesweeper_tui.play.sentences import sentence
from minesweeper_tui.play.words import count, listed, percent
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain import explain
from minesweeper_tui.solver.guess import best_guess
from minesweeper_tui.solver.reasons import Counter, Reason


def remark_on(position: Position, reason: Reason) -> Remark:
    clues = tuple(at for at, _, _ in reason.clues)
    return Remark(sentence(position, reason), clues, reason.safe, reason.mines)


def hint(position: Position, cursor: int, *, fair: bool = False) -> list[Remark]:
    """Whether there is a safe move; where to look; then why, one reason at a time."""
    analysis = analyze(position)
    if not analysis.safe:
        return _without_safe_cell(analysis, fair)
    wrong = [cell for cell in analysis.safe if position.glyphs[cell] == FLAGGED]
    reasons = explain(position, analysis, wrong or analysis.safe, cursor)
    flags = "No flag is provably wrong." if FLAGGED in position.glyphs else ""
    if wrong:
        flags = f"{count(len(wrong), 'flag')} {'is' if len(wrong) == 1 else 'are'} provably wrong."
    whys = [remark_on(position, reason) for reason in reasons]
    for index, why in enumerate(whys):
        found = tuple(mine for reason in reasons[:index] for mine in reason.mines)
        whys[index] = why._replace(mines=why.mines + found)
    if wrong:
        whys[-1] = whys[-1]._replace(text=f"{whys[-1].text} Take the flag off.")
    return [Remark(f"There is a safe move. {flags}".strip()), _where(position, reasons), *whys]


def _where(position: Position, reasons: list[Reason]) -> Remark:
    counter = isinstance(reasons[-1].rule, Counter)
    cited = reasons[-1:] if counter else reasons
    clues = tuple(dict.fromkeys(at for reason in cited for at, _, _ in reason.clues))
    names = [f"the {chr(position.glyphs[at])} at {position.grid.name(at)}" for at in clues]
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} more marked clues"]
    if counter or not names:
        names.append("the mine counter")
    return Remark(f"Look at {listed(names)}.", clues)


def _without_safe_cell(analysis: Analysis, fair: bool) -> list[Remark]:
    cell = best_guess(analysis)
    if cell is None:
        return [Remark("Every covered cell is a mine: flag them all.", mines=tuple(analysis.mines))]
    name, risk = analysis.grid.name(cell), percent(analysis.risk(cell) or 0, 1)
    if not analysis.exact:
        return [
            Remark("I found no safe move, but this position is too large to search to the end."),
            Remark(f"The best guess I see is {name}, with an estimated {risk} risk.", guess=cell),
        ]
    promise = " Under the fair deal, a guess that could be safe will be." * fair
    return [
        Remark(
            f"No cell is provably safe, and no flag is provably wrong: you must guess.{promise}"
        ),
        Remark(f"The best guess is {name}, with a {risk} risk.{promise}", guess=cell),
    ]
