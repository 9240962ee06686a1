"""Scrolling through more rows than the window holds."""

from collections.abc import Sequence
from typing import TypeVar

from minesweeper_tui.ui.chrome import draw_bar
from minesweeper_tui.ui.events import Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen

T = TypeVar("T")

TOP = 2
"""The first row under the bar that a page uses."""
_ALL_ROWS = 10**9


def row_steps(command: Command, page: int) -> int:
    """How many rows a command moves: down if positive, up if negative, and 0 if it is no move."""
    up = {Command.UP: 1, Command.PREVIOUS: 1, Command.EDGE_UP: page, Command.EDGE_LEFT: _ALL_ROWS}
    on = {Command.DOWN: 1, Command.NEXT: 1, Command.EDGE_DOWN: page, Command.EDGE_RIGHT: _ALL_ROWS}
    return on.get(command, 0) - up.get(command, 0)


class Scroller(Screen):
    """A screen of `rows`, of which it shows as many as there is `room` for, from row `top`."""

    title = ""
    top = 0
    wheel_rows = 1

    def rows(self, model: Model) -> Sequence[object]:
        raise NotImplementedError

    def room(self, model: Model) -> int:
        return model.height - 1 - TOP

    def move(self, model: Model, steps: int) -> None:
        """Go down or up, for a key or the wheel."""
        self.top += steps

    def command(self, model: Model, command: Command) -> None:
        if steps := row_steps(command, self.room(model)):
            self.move(model, steps)
        super().command(model, command)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.move(model, self.wheel_rows * wheel.dy)

    def settle(self, model: Model) -> None:
        """Scroll back, if the view has gone past either end."""
        if self.top:
            self.top = max(0, min(self.top, len(self.rows(model)) - self.room(model)))

    def bring_into_view(self, model: Model, index: int) -> None:
        self.top = max(min(self.top, index), index - self.room(model) + 1)

    def in_view(self, model: Model, frame: Frame, rows: Sequence[T]) -> Sequence[T]:
        """Draw the bar, which says if there are more rows below, and return those to draw."""
        end = self.top + self.room(model)
        draw_bar(frame, [self.title], "more below" if end < len(rows) else "")
        return rows[self.top : end]
