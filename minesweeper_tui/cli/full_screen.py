"""Starting the full screen, with the game or with another screen over it."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.model import Model

_WITH_WHEEL = ("3.11", "3.12", "3.13", "3.14")
"""The Pythons that windows-curses is built for. The marker in pyproject.toml says the same."""


def full_screen(
    arguments: Namespace, store: Store, start: Start, then: Callable[[Model], None] | None = None
) -> int | str:
    """Run the full screen, and return the exit status, or else why it cannot be used.

    `then` may open another screen over the game.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return "input or output is not a terminal"
    try:
        from minesweeper_tui.terminal import loop
        from minesweeper_tui.terminal.console import Unusable

        if sys.platform == "win32":
            from minesweeper_tui.terminal.windows import WindowsConsole as PlatformConsole
        else:
            from minesweeper_tui.terminal.posix import PosixConsole as PlatformConsole
    except ImportError:
        if sys.platform == "win32":
            return f"curses is missing ({curses_advice(sys.implementation.name, sys.winver)})"
        return "curses is missing"

    try:
        console = PlatformConsole()
    except Unusable as reason:
        return str(reason)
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
        colour = not (arguments.no_color or os.environ.get("NO_COLOR"))
        status = loop.run(console, model, store, colour=colour)
    with suppress(OSError):  # the terminal may be gone
        for mistake in start.mistakes:
            notify(mistake)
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
