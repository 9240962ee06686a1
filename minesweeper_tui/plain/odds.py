"""The odds in words: what is certain, then the lowest risks."""

from itertools import groupby, islice

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.wording.game import listed
from minesweeper_tui.wording.hints import FIRST_IS_SAFE, chance
from minesweeper_tui.wording.pages import capital

_NAMED_CELLS, _NAMED_RISKS = 8, 3


def odds(session: Session) -> list[str]:
    """Return the sentences that give the odds of a game in play."""
    if session.first_is_safe:
        return FIRST_IS_SAFE.sentences
    position = session.game.position
    analysis, glyphs = analyze(position), position.glyphs
    certain = {
        "Safe": [cell for cell in analysis.safe if glyphs[cell] != FLAGGED],
        "Flagged, but safe": [cell for cell in analysis.safe if glyphs[cell] == FLAGGED],
        "Mines with no flag yet": [cell for cell in analysis.mines if glyphs[cell] != FLAGGED],
    }
    lines = [
        f"{name}: {_first_names(session.grid, cells)}." for name, cells in certain.items() if cells
    ]
    if not analysis.safe:
        lines.insert(0, "No cell is sure to be safe." if analysis.exact else "No safe cell found.")
        if session.deal is Deal.FAIR:
            lines.insert(1, "On this deal, any guess that could be safe is safe.")
    return lines + _risks(analysis)


def _risks(analysis: Analysis) -> list[str]:
    """A sentence for each of the lowest risks, and one for the cells far from any number."""

    def figure(cell: int) -> str:
        return chance(analysis.frontier[cell], analysis.exact)

    doubtful = [cell for cell in analysis.frontier if analysis.risk(cell) not in (0, 1)]
    doubtful.sort(key=analysis.frontier.__getitem__)
    lines = [
        capital(f"{risk} chance of a mine: {_first_names(analysis.grid, sorted(cells))}.")
        for risk, cells in islice(groupby(doubtful, figure), _NAMED_RISKS)
    ]
    if len(set(map(figure, doubtful))) > _NAMED_RISKS:
        lines.append("The other doubtful cells next to numbers are riskier.")
    if analysis.known.interior():
        risk = chance(analysis.interior_risk, analysis.exact)
        lines.append(capital(f"{risk} chance of a mine: each cell that touches no number."))
    return lines


def _first_names(grid: Grid, cells: list[int]) -> str:
    """The names of the first few cells, and a count of the rest."""
    names = [grid.name(cell) for cell in cells[:_NAMED_CELLS]]
    if len(cells) > _NAMED_CELLS:
        names.append(f"{len(cells) - _NAMED_CELLS} more")
    return listed(names)
