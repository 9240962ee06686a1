"""The event loop: drain the input, update, draw once, save."""

import sys
import time

from minesweeper_tui.deal.daily import SECONDS_A_DAY
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.effects import answer, save
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.terminal.worker import Worker
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Event, Notice, Progress, Tick
from minesweeper_tui.ui.model import Model, Query

_TASK_POLL = 0.05


def open_console() -> Console:
    """Take over the terminal, or raise `Unusable` and leave it as it was."""
    if sys.platform == "win32":
        from minesweeper_tui.terminal.windows import WindowsConsole as PlatformConsole
    else:
        from minesweeper_tui.terminal.posix import PosixConsole as PlatformConsole

    return PlatformConsole()


def run(console: Console, model: Model, store: Store, *, colour: bool) -> int:
    """Play until the player quits or a signal comes, and return the exit status."""
    loop = _Loop(console, model, store, Painter(console, colour=colour))
    try:
        while not model.quit:
            loop.turn()
    except Ended as ended:
        return ended.status
    finally:
        model.session.tick(console.now(), visible=False)
        save(model, store)
    return 0


class _Loop:
    def __init__(self, console: Console, model: Model, store: Store, painter: Painter) -> None:
        self.console, self.model, self.store, self.painter = console, model, store, painter
        self.worker = Worker()

    def turn(self) -> None:
        model = self.model
        wait = _TASK_POLL if model.task else program.next_change(model)
        self._send(*self.console.read(0 if self.store.database.notices else wait))
        while news := self._news():
            self._send(news)
            if isinstance(news, Progress):
                break
        if notices := self.store.take_notices():
            self._send(*map(Notice, notices))
        self.console.use_mouse(model.screen.wants_mouse())
        self.painter.paint(program.view(model), model.settings.theme)
        # After the paint, so that the player never waits for the disk.
        save(model, self.store)

    def _send(self, *events: Event) -> None:
        for event in (Tick(self.console.now(), int(time.time() // SECONDS_A_DAY)), *events):
            program.update(self.model, event)

    def _news(self) -> Event | None:
        task = self.model.task
        if isinstance(task, Query):
            return answer(self.model, self.store, task)
        return self.worker.news(task)
