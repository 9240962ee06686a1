"""Line mode on standard input and output."""

import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from minesweeper_tui.cli.arguments import SIZE, given
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.plain.commands import Dialogue, Left
from minesweeper_tui.plain.game import LineGame
from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today

if sys.platform == "win32":
    from ctypes import windll
    from functools import partial

    from minesweeper_tui.terminal.clock import seconds_awake

    _now = partial(seconds_awake, windll.kernel32)
else:
    from time import monotonic as _now


class _SavingDialogue(Dialogue):
    """A dialogue that tells of faults in the store, and retries saves while the player thinks.

    Its thread lives only during a question, so it never meets a move half made.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(sys.stdin, sys.stdout)
        self._store = store

    def answer(self, question: str) -> str:
        notify(*self._store.take_notices())
        if not self._store.waiting:
            return super().answer(question)
        answered = Event()
        thread = Thread(target=self._retry, args=(answered,), daemon=True)
        thread.start()
        try:
            return super().answer(question)
        finally:
            answered.set()
            thread.join()

    def _retry(self, answered: Event) -> None:
        while self._store.waiting and not answered.wait(RETRY_SECONDS):
            self._store.flush()
            notify(*self._store.take_notices())


def converse(start: Start, lines: Callable[[Dialogue, Start], None]) -> None:
    """Hold a command's dialogue, until it ends or the player leaves."""
    notify(*start.store.take_notices(), *start.mistakes)
    with suppress(Left):
        lines(_SavingDialogue(start.store), start)


def line_game(dialogue: Dialogue, start: Start) -> LineGame:
    report, brief = ProgressLine("Dealing").report, start.arguments.brief
    return LineGame(dialogue, start.store, start.settings, _now, today, report, brief=brief)


def play(dialogue: Dialogue, start: Start) -> None:
    """Play the game that the options ask for. If they name no board, its size is asked for."""
    arguments = start.arguments
    if start.race or arguments.quick:
        notify("a race and quick play need the full screen, so this is an ordinary game")
    resumed = start.store.resume() if arguments.resume else None
    if arguments.resume and not resumed:
        notify("there is no game to resume, so this is a new one")
    options = resumed.options._replace(seed=start.options.seed) if resumed else start.options
    named = given(arguments, "level", *SIZE, "board", "start", "daily", "race")
    line_game(dialogue, start).run(options, resumed, ask_size=not (named or resumed))
