"""Doing what the interface asks of the stored games."""

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Done, Refused
from minesweeper_tui.ui.model import Model, Query


def save(model: Model, store: Store) -> None:
    """Hand the store all that the model has for it, and the game in play."""
    while model.left:
        store.leave(model.left.pop(0))
    while model.preferences:
        store.remember(*model.preferences.popitem())
    while model.writes:
        model.writes.pop(0)(store)
    store.save(model.session)


def answer(model: Model, store: Store, query: Query) -> Done | Refused:
    save(model, store)
    try:
        return Done(query.ask(store))
    except InputError as error:
        return Refused(str(error))
