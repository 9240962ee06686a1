"""The form for a custom size."""

from collections.abc import Callable, Sequence

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.ui.board.geometry import Box
from minesweeper_tui.ui.board.panel import draw_text
from minesweeper_tui.ui.chrome import BACK, MOVE, KeyHint, draw_bar
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.widgets import row_steps

_FIELDS = ("Width", "Height", "Mines")
_WIDTH, _HEIGHT, _MINES = range(len(_FIELDS))
_DIGITS = 7


class CustomScreen(Screen):
    """A form for width, height and mines, which gives the level to `start` once all are right."""

    def __init__(self, level: Level, start: Callable[[Level], None], verb: str = "start") -> None:
        self._start, self._verb = start, verb
        self.values = _values(level)
        self.field = _WIDTH
        self.typing = False
        """Whether this field has been typed in. The first digit replaces what it held."""
        self.error = ""

    def key(self, model: Model, name: str) -> bool:
        value = self.values[self.field]
        if name == "backspace":
            value = value[:-1]
        elif name.isascii() and name.isdigit():
            value = (value + name if self.typing else name)[:_DIGITS]
        else:
            return False
        self.values[self.field], self.typing, self.error = value, True, ""
        return True

    def paste(self, model: Model, text: str) -> None:
        for char in text[:_DIGITS]:
            self.key(model, char)

    def command(self, model: Model, command: Command) -> None:
        super().command(model, command)
        if command is Command.REVEAL:
            self._accept()
        elif command in (Command.LEFT, Command.RIGHT):
            self._turn_level(1 if command is Command.RIGHT else -1)
        elif steps := row_steps(command, 1):
            self._focus((self.field + steps) % len(_FIELDS))

    def click(self, model: Model, click: Click) -> None:
        if 0 <= click.row - _top(model) < len(_FIELDS):
            self._focus(click.row - _top(model))
        elif click.row == _top(model) - 1:
            self._turn_level(1)

    def _level(self) -> Level | None:
        return next((level for level in LEVELS.values() if _values(level) == self.values), None)

    def _turn_level(self, step: int) -> None:
        levels, level = list(LEVELS.values()), self._level()
        place = levels.index(level) + step if level else min(step, 0)
        self.values, self.error = _values(levels[place % len(levels)]), ""
        self._focus(_MINES)

    def _focus(self, field: int) -> None:
        self.field, self.typing = field, False

    def _accept(self) -> None:
        """Check the fields up to this one; stop at the first fault, else go on or start."""
        last = self.field
        try:
            self._focus(_WIDTH)
            width = check_side("width", whole_number(self.values[_WIDTH], "width"))
            self._focus(_HEIGHT)
            if last >= _HEIGHT:
                grid = Grid(width, whole_number(self.values[_HEIGHT], "height"))
                self._focus(_MINES)
            if last == _MINES:
                mines = grid.check_mines(whole_number(self.values[_MINES], "mines"))
                self._start(Level(grid, mines))
        except InputError as error:
            self.error = f"Sorry, {error}."

    def view(self, model: Model, frame: Frame) -> None:
        draw_bar(frame, ["Custom size"])
        left, top = frame.width // 2 - 10, _top(model)
        title = level.title if (level := self._level()) else "Custom"
        frame.write(left, top - 1, [("  Level   ", Style.TEXT), (f"< {title} >", Style.KEY)])
        for field, (name, value) in enumerate(zip(_FIELDS, self.values, strict=True)):
            here = field == self.field
            entry = f"[{value:>{_DIGITS}}]" if here else f" {value:>{_DIGITS}} "
            style = Style.SELECTED if here else Style.STRONG
            frame.write(left, top + field, [(f"  {name:8}", Style.TEXT), (entry, style)])
        about = "Type the numbers. Sides go up to 1000. Left and right choose a level."
        note = (self.error, Style.BAD) if self.error else (about, Style.QUIET)
        below = top + len(_FIELDS) + (1 if frame.height > 10 else 0)
        box = Box(left + 2, below, min(40, frame.width - left - 2), frame.height - 1 - below)
        draw_text(frame, box, [[note]])

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        enter = model.keymap.names(Command.REVEAL)[-1:]
        step = self._verb if self.field == _MINES else "next"
        return [MOVE, BACK, *((key, step) for key in enter)]


def _values(level: Level) -> list[str]:
    return [str(level.grid.width), str(level.grid.height), str(level.mines)]


def _top(model: Model) -> int:
    """The row of the first field."""
    return max(2, (model.height - 4) // 3)
