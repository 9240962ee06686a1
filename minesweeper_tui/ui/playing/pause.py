"""The board out of sight and the clock stopped: in a pause, and before the start."""

from typing import ClassVar

from minesweeper_tui.ui.chrome import draw_bar
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import BACK_KEY, QUIT_KEY, Binding, KeyTable, Model, Screen
from minesweeper_tui.wording.game import clock_text, title

_GO_ON = Binding(BACK_KEY.run)


class PauseScreen(Screen):
    """The screen that hides the board while the clock is stopped, and shows the time so far."""

    KEYS: ClassVar[KeyTable] = {Command.PAUSE: _GO_ON, Command.REVEAL: _GO_ON, **Screen.KEYS}
    heading = "Paused"
    until_focus = False

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def view(self, model: Model, frame: Frame) -> None:
        draw_bar(frame, title(model.session))
        key = model.keymap.first(Command.REVEAL)
        heading = self.heading.format(key=key.capitalize() if key[1:] else key)
        time = f"Time {clock_text(model.session.clock.seconds)}"
        time = time if model.settings.show_clock else ""
        for row, (text, style) in enumerate([(heading, Style.STRONG), (time, Style.QUIET)], -1):
            frame.put((frame.width - len(text)) // 2, frame.height // 2 + row, text, style)


class StartScreen(PauseScreen):
    """The screen that hides a board which was opened for the player, until they are ready."""

    heading = "{key} starts"
    KEYS: ClassVar[KeyTable] = {
        Command.REVEAL: Binding(BACK_KEY.run, "start", "start"),
        Command.MENU: Binding(lambda _, m: m.screens[0].command(m, Command.MENU), "menu", "menu"),
        Command.QUIT: QUIT_KEY,
    }
