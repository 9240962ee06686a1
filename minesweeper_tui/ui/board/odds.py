"""The risk of each covered cell, as a heat map with figures."""

from bisect import bisect
from collections.abc import Container
from typing import TYPE_CHECKING

from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, Position
from minesweeper_tui.ui.board.tiles import Tile
from minesweeper_tui.ui.board.view import MINE, SAFE, WRONG_FLAG, BoardView, Mark
from minesweeper_tui.ui.frame import TIE, Line
from minesweeper_tui.ui.styles import RISK_STYLES, Style
from minesweeper_tui.wording.game import percent

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis

_SHADES = (0.1, 0.2, 0.35, 0.5, 0.7)


class Odds:
    """An analysis as the board and the panel show it."""

    def __init__(self, analysis: "Analysis") -> None:
        self.analysis = analysis
        self.open_field = analysis.interior_risk if analysis.known.interior() else None
        """The one risk of all the cells that touch no number."""

    def shade(self, view: BoardView, position: Position, marked_cells: Container[int]) -> None:
        for cell, tile in view.tiles.items():
            risk, glyph = self.analysis.risk(cell), position.glyphs[cell]
            if cell in marked_cells:
                continue
            if glyph == FLAGGED and risk == 0:
                view.mark(cell, WRONG_FLAG)
            elif glyph in UNFLAGGED and risk in (0, 1):
                _mark_proved(view, cell, MINE if risk else SAFE)
            elif glyph in UNFLAGGED and risk and cell in self.analysis.frontier:
                view.tiles[cell] = _figured(tile, risk, view)

    def lines(self, cursor: int, tile_width: int) -> list[Line]:
        """The key to the map, and the figures that are not on it."""
        risk = self.analysis.risk(cursor)
        here = "" if risk is None else f" here: {self._figure(risk)}"
        head: Line = [(f"Chance of a mine{here}", Style.STRONG)]
        key: Line = [SAFE, (f"{TIE}safe  ", Style.QUIET), MINE, (f"{TIE}mine", Style.QUIET)]
        if tile_width == 2:
            key += [("  ", Style.QUIET), (".3", RISK_STYLES[2]), (" about 3 in 10", Style.QUIET)]
        if self.open_field is None:
            return [head, key]
        field = f"Away from the numbers: {self._figure(self.open_field)}"
        return [head, [(field, Style.TEXT)], key]

    def _figure(self, risk: float) -> str:
        if risk in (0, 1):
            return percent(risk)
        return percent(risk, 1) if self.analysis.exact else f"about {percent(risk)}"


def _mark_proved(view: BoardView, cell: int, mark: Mark) -> None:
    """Mark a certain cell. Narrow tiles have no space between them, so there the sign is alone."""
    sign, style = mark
    if view.tile_set.width > 2:
        view.mark(cell, mark)
    else:
        view.tiles[cell] = Tile(f" {sign} ", style, style, raised=True)


def _figured(tile: Tile, risk: float, view: BoardView) -> Tile:
    """Put a risk on a tile: never as a lone digit, which could be taken for a clue."""
    style, figure = RISK_STYLES[bisect(_SHADES, risk)], f"{min(99, max(1, round(risk * 100))):2}%"
    if view.tile_set.has_room_for_note:
        return Tile(tile.face, style, style, raised=True, note=figure)
    if view.tile_set.width == 2:
        figure = f".{min(9, max(1, round(risk * 10)))} "
    return Tile(figure, style, style, raised=True)
