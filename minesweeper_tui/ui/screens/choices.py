"""A list to choose from, by keyboard or mouse."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper_tui.ui.chrome import KeyHint, draw_bar, draw_keys, draw_message
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.page import row_steps
from minesweeper_tui.ui.styles import Style

_TOP = 2
KEYS: list[KeyHint] = [
    ((Command.UP, Command.DOWN), "move"),
    (Command.REVEAL, "choose"),
    (Command.MENU, "back"),
    (Command.QUIT, "quit"),
]


class Item(NamedTuple):
    label: str
    about: str
    choose: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None
    """For a setting: step to the next (1) or previous (-1) value."""
    shortcut: str = ""


class ChoiceScreen(Screen):
    title = ""
    width = 44
    heading = ""
    """A line above the rows, which does not scroll."""
    keys: Sequence[KeyHint] = KEYS

    def __init__(self) -> None:
        self.selected = 0
        self.top = 0
        self.refusal = ""

    def items(self, model: Model) -> Sequence[Item]:
        """The rows. One with nothing to choose is a heading or a gap."""
        raise NotImplementedError

    def refused(self, why: str) -> None:
        self.refusal = why

    def key(self, model: Model, name: str) -> bool:
        self.refusal = ""
        for item in self.items(model):
            if item.shortcut == name and item.choose and name not in model.keymap.commands:
                item.choose()
                return True
        return False

    def command(self, model: Model, command: Command) -> None:
        item = self.items(model)[self.selected]
        if command is Command.MENU:
            model.close()
        elif command is Command.REVEAL and item.choose:
            item.choose()
        elif command in (Command.LEFT, Command.RIGHT) and item.turn:
            item.turn(1 if command is Command.RIGHT else -1)
        else:
            self._move(model, row_steps(command, _rows(model)))

    def click(self, model: Model, click: Click) -> None:
        items, index = self.items(model), self.top + click.row - _TOP
        left, width = self._place(model)
        inside = left <= click.column < left + width and 0 <= click.row - _TOP < _rows(model)
        if inside and index < len(items) and (choose := items[index].choose):
            self.selected = index
            choose()

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self._move(model, wheel.dy)

    def settle(self, model: Model) -> None:
        rows, count = _rows(model), len(self.items(model))
        self.top = max(0, min(self.top, self.selected, count - rows), self.selected - rows + 1)

    def view(self, model: Model, frame: Frame) -> None:
        items, rows = self.items(model), _rows(model)
        left, width = self._place(model)
        draw_bar(frame, [self.title], "more below" if self.top + rows < len(items) else "")
        frame.put(left + 4, _TOP - 1, self.heading, Style.QUIET)
        for index, item in enumerate(items[self.top : self.top + rows], self.top):
            row, selected = _TOP + index - self.top, index == self.selected
            label = f"{'>' if selected else ' '} {item.shortcut:1} {item.label} "
            value = f"{item.value} ".rjust(width - len(label))
            plain = Style.TEXT if item.choose else Style.QUIET
            spans = [(label, plain), (value, Style.KEY if item.turn else Style.QUIET)]
            frame.write(left, row, [(label + value, Style.SELECTED)] if selected else spans)
            if item.shortcut and not selected:
                frame.put(left + 2, row, item.shortcut, Style.KEY)
        below = _TOP + min(rows, len(items))
        about = (
            self.refusal or items[self.selected].about,
            Style.BAD if self.refusal else Style.QUIET,
        )
        draw_message(frame, below + (frame.height - below > 3), [[about]])
        draw_keys(frame, model.keymap, self.keys)

    def _move(self, model: Model, steps: int) -> None:
        """Single steps wrap around; longer ones stop at the end."""
        choices = [index for index, item in enumerate(self.items(model)) if item.choose]
        if self.selected in choices:
            place = choices.index(self.selected) + steps
            place = place % len(choices) if abs(steps) == 1 else place
            self.selected = choices[max(0, min(place, len(choices) - 1))]

    def _place(self, model: Model) -> tuple[int, int]:
        width = min(self.width, model.width)
        return (model.width - width) // 2, width


GAP = Item("", "")


def _rows(model: Model) -> int:
    return model.height - _TOP - 3
