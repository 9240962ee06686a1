"""Starting the full screen, for a game or a replay."""

import os
import sys
from argparse import Namespace
from contextlib import suppress

from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.formats.sharing import share_line
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store


def full_screen(
    arguments: Namespace, store: Store, start: Start, replay: Session | None = None
) -> int | str:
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
    if start.mistakes:
        # The screen may have room for only one, so all are listed again at the end.
        first, *others = start.mistakes
        store.database.notices.append(first + f" Quit to see {len(others)} more." * bool(others))
    with console:
        model = program.start(start.session(), start.settings, start.options.seed, replay)
        model.set_in_file = start.set_in_file
        colour = not (arguments.no_color or os.environ.get("NO_COLOR"))
        status = loop.run(console, model, store, colour=colour)
    with suppress(OSError):  # the terminal may be gone
        for mistake in start.mistakes:
            notify(mistake)
        if model.session.game.over:
            print(share_line(model.session), flush=True)
    return status
