"""Opening the store for the length of a command, and then the full screen or line mode."""

import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from minesweeper_tui.cli.start import Start, settings_file
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.folders import data_folder
from minesweeper_tui.storage.schema import InUse
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings

if TYPE_CHECKING:
    from minesweeper_tui.plain.commands import Dialogue
    from minesweeper_tui.terminal.console import Console
    from minesweeper_tui.ui.model import Model

_WITH_WHEEL = ("3.11", "3.12", "3.13", "3.14")
"""The Pythons that windows-curses is built for. The marker in pyproject.toml says the same."""
_CLOSE_THE_OTHER = "an older version of the game has your games open: close its window first"
_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


class NoScreen(InputError):
    """The full screen cannot be used. The message says why."""


def launch(
    arguments: Namespace,
    screen: "Callable[[Model], None] | None" = None,
    lines: "Callable[[Dialogue, Start], None] | None" = None,
) -> int:
    """Play on the full screen, or in line mode if that is asked for or needed. Return the status.

    A command opens its `screen` over the game, or holds its dialogue, `lines`, in place of it.
    For a screen with no such dialogue, `NoScreen` may be raised.
    """
    with opened_store() as store:
        start = Start(arguments, store)
        if not (arguments.plain or arguments.brief):
            try:
                return _full_screen(start, screen)
            except NoScreen as reason:
                if screen and not lines:
                    raise
                notify(f"{reason}, so this is line mode")
        from minesweeper_tui.cli.lines import converse, play

        converse(start, lines or play)
    return 0


def _console() -> "Console":
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise NoScreen("input or output is not a terminal")
    try:
        from minesweeper_tui.terminal.console import Unusable

        if sys.platform == "win32":
            from minesweeper_tui.terminal.windows import WindowsConsole as PlatformConsole
        else:
            from minesweeper_tui.terminal.posix import PosixConsole as PlatformConsole
    except ImportError:
        advice = ""
        if sys.platform == "win32":
            advice = f" ({curses_advice(sys.implementation.name, sys.winver)})"
        raise NoScreen(f"curses is missing{advice}") from None
    try:
        return PlatformConsole()
    except Unusable as reason:
        raise NoScreen(str(reason)) from None


def _full_screen(start: Start, then: "Callable[[Model], None] | None") -> int:
    """Run the full screen, and return the exit status. `then` opens a screen over the game."""
    console, store = _console(), start.store
    from minesweeper_tui.terminal import loop
    from minesweeper_tui.ui import program
    from minesweeper_tui.ui.model import Model

    if start.mistakes:
        # The screen may have room for only one, so all are listed again at the end.
        first, *others = start.mistakes
        store.database.notices.append(
            f"{first} Quit to see {len(others)} more." if others else first
        )
    with console:
        model = Model(start.session(), start.settings, start.options.seed, store)
        program.start(model)
        model.line_gaps = os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
        model.hurried = start.options.hurried
        if then:
            program.update(model, loop.tick(console))  # it may need the date
            then(model)
        model.set_in_file, model.newcomer = start.set_in_file, start.newcomer
        colour = not (start.arguments.no_color or os.environ.get("NO_COLOR"))
        status = loop.run(console, model, store, colour=colour)
    with suppress(OSError):  # the terminal may be gone
        notify(*start.mistakes)
        if status == 0 and (result := model.session.result) and result.outcome is Outcome.WON:
            from minesweeper_tui.formats.sharing import win_line

            # Here the line stays in the scrollback, in one piece.
            print(win_line(model.session, store.history.statistics(model.today).daily_streak))
    return status


def curses_advice(implementation: str, build: str) -> str:
    """How to get curses on Windows. A build is named like `3.12`, `3.12-arm64` or `3.13t`."""
    if implementation == "cpython" and build.removesuffix("-32") in _WITH_WHEEL:
        return "pip install windows-curses"
    return f"it needs the standard x64 Python, {_WITH_WHEEL[0]} to {_WITH_WHEEL[-1]}"


@contextmanager
def opened_store(*, needed: bool = False) -> Iterator[Store]:
    """Open the store, and on leaving close it and print its notices, after a hang-up too.

    If it is `needed`, a store that cannot be read is an error. Play can go on without one.
    """
    store = _store_once_free(patient=needed)
    database = store.database
    handlers = {number: signal.getsignal(number) for number in _ENDINGS}
    try:
        for number, handler in handlers.items():
            if handler == signal.SIG_DFL:
                signal.signal(number, _end)
        if needed and not database.inodes:
            # The notice that games cannot be saved is beside the point, where none is played.
            store.take_notices()
            if not database.connection:
                raise InputError(f"the games in {database.path} cannot be read ({database.cause})")
        store.name = (
            Settings().remembered(store.preferences()).from_file(settings_file()[0])[0].name
        )
        yield store
    finally:
        try:
            _ignore_endings()
        finally:  # a signal may have come just before
            store.close()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        with suppress(OSError):  # the terminal may be gone
            notify(*store.take_notices())


def _store_once_free(*, patient: bool) -> Store:
    """Wait for an older version's window to close, so that no game begins that cannot be saved."""
    told = False
    while True:
        try:
            return Store(data_folder(), patient=patient)
        except InUse:
            if not sys.stdin.isatty():
                raise InputError(_CLOSE_THE_OTHER) from None
            if not told:
                notify(f"{_CLOSE_THE_OTHER}. Waiting for that; Ctrl-C gives up.")
            told = True
            time.sleep(RETRY_SECONDS)


def _end(number: int, _: object) -> None:
    """Leave by way of the store's closing, which a signal's default action would skip."""
    _ignore_endings()
    raise SystemExit(128 + number)


def _ignore_endings() -> None:
    """Let nothing cut the closing short. A hang-up comes twice: from the shell, and the system."""
    for number in _ENDINGS:
        signal.signal(number, signal.SIG_IGN)
