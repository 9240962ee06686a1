"""A game's share code, for both modes."""

from minesweeper_tui.formats.tatham import share_code
from minesweeper_tui.play.session import Session

TOO_LONG = "too long to show; minesweeper export last --format tatham prints it"
_LONGEST_PRINTED = 3000


def code_of(session: Session) -> str:
    """The game's share code, which is empty until the mines are laid."""
    layout = session.shared_layout()
    return share_code(layout) if layout else ""


def share_line(session: Session) -> str:
    """The line that gives the share code, or says how to get one too long to print."""
    code = code_of(session)
    return f"Share code: {code if len(code) <= _LONGEST_PRINTED else TOO_LONG}"
