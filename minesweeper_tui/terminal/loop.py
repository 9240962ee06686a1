"""The event loop: read all the input, update the model, draw once, save.

The interface does no slow work itself. It leaves a *task* in the model, such as a deal. The loop
has that done, and sends the result back as an event.
"""

from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.terminal.console import Console, Ended
from minesweeper_tui.terminal.painter import Painter
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Done, Event, Notice, Tick, Working
from minesweeper_tui.ui.model import Model, Task

_PATIENCE = 0.1
"""A task that is done by then never shows."""
_TASK_POLL_SECONDS = 0.05


class _Dropped(Exception):
    """The interface no longer waits for this task."""


class _Run:
    """One task, running on its own thread."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.wanted = True
        self.done = 0.0
        self.outcome: Done | Exception | None = None
        from threading import Thread

        thread = Thread(target=self._work, daemon=True)
        thread.start()
        thread.join(_PATIENCE)

    def _work(self) -> None:
        from minesweeper_tui.solver.budget import checkpoint

        checkpoint.set(self._stop_if_dropped)
        try:
            self.outcome = Done(self.task.work(self._report))
        except _Dropped:
            pass  # Its traceback, if kept, would hold on to all that the task had built.
        except Exception as error:
            self.outcome = error

    def _stop_if_dropped(self) -> None:
        if not self.wanted:
            raise _Dropped

    def _report(self, done: float) -> None:
        self._stop_if_dropped()
        self.done = done


class Worker:
    """Runs the one task that the interface waits for."""

    def __init__(self) -> None:
        self._run: _Run | None = None

    def news(self, task: Task | None) -> Done | Working | None:
        """How the task stands. A new one is started, and the one before it is dropped."""
        if self._run and self._run.task is not task:
            self._run.wanted = False
            self._run = None
        if task is None:
            return None
        run = self._run = self._run or _Run(task)
        if isinstance(run.outcome, Exception):
            raise run.outcome
        return run.outcome or Working(run.done)


def run(console: Console, model: Model, store: Store, *, colour: bool) -> int:
    """Play until the player quits or a signal comes, and return the exit status."""
    painter, worker = Painter(console, colour=colour), Worker()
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
