"""A game's board on the screen, for every screen that shows one."""

from typing import TYPE_CHECKING

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.ui.board.odds import draw_odds
from minesweeper_tui.ui.board.view import FATAL, draw_board, draw_marks, loss_marks, remark_marks
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.wording.game import mines_shown
from minesweeper_tui.wording.remarks import Remark

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis


class BoardPane:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.viewport = Viewport(game.grid)
        self._drawn: object = None
        self._board = Frame(0, 0)
        self.refresh()

    def refresh(self, *, show_mines: bool = True) -> None:
        """Call after each move."""
        lost = self.game.outcome is Outcome.LOST
        self._show_mines = show_mines
        self._shown = mines_shown(self.game) if lost and show_mines else self.game.position

    def draw(
        self,
        frame: Frame,
        cursor: int,
        remark: Remark | None = None,
        odds: "Analysis | None" = None,
    ) -> None:
        viewport, at = self.viewport, self.viewport.geometry
        # Most keys move only the cursor, so the bare board is kept from frame to frame.
        state = frame.width, frame.height, viewport.x, viewport.y, self._shown
        if state != self._drawn:
            self._drawn, self._board = state, Frame(frame.width, frame.height)
            draw_board(self._board, viewport, self._shown)
        frame.copy_rows(self._board, at.label_top, at.top + at.rows + 1 - at.label_top)
        if odds:
            draw_odds(frame, self.viewport, self._shown, odds)
        marks = remark_marks(remark) if remark else {}
        for cell, mark in loss_marks(self.game, self.viewport).items():
            if self._show_mines or mark is FATAL:
                marks[cell] = mark
        draw_marks(frame, self.viewport, self._shown, marks, cursor)
