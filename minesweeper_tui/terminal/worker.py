"""Running the interface's task on a thread, so that the screen never freezes."""

from minesweeper_tui.ui.events import Done, Working
from minesweeper_tui.ui.model import Task

_PATIENCE = 0.1
"""A task that is done by then never shows."""


class _Dropped(Exception):
    """The interface no longer waits for this task."""


class _Run:
    """One task, running on its own thread."""

    def __init__(self, task: Task, patience: float) -> None:
        self.task = task
        self.wanted = True
        self.done = 0.0
        self.outcome: Done | Exception | None = None
        from threading import Thread

        thread = Thread(target=self._work, daemon=True)
        thread.start()
        thread.join(patience)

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

    def __init__(self, patience: float = _PATIENCE) -> None:
        self._patience = patience
        self._run: _Run | None = None

    def news(self, task: Task | None) -> Done | Working | None:
        """How the task stands. A new one is started, and the one before it is dropped."""
        if self._run and self._run.task is not task:
            self._run.wanted = False
            self._run = None
        if task is None:
            return None
        run = self._run = self._run or _Run(task, self._patience)
        if isinstance(run.outcome, Exception):
            raise run.outcome
        return run.outcome or Working(run.done)
