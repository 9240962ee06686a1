"""The risk of each covered cell, drawn in its place."""

from bisect import bisect
from typing import TYPE_CHECKING

from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, Position
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.styles import RISK_STYLES, Style
from minesweeper_tui.wording.game import percent

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis

_SHADES = (0.12, 0.28, 0.45, 0.65)


def draw_odds(frame: Frame, viewport: Viewport, position: Position, odds: "Analysis") -> None:
    width = viewport.geometry.cell_width
    for cell in viewport.cells():
        glyph, risk, spot = position.glyphs[cell], odds.risk(cell), viewport.spot(cell)
        if risk is None or spot is None:
            continue
        if glyph in UNFLAGGED:
            text, style = _tile(risk, width)
            frame.put(spot[0] - 1, spot[1], text.ljust(width), style)
        elif glyph == FLAGGED and risk == 0:
            frame.put(spot[0] - 1, spot[1], "xF".ljust(width), Style.WRONG_FLAG)


def _tile(risk: float, width: int) -> tuple[str, int]:
    """A risk is two characters, so that it cannot be taken for a clue."""
    if risk in (0, 1):
        return (" *", Style.PROVED_MINE) if risk else (" +", Style.PROVED_SAFE)
    style = RISK_STYLES[bisect(_SHADES, risk)]
    if width == 2:
        return f".{min(9, max(1, round(risk * 10)))}", style
    return f"{min(99, max(1, round(risk * 100))):02}", style


def risk_text(odds: "Analysis", cell: int) -> str:
    risk = odds.risk(cell)
    if risk is None:
        return "Odds on"
    about = "" if odds.exact or risk in (0, 1) else "about "
    return f"Risk {about}{percent(risk, 2 if odds.exact and 0 < risk < 1 else 0)}"
