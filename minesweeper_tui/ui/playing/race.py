"""A race in the panel: the time to beat, and how far each player has come."""

from minesweeper_tui.engine.measures import measure
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.panel import meter
from minesweeper_tui.ui.frame import TIE, Line
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.results import race_goal

_NAME, _WIDEST = 7, 44


def race_lines(session: Session, width: int) -> list[Line]:
    """Shares are of the board's 3BV. Where the rival has been is never shown."""
    rival = session.rival
    if rival is None or session.game.layout is None:
        return []
    bbbv, solved, _ = measure(session.game.board)
    room = min(width, _WIDEST) - _NAME
    lines: list[Line] = [[(race_goal(rival), Style.STRONG)]]
    for name, done in (("You", solved), ("Rival", rival.solved_at(session.ms))):
        lines.append([(name.ljust(_NAME, TIE), Style.TEXT), *meter(room, done / bbbv)])
    return lines
