"""The pause."""

from minesweeper_tui.ui.chrome import draw_bar
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import clock_text, title


class PauseScreen(Screen):
    """The screen that hides the board while the clock is stopped, and shows the time so far."""

    closed_by = Command.PAUSE, Command.REVEAL, Command.MENU

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def view(self, model: Model, frame: Frame) -> None:
        draw_bar(frame, title(model.session))
        time = f"Time {clock_text(model.session.clock.seconds)}"
        time = time if model.settings.show_clock else ""
        for row, (text, style) in enumerate([("Paused", Style.STRONG), (time, Style.QUIET)], -1):
            frame.put((frame.width - len(text)) // 2, frame.height // 2 + row, text, style)
