"""Line mode's input, which saves what is waiting while the player thinks."""

from collections.abc import Callable
from threading import Event, Thread
from typing import TextIO

from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.store import Store


class SavingInput:
    """An input stream that retries failed saves while it waits for a line.

    Its thread lives only during a read, so it never meets a move half made.
    """

    def __init__(self, source: TextIO, store: Store, tell_notices: Callable[[], None]) -> None:
        self._source, self._store, self._tell_notices = source, store, tell_notices

    def isatty(self) -> bool:
        return self._source.isatty()

    def readline(self, limit: int = -1) -> str:
        if not self._store.waiting:
            return self._source.readline(limit)
        answered = Event()
        thread = Thread(target=self._retry, args=(answered,), daemon=True)
        thread.start()
        try:
            return self._source.readline(limit)
        finally:
            answered.set()
            thread.join()

    def _retry(self, answered: Event) -> None:
        while self._store.waiting and not answered.wait(RETRY_SECONDS):
            self._store.flush()
            self._tell_notices()
