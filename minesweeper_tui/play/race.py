"""Racing the pace of another game on its board."""

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Outcome, WinRule
from minesweeper_tui.engine.measures import measure
from minesweeper_tui.play.results import Assist, Rival
from minesweeper_tui.play.session import Session

_LARGEST_AREA = 10_000


def race(other: Session, win: WinRule) -> Session:
    """A new game on another's board, opened where that one began."""
    layout = other.shared_layout()
    if other.grid.area > _LARGEST_AREA:
        raise InputError(f"a race takes a board of at most {_LARGEST_AREA:,} cells")
    if layout is None or not other.game.started:
        raise InputError("that game has no moves to race; --board plays its board")
    session = Session(Options(win=win).on(layout))
    session.assists, session.rival = {Assist.RACE}, _rival(other, other.player or "your rival")
    return session


def _rival(other: Session, name: str) -> Rival:
    """Its pace up to its first end. A win by flags has done the whole board too."""
    game, times = Game(other.grid, other.game.mines, other.game.win), list[int]()
    for move in other.game.log:
        change = game.apply(move)
        won = game.outcome is Outcome.WON
        if change.opened or won:
            bbbv, solved, _ = measure(game.board)
            times += [move.ms] * ((bbbv if won else solved) - len(times))
        if game.over:
            return Rival(name, move.ms if won else None, times)
    return Rival(name, None, times)
