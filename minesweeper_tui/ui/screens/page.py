"""A page of text that scrolls."""

from minesweeper_tui.ui.chrome import draw_bar, draw_keys
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen

PAGE_WIDTH = 78


def row_steps(command: Command, page: int) -> int:
    """How far a command moves through a list of rows."""
    back = {Command.UP: 1, Command.PREVIOUS: 1, Command.EDGE_UP: page, Command.EDGE_LEFT: 10**9}
    on = {Command.DOWN: 1, Command.NEXT: 1, Command.EDGE_DOWN: page, Command.EDGE_RIGHT: 10**9}
    return on.get(command, 0) - back.get(command, 0)


class PageScreen(Screen):
    title = ""

    def __init__(self) -> None:
        self.top = 0

    def lines(self, model: Model, width: int) -> list[Line]:
        raise NotImplementedError

    def command(self, model: Model, command: Command) -> None:
        if command in (Command.MENU, Command.HELP, Command.REVEAL):
            model.close()
        self.top += row_steps(command, _rows(model))

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.top += 3 * wheel.dy

    def settle(self, model: Model) -> None:
        self.top = max(0, min(self.top, len(self.lines(model, _width(model))) - _rows(model)))

    def view(self, model: Model, frame: Frame) -> None:
        lines, rows = self.lines(model, _width(model)), _rows(model)
        draw_bar(frame, [self.title], "more below" if self.top + rows < len(lines) else "")
        for row, line in enumerate(lines[self.top : self.top + rows], 2):
            frame.write((frame.width - _width(model)) // 2, row, line)
        scroll = [((Command.UP, Command.DOWN), "scroll")] if len(lines) > rows else []
        draw_keys(frame, model.keymap, [*scroll, (Command.MENU, "back"), (Command.QUIT, "quit")])


def _width(model: Model) -> int:
    return min(PAGE_WIDTH, model.width - 2)


def _rows(model: Model) -> int:
    return model.height - 3
