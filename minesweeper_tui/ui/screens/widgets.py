"""What screens without a board are made of: scrolling rows, a list to choose from, a text field."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.ui.board.geometry import Box
from minesweeper_tui.ui.board.panel import draw_text
from minesweeper_tui.ui.board.screen import ALL_ROWS, CountingScreen
from minesweeper_tui.ui.chrome import KeyHint, draw_bar
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line, Style, wrap
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model, Screen

T = TypeVar("T")

TOP = 2
"""The first row under the bar that a page uses."""
_ABOUT_ROWS, _FIELD_WIDTH = 3, 76
_ROOMY_HEIGHT = 20
"""From here up, even a list that scrolls leaves an empty row above its explanation."""


def _rows(steps: int, *, pages: bool = False) -> Binding:
    """A key that goes down so many rows or pages, or if negative, up."""
    return Binding(
        lambda self, model: self.move(
            model, steps * self.count * (self.room(model) if pages else 1)
        )
    )


class Scroller(CountingScreen):
    """A screen of `rows`, of which it shows as many as there is `room` for, from row `top`."""

    title = ""
    top = 0
    wheel_rows = 1

    def rows(self, model: Model) -> Sequence[object]:
        raise NotImplementedError

    def room(self, model: Model) -> int:
        return model.height - 1 - TOP

    def move(self, model: Model, steps: int) -> None:
        """Go down or up, for a key or the wheel."""
        self.top += steps

    def go_to_row(self, model: Model, row: int) -> None:
        self.top = row - 1

    KEYS: ClassVar[KeyTable] = {
        Command.UP: _rows(-1),
        Command.DOWN: _rows(1),
        Command.PREVIOUS: _rows(-1),
        Command.NEXT: _rows(1),
        Command.EDGE_UP: _rows(-1, pages=True),
        Command.EDGE_DOWN: _rows(1, pages=True),
        Command.EDGE_LEFT: _rows(-ALL_ROWS),
        Command.EDGE_RIGHT: _rows(ALL_ROWS),
    }

    @classmethod
    def keys_with(cls, own: KeyTable) -> KeyTable:
        """This table with a subclass's own keys, which come before `back` and `quit`."""
        return {**{k: v for k, v in cls.KEYS.items() if k not in Screen.KEYS}, **own, **Screen.KEYS}

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.move(model, self.wheel_rows * wheel.dy)

    def settle(self, model: Model) -> None:
        """Scroll back, if the view has gone past either end."""
        if self.top:
            self.top = max(0, min(self.top, len(self.rows(model)) - self.room(model)))

    def in_view(self, model: Model, frame: Frame, rows: Sequence[T]) -> Sequence[T]:
        """Draw the bar, which says if there are more rows below, and return those to draw."""
        end = self.top + self.room(model)
        draw_bar(frame, [self.title], self.typed or ("more below" if end < len(rows) else ""))
        return rows[self.top : end]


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

    width, selected = 50, 0
    shows_shortcuts = False
    below = 0
    """Rows that the screen fills itself, under the list and its line of explanation."""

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

    def key(self, model: Model, name: str) -> bool:
        self.note = ""
        for item in self.shortcuts(model):
            if item.shortcut == name and item.choose and name not in model.keymap.commands:
                item.choose()
                return True
        return super().key(model, name)

    def choose(self, model: Model) -> None:
        if choose := self.items(model)[self.selected].choose:
            choose()

    def turn(self, model: Model, step: int) -> None:
        if turn := self.items(model)[self.selected].turn:
            turn(step)

    KEYS: ClassVar[KeyTable] = {
        **Scroller.KEYS,
        Command.UP: _rows(-1)._replace(help="move", short="move"),
        Command.DOWN: _rows(1)._replace(help="move", short="move"),
        Command.LEFT: Binding(lambda self, model: self.turn(model, -1), "change a < value >"),
        Command.RIGHT: Binding(lambda self, model: self.turn(model, 1), "change a < value >"),
        Command.REVEAL: Binding(lambda self, model: self.choose(model), "choose", "choose"),
        **Screen.KEYS,
    }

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
        self.top = max(min(self.top, self.selected), self.selected - self.room(model) + 1)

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
        warning = model.question.text if model.question else self.note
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

    def go_to_row(self, model: Model, row: int) -> None:
        self.move(model, -ALL_ROWS)
        self.move(model, row - 1)

    def move(self, model: Model, steps: int) -> None:
        """Move the selection. A single step wraps around, and a longer one stops at the end."""
        choices = [index for index, item in enumerate(self.items(model)) if item.choose]
        if self.selected in choices:
            place = choices.index(self.selected) + steps
            place = place % len(choices) if abs(steps) == 1 else place
            self.selected = choices[max(0, min(place, len(choices) - 1))]


class FieldScreen(Screen):
    """A one-line text field. It takes every key, so that a letter is never a command."""

    title = prompt = ""
    verb = ""
    """What Enter does, for the line of keys."""

    def __init__(self, typed: str = "") -> None:
        self.typed = typed
        self.reply: Line = []
        """What came of the last Enter. It shows until the next key."""

    def submit(self, model: Model) -> None:
        """Act on what was typed."""
        raise NotImplementedError

    def refused(self, why: str) -> None:
        self.reply = [(printable(why), Style.BAD)]

    def key(self, model: Model, name: str) -> bool:
        self.reply = []
        if name == "esc":
            model.close()
        elif name == "enter":
            self.submit(model)
        elif name == "backspace":
            self.typed = self.typed[:-1]
        elif name == "ctrl-u":
            self.typed = ""
        elif len(name) == 1 or name == "space":
            self.append(" " if name == "space" else name)
        return True

    def append(self, text: str) -> None:
        self.typed += text

    def field(self, width: int) -> Line:
        """The prompt, as much of the end of the text as fits, and the cursor."""
        end = printable(self.typed[-width:].replace("\n", " ").replace("\r", " "))
        return [("> ", Style.KEY), (end[3 - width :], Style.TEXT), (" ", Style.CURSOR)]

    def view(self, model: Model, frame: Frame) -> None:
        """Draw the title, and the lines in a centred column."""
        width = min(frame.width - 2, _FIELD_WIDTH)
        prompt = wrap([(self.prompt, Style.STRONG)], width)
        lines = [*prompt, self.field(width), *wrap(self.reply, width)]
        draw_bar(frame, [self.title])
        frame.write_lines((frame.width - width) // 2, TOP, lines)

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return ("ctrl-u", "clear"), ("enter", self.verb), ("esc", "back")
