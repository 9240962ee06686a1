"""Hints in steps, so that a player takes only the help they want."""

from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.reasons import MineCount, Reason
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.guess.choice import Guesser
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.guesses import case_for, odds_of
from minesweeper_tui.wording.reasons import sentence
from minesweeper_tui.wording.remarks import Remark

_LONGEST_CHAIN = 6


def remark_on(position: Position, reason: Reason) -> Remark:
    clues = tuple(at for at, _, _ in reason.clues)
    return Remark(sentence(position, reason), clues, reason.safe, reason.mines)


def hint(position: Position, cursor: int, *, fair: bool = False) -> list[Remark]:
    """Whether there is a safe move; where to look; then why, one reason at a time."""
    analysis = analyze(position)
    if not analysis.safe:
        return _without_safe_cell(position, analysis, fair)
    wrong = [cell for cell in analysis.safe if position.glyphs[cell] == FLAGGED]
    reasons = explain(position, analysis, wrong or analysis.safe, cursor)
    flags = "No flag is provably wrong." if FLAGGED in position.glyphs else ""
    if wrong:
        flags = f"{count(len(wrong), 'flag')} {'is' if len(wrong) == 1 else 'are'} provably wrong."
    steps = whys(position, reasons)
    if wrong:
        off = listed([position.grid.name(cell) for cell in reasons[-1].safe if cell in wrong][:3])
        steps[-1] = steps[-1]._replace(text=f"{steps[-1].text} Take the flag off {off}.")
    return [Remark(f"There is a safe move. {flags}".strip()), _where(position, reasons), *steps]


def whys(position: Position, reasons: list[Reason]) -> list[Remark]:
    """A remark for each reason. The mines that earlier ones found stay marked."""
    remarks: list[Remark] = []
    found: tuple[int, ...] = ()
    *earlier, last = reasons
    if isinstance(last.rule, MineCount) and len(earlier) > _LONGEST_CHAIN:
        # The counter rests on every mine of the board, which is too many to go through.
        found = tuple(dict.fromkeys(mine for reason in earlier for mine in reason.mines))
        text = f"The {len(found)} marked cells are mines, each by the numbers around it."
        remarks, earlier = (
            [Remark(f"{text} Flagged, they leave {last.rule.left}.", mines=found)],
            [],
        )
    for reason in (*earlier, last):
        found = tuple(dict.fromkeys(reason.mines + found))
        remarks.append(remark_on(position, reason)._replace(mines=found))
    return remarks


def _where(position: Position, reasons: list[Reason]) -> Remark:
    counter = isinstance(reasons[-1].rule, MineCount)
    cited = reasons[-1:] if counter else reasons
    clues = tuple(dict.fromkeys(at for reason in cited for at, _, _ in reason.clues))
    names = [f"the {chr(position.glyphs[at])} at {position.grid.name(at)}" for at in clues]
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} more marked clues"]
    if counter or not names:
        names.append("the mine counter")
    return Remark(f"Look at {listed(names)}.", clues)


def _without_safe_cell(position: Position, analysis: Analysis, fair: bool) -> list[Remark]:
    if not analysis.known.unknown:
        return [Remark("No safe cell is left: only mines are.", mines=tuple(analysis.mines))]
    first = "No cell is provably safe, and no flag is provably wrong: you must guess."
    if not analysis.exact:
        first = "No safe move was found, but this position is too large to search to the end."
    promise = " The deal is fair, so any guess that could be safe is safe." * fair
    guesser = Guesser(analysis)
    cell = guesser.best.cell
    unflag = " Take its flag off first." * (position.glyphs[cell] == FLAGGED)
    odds = odds_of(analysis, cell) + " on a classic deal" * fair
    best = f"The best guess is {position.grid.name(cell)}, with {odds}.{unflag}"
    steps = (best,) if fair else (best, case_for(guesser))
    return [Remark(first + promise), *(Remark(text, guess=cell) for text in steps if text)]
