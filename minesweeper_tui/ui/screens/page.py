"""A page of text that scrolls."""

from minesweeper_tui.ui.chrome import BACK, QUIT, draw_bar, draw_keys
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.scrolling import Scroller, row_steps

_WIDEST = 78


class PageScreen(Screen):
    """A screen of text to read. A subclass gives the `title` and the `lines`."""

    title = ""

    def __init__(self) -> None:
        self.scroller = Scroller()

    def lines(self, model: Model, width: int) -> list[Line]:
        """The whole text, wrapped to this width."""
        raise NotImplementedError

    def command(self, model: Model, command: Command) -> None:
        if command in (Command.MENU, Command.HELP, Command.REVEAL):
            model.close()
        self.scroller.top += row_steps(command, _room(model))

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.scroller.top += 3 * wheel.dy

    def settle(self, model: Model) -> None:
        self.scroller.keep_within(self.lines(model, _width(model)), _room(model))

    def view(self, model: Model, frame: Frame) -> None:
        lines, room = self.lines(model, _width(model)), _room(model)
        draw_bar(frame, [self.title], self.scroller.notice(lines, room))
        frame.write_lines((frame.width - _width(model)) // 2, 2, self.scroller.visible(lines, room))
        scroll = [((Command.UP, Command.DOWN), "scroll")] if len(lines) > room else []
        draw_keys(frame, model.keymap, [*scroll, BACK, QUIT])


def _width(model: Model) -> int:
    return min(_WIDEST, model.width - 2)


def _room(model: Model) -> int:
    return model.height - 3
