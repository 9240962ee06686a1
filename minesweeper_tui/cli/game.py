"""`minesweeper`: play on the full screen, or in line mode where that is asked for or needed."""

import os
import sys
import time
from argparse import Namespace

from minesweeper_tui.cli.board_options import names_a_board, read_options
from minesweeper_tui.cli.streams import Progress, notify
from minesweeper_tui.play.options import Options


def run(arguments: Namespace) -> int:
    options = read_options(arguments, Options())
    if not arguments.plain:
        outcome = _full_screen(arguments, options)
        if isinstance(outcome, int):
            return outcome
        notify(f"{outcome}, so this is line mode")
    from minesweeper_tui.plain import LineMode

    LineMode(sys.stdin, sys.stdout, time.monotonic, Progress("Dealing").report).run(
        options, ask_size=not names_a_board(arguments)
    )
    return 0


def _full_screen(arguments: Namespace, options: Options) -> int | str:
    """The exit status, or the reason why the full screen cannot be used."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return "input or output is not a terminal"
    try:
        from minesweeper_tui.terminal import loop
    except ImportError:
        return "curses is missing" + " (pip install windows-curses)" * (sys.platform == "win32")
    from minesweeper_tui.terminal.console import Unusable
    from minesweeper_tui.ui import program

    try:
        console = loop.open_console()
    except Unusable as reason:
        return str(reason)
    colour = not (arguments.no_color or os.environ.get("NO_COLOR"))
    return loop.run(console, program.start(options), colour=colour)
