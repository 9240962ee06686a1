"""Scrolling through more rows than the window holds."""

from collections.abc import Sequence
from typing import TypeVar

from minesweeper_tui.ui.keys import Command

T = TypeVar("T")

_ALL_ROWS = 10**9


def row_steps(command: Command, page: int) -> int:
    """How many rows a command moves: down if positive, up if negative, and 0 if it is no move."""
    up = {Command.UP: 1, Command.PREVIOUS: 1, Command.EDGE_UP: page, Command.EDGE_LEFT: _ALL_ROWS}
    on = {Command.DOWN: 1, Command.NEXT: 1, Command.EDGE_DOWN: page, Command.EDGE_RIGHT: _ALL_ROWS}
    return on.get(command, 0) - up.get(command, 0)


class Scroller:
    """The part of a list that is in view: from row `top`, as many rows as there is `room` for."""

    def __init__(self) -> None:
        self.top = 0

    def keep_within(self, rows: Sequence[object], room: int) -> None:
        """Scroll back, if the view has gone past either end."""
        self.top = max(0, min(self.top, len(rows) - room))

    def bring_into_view(self, index: int, room: int) -> None:
        self.top = max(min(self.top, index), index - room + 1)

    def visible(self, rows: Sequence[T], room: int) -> Sequence[T]:
        return rows[self.top : self.top + room]

    def notice(self, rows: Sequence[object], room: int) -> str:
        """What the top bar says if there are rows below the view."""
        return "more below" if self.top + room < len(rows) else ""
