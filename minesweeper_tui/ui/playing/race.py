"""A race in the panel: the time to beat, and how far each player has come."""

from minesweeper_tui.engine.measures import measure
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.geometry import Box
from minesweeper_tui.ui.board.panel import meter
from minesweeper_tui.ui.frame import TIE, Line, wrap
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.results import race_goal, race_in_brief

_NAME, _WIDEST = 6, 50


def race_lines(session: Session, box: Box) -> list[Line]:
    """Return the time to beat, and how much of the 3BV each player has done."""
    rival = session.rival
    if rival is None or session.game.layout is None:
        return []
    bbbv, solved, _ = measure(session.game.board)
    shares = {
        "You": solved / bbbv,
        "Rival": rival.solved_at(int(session.clock.seconds) * 1000) / bbbv,
    }
    # A name goes to the next row whole.
    time, bracket, name = race_goal(rival).partition("(")
    goal: Line = [(time + bracket + name.replace(" ", TIE), Style.STRONG)]
    if len(wrap(goal, box.width)) + len(shares) > box.height:
        return [[(race_in_brief(rival, shares), Style.STRONG)]]
    return [goal, _meters(shares, box.width)]


def _meters(shares: dict[str, float], width: int) -> Line:
    """Return the meters as one paragraph of full rows, so that no gap comes between them."""
    room = min(width, _WIDEST) - _NAME
    line: Line = []
    for name, share in shares.items():
        line += [(name.ljust(_NAME, TIE), Style.TEXT), *meter(room, share)]
        line.append((f"{TIE * (width - _WIDEST)} ", Style.QUIET))
    return line
