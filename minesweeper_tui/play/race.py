"""Racing the pace of another game on its board."""

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.board import measure
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Outcome, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.play.results import Assist, Rival
from minesweeper_tui.play.session import Session

_LARGEST_AREA = 10_000
_CELLS_MEASURED = 2_000_000
"""A measure reads the whole board, so a long game on a large one is measured every few moves."""


def race(other: Session, win: WinRule) -> Session:
    """A new game on another's board, opened where that one began."""
    layout = other.shared_layout()
    if other.grid.area > _LARGEST_AREA:
        raise InputError(f"a race takes a board of at most {_LARGEST_AREA:,} cells")
    if layout is None or layout.start is None or not other.game.started:
        raise InputError("there is no pace to race, since no safe cell was revealed first")
    session = Session(Options(win=win).on(layout))
    session.assists, session.rival = {Assist.RACE}, _rival(other, layout)
    return session


def _rival(other: Session, layout: Layout) -> Rival:
    """Return a game's pace, up to its first end. A win by flags has done the whole board too."""
    game, times = Game(other.grid, other.game.mines, other.game.win), list[int]()
    name = other.label or "the replay"
    # A fair deal may have moved the mines in play, and the 3BV must be that of the board raced.
    game.lay(layout)
    stride = 1 + len(other.game.log) * other.grid.area // _CELLS_MEASURED
    for number, move in enumerate(other.game.log):
        game.apply(move._replace(layout=None))
        if game.over:
            break
        if number % stride == 0:
            times += [move.ms] * (measure(game.board).solved_bbbv - len(times))
    won, ms = game.outcome is Outcome.WON, game.log[-1].ms
    bbbv, solved, _ = measure(game.board)
    times += [ms] * ((bbbv if won else solved) - len(times))
    return Rival(name, ms if won else None, times)
