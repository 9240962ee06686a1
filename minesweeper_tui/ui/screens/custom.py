"""The form for a custom size."""

from collections.abc import Callable, Sequence
from functools import partial

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import whole_number
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.widgets import ChoiceScreen, Item

_FIELDS = ("Width", "Height", "Mines")
_WIDTH, _HEIGHT, _MINES = range(len(_FIELDS))
_DIGITS = 7
_ABOUT = "Type the numbers. Sides go up to 1000. Left and right choose a level."


class CustomScreen(ChoiceScreen):
    """A form for width, height and mines, which gives the level to `start` once all are right."""

    title, width = "Custom size", 42

    def __init__(self, level: Level, start: Callable[[Level], None], verb: str = "start") -> None:
        self._start, self._verb = start, verb
        self.values = _values(level)
        self.typing = False
        """Whether this field has been typed in. The first digit replaces what it held."""

    def items(self, model: Model) -> Sequence[Item]:
        named = (each.title for each in LEVELS.values() if _values(each) == self.values)
        fields = [
            Item(name, _ABOUT, partial(self._focus, field), f"[{value:>{_DIGITS}}]")
            for field, (name, value) in enumerate(zip(_FIELDS, self.values, strict=True))
        ]
        level, turn = f"< {next(named, 'Custom')} >", partial(self.turn, model)
        return [*fields, Item("Level", _ABOUT, partial(turn, 1), level, turn)]

    def key(self, model: Model, name: str) -> bool:
        self.note, value = "", self.values[self.selected]
        if name == "backspace":
            value = value[:-1]
        elif name.isascii() and name.isdigit():
            value = (value + name if self.typing else name)[:_DIGITS]
        else:
            return False
        self.values[self.selected], self.typing = value, True
        return True

    def paste(self, model: Model, text: str) -> None:
        for char in text[:_DIGITS]:
            self.key(model, char)

    def move(self, model: Model, steps: int) -> None:
        self._focus((self.selected + steps) % len(_FIELDS))

    def turn(self, model: Model, step: int) -> None:
        levels = [_values(level) for level in LEVELS.values()]
        place = levels.index(self.values) + step if self.values in levels else min(step, 0)
        self.values = levels[place % len(levels)]
        self._focus(_MINES)

    def _focus(self, field: int) -> None:
        self.selected, self.typing = field, False

    def choose(self, model: Model) -> None:
        """Check the fields up to this one; stop at the first fault, else go on or start."""
        last = self.selected
        self._focus(_WIDTH)
        width = check_side("width", whole_number(self.values[_WIDTH], "width"))
        self._focus(_HEIGHT)
        if last >= _HEIGHT:
            grid = Grid(width, whole_number(self.values[_HEIGHT], "height"))
            self._focus(_MINES)
        if last == _MINES:
            self._start(Level(grid, grid.check_mines(whole_number(self.values[_MINES], "mines"))))

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        enter = model.keymap.names(Command.REVEAL)[-1:]
        step = self._verb if self.selected == _MINES else "next"
        move, _, back, _ = super().key_line(model)
        return [move, back, *((key, step) for key in enter)]


def _values(level: Level) -> list[str]:
    return [str(level.grid.width), str(level.grid.height), str(level.mines)]
