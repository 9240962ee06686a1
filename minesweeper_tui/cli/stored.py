"""The store, for the length of one command."""

from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.folders import data_folder
from minesweeper_tui.storage.store import Store


@contextmanager
def opened_store(*, needed: bool = False) -> Iterator[Store]:
    """Open the store, and on leaving close it and print its notices.

    If it is `needed`, a store that cannot be read is an error. Play can go on without one.
    """
    store = Store(data_folder(), patient=needed)
    database = store.database
    try:
        if needed and not database.on_disk:
            # The notice that games cannot be saved is beside the point, where none is played.
            store.take_notices()
            if not database.stands_in:
                raise InputError(f"the games in {database.path} cannot be read ({database.fault})")
        yield store
    finally:
        store.close()
        for notice in store.take_notices():
            notify(notice)
