"""The store, for the length of one command."""

from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.folders import data_folder
from minesweeper_tui.storage.store import Store


@contextmanager
def opened_store(*, needed: bool = False) -> Iterator[Store]:
    """A command that is all about stored games cannot go on without them, as play can."""
    store = Store(data_folder())
    try:
        if needed and store.database.newer:
            raise InputError(store.take_notices()[0])
        yield store
    finally:
        store.close()
        for notice in store.take_notices():
            notify(notice)
