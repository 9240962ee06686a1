"""A hint in steps, so that a player takes only the help they want."""

from collections.abc import Callable

from minesweeper_tui.coach.guesses import BestGuess, Drawback
from minesweeper_tui.coach.hints import Hint, OnlyMines, SafeMove, hint
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.explain.reasons import MineCount, Reason
from minesweeper_tui.wording.game import count, listed, percent
from minesweeper_tui.wording.reasons import Remark, remark_on

_LONGEST_CHAIN = 6
_DRAWBACKS = {
    Drawback.NONE: "and about as good",
    Drawback.WINS_LESS: "but wins only {0}",
    Drawback.DEAD: "but its number would tell you nothing",
    Drawback.LESS_PROGRESS: "but {best} more often leads to a safe cell: {0} against {1}",
    Drawback.LESS_FIFTY_FIFTY: (
        "but part of the risk at {best} is a 50/50 that you would meet anyway"
    ),
    Drawback.WORSE_MOVES: "but {best} leads to better moves",
}


def hinting(session: Session) -> Callable[[], list[Remark]]:
    """The work of finding a hint. It holds nothing that later moves change, so it may run aside."""
    if session.first_is_safe:
        return lambda: [Remark("The first reveal is safe wherever you make it.")]
    session.assist(Assist.HINT)
    position, cursor, fair = session.game.position, session.cursor, session.deal is Deal.FAIR
    return lambda: hint_steps(position, hint(position, cursor), fair=fair)


def hint_steps(position: Position, found: Hint, *, fair: bool = False) -> list[Remark]:
    """Whether there is a safe move; where to look; then why, one reason at a time."""
    if isinstance(found, OnlyMines):
        return [Remark("No safe cell is left: only mines are.", mines=found.mines)]
    if not isinstance(found, SafeMove):
        return _guess_steps(position, found, fair)
    reasons, wrong = found
    flags = " No flag is provably wrong." if FLAGGED in position.glyphs else ""
    steps = whys(position, reasons)
    if wrong:
        flags = f" {count(len(wrong), 'flag')} {'is' if len(wrong) == 1 else 'are'} provably wrong."
        off = listed([position.grid.name(cell) for cell in reasons[-1].safe if cell in wrong][:3])
        steps[-1] = steps[-1]._replace(text=f"{steps[-1].text} Take the flag off {off}.")
    return [Remark(f"There is a safe move.{flags}"), _where(position, reasons), *steps]


def whys(position: Position, reasons: list[Reason]) -> list[Remark]:
    """A remark for each reason. The mines that earlier ones found stay marked."""
    remarks: list[Remark] = []
    found: tuple[int, ...] = ()
    *earlier, last = reasons
    if isinstance(last.rule, MineCount) and len(earlier) > _LONGEST_CHAIN:
        # The counter rests on every mine of the board, which is too many to go through.
        found = tuple(dict.fromkeys(mine for reason in earlier for mine in reason.mines))
        text = f"The {len(found)} marked cells are mines, each by the numbers around it."
        text += f" Flagged, they leave {last.rule.left}."
        remarks, earlier = [Remark(text, mines=found, unnamed=True)], []
    for reason in (*earlier, last):
        found = tuple(dict.fromkeys(reason.mines + found))
        remarks.append(remark_on(position, reason)._replace(mines=found))
    return remarks


def _where(position: Position, reasons: list[Reason]) -> Remark:
    counter = isinstance(reasons[-1].rule, MineCount)
    cited = reasons[-1:] if counter else reasons
    clues = tuple(dict.fromkeys(at for reason in cited for at, _, _ in reason.clues))
    names = [f"the {chr(position.glyphs[at])} at {position.grid.name(at)}" for at in clues]
    if len(clues) > 4:
        names[3:] = [f"{len(names) - 3} more marked clues"]
    if counter or not names:
        names.append("the mine counter")
    return Remark(f"Look at {listed(names)}.", clues, unnamed=len(clues) > 4)


def risk_of(risk: float, exact: bool) -> str:
    return f"{'a' if exact else 'an estimated'} risk of {percent(risk, 1)}"


def _guess_steps(position: Position, guess: BestGuess, fair: bool) -> list[Remark]:
    first = "No cell is provably safe, and no flag is provably wrong: you must guess."
    if not guess.exact:
        first = "No safe move was found, but this position is too large to search to the end."
    odds, case = risk_of(guess.risk, guess.exact), _case_for(position.grid, guess)
    if fair:
        first += " The deal is fair, so any guess that could be safe is safe."
        odds, case = f"{odds} on a classic deal", ""
    best = f"The best guess is {position.grid.name(guess.cell)}, with {odds}."
    if position.glyphs[guess.cell] == FLAGGED:
        best += " Take its flag off first."
    return [Remark(first), *(Remark(text, guess=guess.cell) for text in (best, case) if text)]


def _case_for(grid: Grid, guess: BestGuess) -> str:
    """Why the best guess beats the safest cell, and the chance of winning if it is known."""
    said = ["This 50/50 can never be resolved, so take it now."] if guess.fifty_fifty else []
    if guess.wins is not None:
        said.append(f"Best play wins {percent(guess.wins, 1)} of games from here.")
    if rival := guess.rival:
        places = 1 if rival.drawback is Drawback.WINS_LESS else 0
        figures = (percent(figure, places) for figure in rival.figures)
        but = _DRAWBACKS[rival.drawback].format(*figures, best=grid.name(guess.cell))
        name = grid.name(rival.cell).capitalize()
        said.append(f"{name} is safer, at {percent(rival.risk, 1)}, {but}.")
    return " ".join(said)
