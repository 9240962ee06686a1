"""Reading the settings file, and opening the store for the length of a command."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.database import RETRY_SECONDS
from minesweeper_tui.storage.folders import data_folder, read_settings_file
from minesweeper_tui.storage.schema import InUse
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings, parse_file

_CLOSE_THE_OTHER = "an older version of the game has your games open: close its window first"
_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def settings_file() -> tuple[dict[str, object], list[str]]:
    """What the settings file says, and what is wrong with it."""
    try:
        return parse_file(read_settings_file())
    except InputError as error:
        return {}, [str(error)]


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
