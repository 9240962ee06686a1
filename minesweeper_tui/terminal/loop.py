"""The event loop: drain the input, update, draw once, save."""

import time

from minesweeper_tui.deal.daily import SECONDS_A_DAY
from minesweeper_tui.storage.store import RETRY_SECONDS, Store
from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.effects import answer, save
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.terminal.worker import Worker
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Event, Notice, Tick, Working
from minesweeper_tui.ui.model import Model, Query

_TASK_POLL = 0.05


def run(console: Console, model: Model, store: Store, *, colour: bool) -> int:
    """Play until the player quits or a signal comes, and return the exit status."""
    painter, worker = Painter(console, colour=colour), Worker()
    model.colours, model.unicode = painter.colours, painter.unicode
    try:
        while not model.quit:
            _update(console, model, store, worker)
            console.use_mouse(model.screen.wants_mouse())
            if model.clipboard:
                console.copy(model.clipboard)
                model.clipboard = ""
            painter.paint(program.view(model), model.settings.theme)
            # After the paint, so that the player never waits for the disk.
            save(model, store)
    except Ended as ended:
        return ended.status
    finally:
        model.session.tick(console.now(), visible=False)
        save(model, store)
    return 0


def _update(console: Console, model: Model, store: Store, worker: Worker) -> None:
    """Give the model the input, then the news of its tasks, then the store's notices."""

    def send(*events: Event) -> None:
        for event in (Tick(console.now(), int(time.time() // SECONDS_A_DAY)), *events):
            program.update(model, event)

    wait = _TASK_POLL if model.task else program.next_change(model)
    if store.waiting:
        wait = RETRY_SECONDS if wait is None else min(wait, RETRY_SECONDS)
    send(*console.read(0 if store.database.notices else wait))
    while news := _news(model, store, worker):
        send(news)
        if isinstance(news, Working):
            break
    if notices := store.take_notices():
        send(*map(Notice, notices))


def _news(model: Model, store: Store, worker: Worker) -> Event | None:
    task = model.task
    return answer(model, store, task) if isinstance(task, Query) else worker.news(task)
