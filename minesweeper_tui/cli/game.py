"""`minesweeper`: play on the full screen, or in line mode where that is asked for or needed."""

import sys
from argparse import Namespace
from typing import TextIO, cast

from minesweeper_tui.cli.board_options import names_a_board
from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store

if sys.platform == "win32":
    from ctypes import windll
    from functools import partial

    from minesweeper_tui.terminal.windows_clock import seconds_awake

    _now = partial(seconds_awake, windll.kernel32)
else:
    from time import monotonic as _now


def run(arguments: Namespace) -> int:
    with opened_store() as store:
        start = Start(arguments, store)
        if not (arguments.plain or arguments.brief):
            ending = full_screen(arguments, store, start)
            if isinstance(ending, int):
                return ending
            notify(f"{ending}, so this is line mode")
        _line_mode(arguments, store, start)
    return 0


def _line_mode(arguments: Namespace, store: Store, start: Start) -> None:
    """Play in line mode on standard input and output, saving each move."""
    from minesweeper_tui.cli.line_input import SavingInput
    from minesweeper_tui.plain.dialogue import Dialogue
    from minesweeper_tui.plain.mode import LineMode

    def tell_notices() -> None:
        for notice in store.take_notices():
            notify(notice)

    def keep(session: Session) -> bool:
        """Save the game, and return whether it set a best time."""
        store.save(session)
        rank = store.rank(session) if session.game.over else None
        tell_notices()
        return rank is not None and rank.place == 1

    store.database.notices += start.mistakes
    if start.race or arguments.quick:
        notify("a race and quick play need the full screen, so this is an ordinary game")
    tell_notices()
    source = cast("TextIO", SavingInput(sys.stdin, store, tell_notices))
    mode = LineMode(
        Dialogue(source, sys.stdout), _now, ProgressLine("Dealing").report, keep, store.leave
    )
    mode.run(
        start.options,
        ask_size=not (names_a_board(arguments) or start.race),
        show_mines=start.settings.show_mines,
        brief=arguments.brief,
    )
