"""Line mode on standard input and output, with every move saved."""

import sys
from typing import TextIO, cast

from minesweeper_tui.cli.line_input import SavingInput
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.deal.options import Options
from minesweeper_tui.plain.commands import Dialogue
from minesweeper_tui.plain.game import LineMode
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today

if sys.platform == "win32":
    from ctypes import windll
    from functools import partial

    from minesweeper_tui.terminal.clock import seconds_awake

    _now = partial(seconds_awake, windll.kernel32)
else:
    from time import monotonic as _now


def dialogue_on(store: Store) -> Dialogue:
    """Return a dialogue that saves what waits, and tells of faults, while the player thinks."""
    _tell_notices(store)
    source = SavingInput(sys.stdin, store, lambda: _tell_notices(store))
    return Dialogue(cast("TextIO", source), sys.stdout)


def play(
    dialogue: Dialogue,
    store: Store,
    start: Start,
    options: Options,
    *,
    ask_size: bool,
    brief: bool,
    resumed: Session | None = None,
) -> None:
    """Play one game: the `resumed` one, or else a new one."""

    def keep(session: Session) -> bool:
        """Save the game, and return whether it set a best time."""
        store.save(session)
        rank = store.rank(session) if session.game.over else None
        _tell_notices(store)
        return rank is not None and rank.place == 1

    def daily_streak() -> int:
        return store.history.statistics(today()).daily_streak

    mode = LineMode(dialogue, _now, ProgressLine("Dealing").report, keep, store.leave, daily_streak)
    mode.run(options, resumed, ask_size=ask_size, show_mines=start.settings.show_mines, brief=brief)


def _tell_notices(store: Store) -> None:
    for notice in store.take_notices():
        notify(notice)
