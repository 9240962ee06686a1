"""The move to play."""

from minesweeper_tui.solver.analysis import Analysis


def best_move(analysis: Analysis) -> int | None:
    """A safe cell if there is one, else the best guess; None if only mines are left."""
    return analysis.safe[0] if analysis.safe else best_guess(analysis)


def best_guess(analysis: Analysis) -> int | None:
    """The lowest risk. Ties go to the fewest unknown neighbours, which most often opens more."""
    known = analysis.known
    lanes = known.lanes
    crowd = lanes.around(known.unknown)
    neighbours = lanes.unpack(crowd)
    choices = [(risk, neighbours[cell], cell) for cell, risk in analysis.frontier.items()]
    if interior := known.interior():
        crowds = lanes.unpack(crowd & interior * 15)
        cell = next(cell for size in range(1, 10) if (cell := crowds.find(size)) >= 0)
        choices.append((analysis.interior_risk, neighbours[cell], cell))
    return min(choices)[2] if choices else None
