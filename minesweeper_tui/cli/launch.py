"""The one way into the full screen or line mode."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome

if TYPE_CHECKING:
    from minesweeper_tui.plain.commands import Dialogue
    from minesweeper_tui.terminal.console import Console
    from minesweeper_tui.ui.model import Model

_WITH_WHEEL = ("3.11", "3.12", "3.13", "3.14")
"""The Pythons that windows-curses is built for. The marker in pyproject.toml says the same."""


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
        if status == 0 and model.session.game.outcome is Outcome.WON:
            from minesweeper_tui.formats.sharing import win_line

            # Here the line stays in the scrollback, in one piece.
            print(win_line(model.session, store.history.statistics(model.today).daily_streak))
    return status


def curses_advice(implementation: str, build: str) -> str:
    """How to get curses on Windows. A build is named like `3.12`, `3.12-arm64` or `3.13t`."""
    if implementation == "cpython" and build.removesuffix("-32") in _WITH_WHEEL:
        return "pip install windows-curses"
    return f"it needs the standard x64 Python, {_WITH_WHEEL[0]} to {_WITH_WHEEL[-1]}"
