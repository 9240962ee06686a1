"""The board is hidden while the clock is stopped."""

from minesweeper_tui.ui.chrome import draw_keys, draw_message, draw_status
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style


class PauseScreen(Screen):
    def command(self, model: Model, command: Command) -> None:
        if command in (Command.PAUSE, Command.REVEAL, Command.MENU):
            model.close()

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def view(self, model: Model, frame: Frame) -> None:
        draw_status(frame, model.session)
        draw_message(frame, frame.height // 2 - 1, [[("Paused", Style.STRONG)]])
        draw_keys(frame, model.keymap, [(Command.PAUSE, "play on"), (Command.QUIT, "quit")])
