"""The part that screens share: a board that is drawn, scrolled, and steered by keys and mouse."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.position import Position
from minesweeper_tui.ui.board.navigation import destination
from minesweeper_tui.ui.board.odds import draw_odds
from minesweeper_tui.ui.board.view import FATAL, Mark, draw_board, draw_marks, loss_marks
from minesweeper_tui.ui.board.viewport import Viewport
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.wording.game import shown

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis

_WHEEL_CELLS, _BROUGHT = 3, 20


class BoardPane:
    """It shows a position, which need not come from a game. What a move does is the screen's."""

    def __init__(self, position: Position, cursor: int) -> None:
        self.position = position
        self.cursor = cursor
        self.viewport = Viewport(position.grid)
        self._loss: Mapping[int, Mark] = {}
        self._drawn: object = None
        self._board = Frame(0, 0)

    @property
    def message_top(self) -> int:
        return self.viewport.geometry.message_top

    def show(self, game: Game, *, show_mines: bool = True) -> None:
        """Call this after each move."""
        self.position = shown(game, show_mines)
        marks = loss_marks(game) if game.outcome is Outcome.LOST else {}
        self._loss = {cell: mark for cell, mark in marks.items() if show_mines or mark is FATAL}

    def steer(self, command: Command, *, wrap: bool) -> bool:
        """Move the cursor, and say whether the command was about that."""
        cell = destination(self.position, self.cursor, command, wrap=wrap)
        self.cursor = cell or self.cursor
        return cell is not None

    def point(self, click: Click) -> bool:
        """Put the cursor under the mouse, and say whether that is on the board."""
        if cell := self.viewport.cell_at(click.column, click.row):
            self.cursor = self.viewport.held = cell
        return cell is not None

    def scroll(self, wheel: Wheel) -> None:
        dx, dy = wheel.dx * _WHEEL_CELLS, wheel.dy * _WHEEL_CELLS
        if self.viewport.geometry.rows == self.position.height:
            dx, dy = dx + dy, 0
        self.cursor = self.viewport.scroll(dx, dy, self.cursor)

    def bring(self, cells: Sequence[int]) -> None:
        """Scroll to cells that are out of view, and take the cursor along."""
        if not all(map(self.viewport.spot, cells[:_BROUGHT])):
            self.cursor = cells[0]
            self.viewport.centre_on(self.cursor)

    def fit(self, width: int, height: int) -> None:
        self.viewport.follow(self.cursor, width, height)

    def draw(self, frame: Frame, marks: Mapping[int, Mark], odds: "Analysis | None" = None) -> None:
        viewport, at = self.viewport, self.viewport.geometry
        # Most keys move only the cursor, so the bare board is kept from frame to frame.
        state = frame.width, frame.height, viewport.x, viewport.y, self.position
        if state != self._drawn:
            self._drawn, self._board = state, Frame(frame.width, frame.height)
            draw_board(self._board, viewport, self.position)
        frame.copy_rows(self._board, at.label_top, at.top + at.rows + 1 - at.label_top)
        if odds:
            draw_odds(frame, viewport, self.position, odds)
        draw_marks(frame, viewport, self.position, {**marks, **self._loss}, self.cursor)
