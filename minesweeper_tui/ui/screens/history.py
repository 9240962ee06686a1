"""Every game: to watch, race, play on or delete."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from minesweeper_tui.deal.options import LEVELS
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.records.rules import IMPORTED
from minesweeper_tui.records.standings import Entry, Order, Selection
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model
from minesweeper_tui.ui.screens.replay import start_race, watch_again
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, Item
from minesweeper_tui.wording.tables import ROWS_HEADING, SPEED, delete_question, entry_row

_BATCH, _FIRST_GAME_ROW, _NAME_WIDTH = 200, 5, 12
_ORDERS = (Order.NEWEST, Order.OLDEST, Order.TIME)
"""The orders on offer. The others could take minutes on the games of an old store."""


def watch_game(
    model: Model, number: int, then: Callable[[Model, Session], None] = watch_again
) -> None:
    """Load a stored game and watch it, or do `then` with it. The store notes that it was seen."""
    if not model.settings.assists and model.store.load(number).result is None:
        raise InputError("that game is unfinished, and assists are off in the settings")
    seen = Assist.HINT if then is watch_again else Assist.SEEN
    then(model, model.store.study(number, seen))


class HistoryScreen(ChoiceScreen):
    """The list of stored games below its filters. More are read as the list scrolls."""

    title = "History"
    width = 80

    def __init__(self, model: Model) -> None:
        self.selection, self.selected = Selection(), _FIRST_GAME_ROW
        self._read(model, _BATCH)

    def _read(self, model: Model, limit: int) -> None:
        """Read so many of the games that pass the filters."""
        self._limit = limit
        self._entries = model.store.history.entries(self.selection._replace(limit=limit))
        self._games = [
            Item(entry_row(each), _about(each), partial(_play_or_watch, model, each))
            for each in self._entries
        ]
        self.selected = min(self.selected, len(self.items(model)) - 1)

    def move(self, model: Model, steps: int) -> None:
        """Read well ahead of the selection, since a damaged game takes no row."""
        if (wanted := 2 * (self.selected + steps + model.height)) > self._limit:
            self._read(model, 2 * wanted)
        super().move(model, steps)

    def go_to_row(self, model: Model, row: int) -> None:
        """Go to a game. The filters above the games do not count as rows."""
        super().go_to_row(model, row + sum(bool(item.turn) for item in self.items(model)))

    def items(self, model: Model) -> Sequence[Item]:
        if not (self._entries or self.selection.level or self.selection.outcome):
            return [Item("No games yet.", "The games that you play are kept here.", model.close)]
        level, outcome, order = self.selection.level, self.selection.outcome, self.selection.order
        return [
            self._filter(model, "level", (None, *LEVELS.values()), level.title if level else "all"),
            self._filter(model, "outcome", (None, *Outcome), outcome or "all"),
            self._filter(model, "order", _ORDERS, "fastest" if order is Order.TIME else order),
            GAP,
            Item(ROWS_HEADING, ""),
            *(self._games or [Item("No such games.", "", model.close)]),
        ]

    def _filter(self, model: Model, field: str, values: Sequence[Any], shown: str) -> Item:
        """The row that turns one field of the selection through these values."""

        def turn(step: int) -> None:
            value = values[(values.index(getattr(self.selection, field)) + step) % len(values)]
            self.selection = self.selection._replace(**{field: value})
            self._read(model, _BATCH)

        # The padding keeps the value beside its name, in a list as wide as this.
        value = f"< {shown} >".ljust(min(self.width, model.width) - _NAME_WIDTH)
        return Item(field.capitalize(), "Left and right change it.", partial(turn, 1), value, turn)

    def _on_a_game(self) -> bool:
        return 0 <= self.selected - _FIRST_GAME_ROW < len(self._entries)

    @property
    def entry(self) -> Entry:
        return self._entries[self.selected - _FIRST_GAME_ROW]

    def _watch(self, model: Model, then: Callable[[Model, Session], None] = watch_again) -> None:
        watch_game(model, self.entry.number, then)

    def _delete(self, model: Model) -> None:
        def delete(number: int) -> None:  # the wheel may have moved the selection by then
            model.store.delete(number)
            self._read(model, self._limit)

        model.ask(delete_question(self.entry), partial(delete, self.entry.number))

    def _claim(self, model: Model) -> None:
        model.store.history.claim(self.entry.player or "", mine=not self.entry.mine)
        self._read(model, self._limit)

    KEYS: ClassVar[KeyTable] = ChoiceScreen.keys_with(
        {
            Command.REVIEW: Binding(_watch, "review this game", "review", _on_a_game),
            Command.RACE: Binding(partial(_watch, then=start_race), "race it", "race", _on_a_game),
            Command.DELETE: Binding(_delete, "delete it", "delete", _on_a_game),
            Command.CLAIM: Binding(
                _claim,
                "claim, or give back",
                lambda self: "give back" if self.entry.mine else "claim",
                lambda self: self._on_a_game() and self.entry.deal == IMPORTED,
            ),
        }
    )


def _about(entry: Entry) -> str:
    about = "Play on." if entry.playable else "Watch it, with a review."
    if entry.outcome is Outcome.UNFINISHED and not entry.assisted:
        about += " A review now would count as a hint."
    if entry.deal == IMPORTED:
        whose = "It counts as yours." if entry.mine else "If that is you, claim their games."
        about = f"Played by {entry.player or 'someone with no name'}. {whose} {about}"
    if entry.assisted:
        about += " It was assisted, so it sets no best time."
    return f"{about} Speed: {SPEED}."


def _play_or_watch(model: Model, entry: Entry) -> None:
    if entry.playable:
        model.begin(model.store.reopen(entry.number))
    else:
        watch_game(model, entry.number)
