"""The event loop: drain the input, update, draw once."""

import sys

from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Tick
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.themes import palette


def open_console() -> Console:
    """Take over the terminal, or raise `Unusable` and leave it as it was."""
    if sys.platform == "win32":
        from minesweeper_tui.terminal.windows import WindowsConsole

        return WindowsConsole()
    from minesweeper_tui.terminal.posix import PosixConsole

    return PosixConsole()


def run(console: Console, model: Model, *, colour: bool) -> int:
    """Play until the player quits or a signal comes, and return the exit status."""
    try:
        painter = Painter(console.window, colour=colour)
        painter.use(palette(painter.colours))
        while not model.quit:
            events = console.read(program.next_change(model))
            for event in (Tick(console.now()), *events):
                if not model.quit:
                    program.update(model, event)
            painter.paint(program.view(model))
    except Ended as ended:
        return ended.status
    finally:
        console.close()
        console.release_signals()
    return 0
