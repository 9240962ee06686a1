"""The store, for the length of one command."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.folders import data_folder, settings_path
from minesweeper_tui.storage.settings_file import read_settings_file
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings

_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


@contextmanager
def opened_store(*, needed: bool = False) -> Iterator[Store]:
    """Open the store, and on leaving close it and print its notices, after a hang-up too.

    If it is `needed`, a store that cannot be read is an error. Play can go on without one.
    """
    store = Store(data_folder(), patient=needed)
    database = store.database
    handlers = {number: signal.getsignal(number) for number in _ENDINGS}
    try:
        for number, handler in handlers.items():
            if handler == signal.SIG_DFL:
                signal.signal(number, _end)
        if needed and not database.on_disk:
            # The notice that games cannot be saved is beside the point, where none is played.
            store.take_notices()
            if not database.stands_in:
                raise InputError(f"the games in {database.path} cannot be read ({database.fault})")
        yield store
    finally:
        try:
            _ignore_endings()
        finally:  # a signal may have come just before
            store.close()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        with suppress(OSError):  # the terminal may be gone
            for notice in store.take_notices():
                notify(notice)


def own_name(store: Store) -> str:
    """The name that the player has set, if any."""
    table, _ = read_settings_file(settings_path())
    return Settings().remembered(store.preferences()).from_file(table)[0].name


def _end(number: int, _: object) -> None:
    """Leave by way of the store's closing, which a signal's default action would skip."""
    _ignore_endings()
    raise SystemExit(128 + number)


def _ignore_endings() -> None:
    """Let nothing cut the closing short. A hang-up comes twice: from the shell, and the system."""
    for number in _ENDINGS:
        signal.signal(number, signal.SIG_IGN)
