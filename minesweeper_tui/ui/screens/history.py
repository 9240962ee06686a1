"""Every game, newest first."""

from collections.abc import Sequence
from functools import partial

from minesweeper_tui.play.results import Assist
from minesweeper_tui.records.archive import Entry
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import KEYS, ChoiceScreen, Item
from minesweeper_tui.ui.screens.replay import watch_again
from minesweeper_tui.wording.tables import ENTRIES_HEADING, entry_line

_PAGE = 100


def open_history(model: Model) -> None:
    model.query(
        lambda archive: archive.history(None, _PAGE),
        lambda entries: model.open(HistoryScreen(model, entries)),
    )


class HistoryScreen(ChoiceScreen):
    title = "History"
    width = 80
    heading = ENTRIES_HEADING
    keys = (*KEYS[:2], (Command.REVIEW, "review"), *KEYS[2:])

    def __init__(self, model: Model, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._items: list[Item] = []
        self._next: int | None = None
        self._add(model, entries)

    def _add(self, model: Model, entries: Sequence[Entry]) -> None:
        self._entries += entries
        for entry in entries:
            about = "Play on." if entry.playable else "Watch it, with a review."
            if entry.outcome == "unfinished" and not entry.assisted:
                about += " A review now would count as a hint."
            if entry.assisted:
                about += " A * marks an assisted game."
            self._items.append(Item(entry_line(entry), about, partial(_open, model, entry)))
        self._next = entries[-1].number if len(entries) == _PAGE else None

    def items(self, model: Model) -> Sequence[Item]:
        return self._items or [Item("No games yet.", "", model.close)]

    def command(self, model: Model, command: Command) -> None:
        if command is Command.REVIEW and self._entries:
            _watch(model, self._entries[self.selected])
        else:
            super().command(model, command)

    def settle(self, model: Model) -> None:
        super().settle(model)
        before = self._next
        if before and self.top + model.height >= len(self._items) and not model.task:
            model.query(lambda archive: archive.history(before, _PAGE), partial(self._add, model))


def _open(model: Model, entry: Entry) -> None:
    if entry.playable:
        model.query(lambda archive: archive.reopen(entry.number), model.begin)
    else:
        _watch(model, entry)


def _watch(model: Model, entry: Entry) -> None:
    watch = partial(watch_again, model)
    model.query(lambda archive: archive.study(entry.number, Assist.HINT), watch)
