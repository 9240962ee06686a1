"""The event loop: drain the input, update, draw once."""

import sys

from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.terminal.worker import Worker
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Progress, Tick
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.themes import palette

_TASK_POLL = 0.05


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
        worker = Worker()
        while not model.quit:
            events = console.read(_TASK_POLL if model.task else program.next_change(model))
            for event in (Tick(console.now()), *events):
                program.update(model, event)
            while news := worker.news(model.task):
                program.update(model, Tick(console.now()))
                program.update(model, news)
                if isinstance(news, Progress):
                    break
            painter.paint(program.view(model))
    except Ended as ended:
        return ended.status
    finally:
        console.close()
        console.release_signals()
    return 0
