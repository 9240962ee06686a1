"""The event loop: read all the input, update the model, draw once, save.

The interface does no slow work itself. It leaves a *task* in the model, such as a deal. The loop
has that done, and sends the result back as an event.
"""

from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.terminal.worker import Worker
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Event, Notice, Tick, Working
from minesweeper_tui.ui.model import Model

_TASK_POLL_SECONDS = 0.05


def run(console: Console, model: Model, store: Store, *, colour: bool) -> int:
    """Play until the player quits or a signal comes, and return the exit status."""
    painter, worker, spare = Painter(console, colour=colour), Worker(), Worker(patience=0)
    model.colours, model.unicode = painter.colours, painter.unicode
    try:
        while not model.quit:
            _update(console, model, store, worker)
            console.use_mouse(model.screen.wants_mouse)
            if model.clipboard:
                console.copy(model.clipboard)
                model.clipboard = ""
            # Small cells are the remedy where a terminal draws lines and blocks double width.
            painter.paint(program.view(model), model.settings.theme, model.settings.large_cells)
            # After the paint, so that the player never waits for the disk.
            store.flush()
            spare.news(model.ahead)
    except Ended as ended:
        return ended.status
    finally:
        model.session.tick(console.now(), visible=False)
    return 0


def tick(console: Console) -> Tick:
    """Return the event that tells the time and the date."""
    return Tick(console.now(), today())


def _update(console: Console, model: Model, store: Store, worker: Worker) -> None:
    """Wait for input, and give it to the model. Then see to the model's tasks."""

    def send(*events: Event) -> None:
        program.update(model, tick(console))
        for event in events:
            program.update(model, event)

    send(*console.read(_longest_wait(model, store)))
    # One result can lead to the next task. Stop at a slow one, to paint its progress.
    while news := worker.news(model.task):
        send(news)
        if isinstance(news, Working):
            break
    if notices := store.take_notices():
        send(*map(Notice, notices))


def _longest_wait(model: Model, store: Store) -> float | None:
    """Return the seconds until there is work even without input, or None if there never is."""
    if store.database.notices:
        return 0
    waits = [_TASK_POLL_SECONDS if model.task else program.next_change(model)]
    if store.waiting:
        waits.append(RETRY_SECONDS)
    return min((wait for wait in waits if wait is not None), default=None)
