"""A list to choose from, by keyboard or mouse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper_tui.ui.board.geometry import Box
from minesweeper_tui.ui.board.panel import draw_text
from minesweeper_tui.ui.chrome import BACK, CHOOSE, MOVE, QUIT, KeyHint
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.scrolling import Scroller
from minesweeper_tui.ui.styles import Style

_ABOUT_ROWS = 3
_ROOMY_HEIGHT = 20
"""From here up, even a list that scrolls leaves an empty row above its explanation."""


class Item(NamedTuple):
    """One row of a list. `about` explains it while it is selected."""

    label: str
    about: str
    choose: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None
    """For a setting: step to the next (1) or previous (-1) value."""
    shortcut: str = ""


GAP = Item("", "")


class ChoiceScreen(Scroller):
    """A screen of rows to choose from. A subclass gives the `title` and the `items`."""

    width = 50
    shows_shortcuts = False
    below = 0
    """Rows that the screen fills itself, under the list and its line of explanation."""
    keys: Sequence[KeyHint] = (MOVE, CHOOSE, BACK, QUIT)

    def __init__(self) -> None:
        self.selected = 0
        self.refusal = ""

    def items(self, model: Model) -> Sequence[Item]:
        """The rows. One with nothing to choose is a heading or a gap."""
        raise NotImplementedError

    def shortcuts(self, model: Model) -> Sequence[Item]:
        """The items whose shortcut keys work on this screen."""
        return self.items(model)

    def rows(self, model: Model) -> Sequence[Item]:
        return self.items(model)

    def room(self, model: Model) -> int:
        return self.box(model).height

    def refused(self, why: str) -> None:
        self.refusal = why

    def key(self, model: Model, name: str) -> bool:
        self.refusal = ""
        for item in self.shortcuts(model):
            if item.shortcut == name and item.choose and name not in model.keymap.commands:
                item.choose()
                return True
        return False

    def command(self, model: Model, command: Command) -> None:
        item = self.items(model)[self.selected]
        if command is Command.REVEAL and item.choose:
            item.choose()
        elif command in (Command.LEFT, Command.RIGHT) and item.turn:
            item.turn(1 if command is Command.RIGHT else -1)
        else:
            super().command(model, command)

    def click(self, model: Model, click: Click) -> None:
        box, items = self.box(model), self.items(model)
        if box.holds(click.column, click.row):
            index = self.top + click.row - box.top
            item = items[index]
            if item.choose is None:
                return
            self.selected = index
            into_value = click.column - (box.left + box.width - 1 - len(item.value))
            if item.turn and into_value >= 0:
                item.turn(-1 if into_value < 2 else 1)
            else:
                item.choose()

    def settle(self, model: Model) -> None:
        super().settle(model)
        self.bring_into_view(model, self.selected)

    def view(self, model: Model, frame: Frame) -> None:
        items, (left, top, width, rows) = self.items(model), self.box(model)
        for row, item in enumerate(self.in_view(model, frame, items), top):
            selected = self.top + row - top == self.selected
            label = f"{'>' if selected else ' '} {item.label} "
            value = f"{item.value} ".rjust(width - len(label))
            plain = Style.TEXT if item.choose else Style.QUIET
            spans = [(label, plain), (value, Style.KEY if item.turn else Style.QUIET)]
            frame.write(left, row, [(label + value, Style.SELECTED)] if selected else spans)
            if self.shows_shortcuts:
                frame.put(left - 2, row, item.shortcut, Style.QUIET)
        warning = model.question.text if model.question else self.refusal
        about = warning or items[self.selected].about
        below = top + rows + (1 if frame.height - top - rows > _ABOUT_ROWS else 0)
        box = Box(left + 2, below, width - 2, frame.height - 1 - below)
        draw_text(frame, box, [[(about, Style.BAD if warning else Style.QUIET)]])

    def box(self, model: Model) -> Box:
        """Where the rows go: centred, and a little above the middle."""
        width, count = min(self.width, model.width), len(self.items(model))
        gap = 1 if model.height >= _ROOMY_HEIGHT else 0
        rows = min(count, model.height - 2 - _ABOUT_ROWS - gap)
        spare = model.height - 4 - rows - _ABOUT_ROWS - self.below
        return Box((model.width - width) // 2, 2 + max(0, spare) // 3, width, rows)

    def move(self, model: Model, steps: int) -> None:
        """Move the selection. A single step wraps around, and a longer one stops at the end."""
        choices = [index for index, item in enumerate(self.items(model)) if item.choose]
        if self.selected in choices:
            place = choices.index(self.selected) + steps
            place = place % len(choices) if abs(steps) == 1 else place
            self.selected = choices[max(0, min(place, len(choices) - 1))]
