"""What every screen with a board shares: the cursor keys, the wheel, the key table, the drawing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from minesweeper_tui.engine.grid import MAX_SIDE, Grid
from minesweeper_tui.engine.position import UNFLAGGED
from minesweeper_tui.play.clicks import unfinished_numbers
from minesweeper_tui.ui.board.odds import Odds
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import Gauge, draw_status, draw_text
from minesweeper_tui.ui.board.view import Mark
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import ALIASES, EDGES, JUMPS, STEPS, Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model, Screen
from minesweeper_tui.ui.styles import Style

_DIGITS, _MOST_DIGITS = frozenset("0123456789"), 4
_MOST_JUMPS = 99


class Panel(NamedTuple):
    """What a screen shows round its board."""

    title: Sequence[str]
    gauges: Sequence[Gauge]
    lines: Sequence[Line]
    keys: Sequence[KeyHint] = ()
    """The keys that lead on from the text, and so stand under it."""
    done: float | None = None
    """How full the meter is, if there is one."""


def notice_lines(model: Model) -> list[Line]:
    """Return what the player must be told, such as that games cannot be saved."""
    return [[(notice, Style.BAD)] for notice in model.notices]


def _towards(grid: Grid, cell: int, dx: int, dy: int) -> int:
    """Return the cell so far from another, or the last one before the edge."""
    x, y = grid.xy(cell)
    return grid.cell(max(1, min(x + dx, grid.width)), max(1, min(y + dy, grid.height)))


def _step(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    pane, dx, dy = screen.pane, dx * screen.count, dy * screen.count
    grid = pane.position.grid
    if model.settings.wrap:
        x, y = grid.xy(pane.cursor)
        pane.cursor = grid.cell((x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1)
    else:
        pane.cursor = _towards(grid, pane.cursor, dx, dy)


def _to_edge(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    pane = screen.pane
    pane.cursor = _towards(pane.position.grid, pane.cursor, dx * MAX_SIDE, dy * MAX_SIDE)


def _jump(dx: int, dy: int, screen: "BoardScreen", model: Model) -> None:
    """Go to the next covered, unflagged cell that way, if there is one."""
    pane, cell, jumps = screen.pane, screen.pane.cursor, screen.count
    while jumps and (following := _towards(pane.position.grid, cell, dx, dy)) != cell:
        cell = following
        if pane.position.glyphs[cell] in UNFLAGGED:
            pane.cursor, jumps = cell, jumps - 1


def to_unfinished_number(screen: "BoardScreen", model: Model, *, forwards: bool = True) -> None:
    pane, wanted = screen.pane, unfinished_numbers(screen.pane.position)
    for _ in range(min(screen.count, _MOST_JUMPS)):
        if forwards:
            choices = wanted.find(1, pane.cursor + 1), wanted.find(1)
        else:
            choices = wanted.rfind(1, 0, pane.cursor), wanted.rfind(1)
        pane.cursor = next((cell for cell in choices if cell >= 0), pane.cursor)


def _each_way(go: Callable[..., None], help: str, *commands: Command) -> KeyTable:
    ways = STEPS | JUMPS | EDGES
    return {each: Binding(partial(go, *ways[each]), help, more=True) for each in commands}


CURSOR_KEYS: KeyTable = {
    **_each_way(_step, "move", *STEPS),
    Command.NEXT: Binding(to_unfinished_number, "to an unfinished number", more=True),
    Command.PREVIOUS: Binding(
        partial(to_unfinished_number, forwards=False), "to an unfinished number", more=True
    ),
    **_each_way(_jump, "to the next covered cell", *JUMPS),
    **_each_way(_to_edge, "to the left, right edge", Command.EDGE_LEFT, Command.EDGE_RIGHT),
    **_each_way(_to_edge, "to the top, bottom", Command.EDGE_UP, Command.EDGE_DOWN),
}
"""The keys of every board screen, unless its own table gives them another meaning."""

MOVE_KEYS: KeyTable = {each: CURSOR_KEYS[each]._replace(short="move", more=False) for each in STEPS}
"""The arrows, for a table that wants them on the key line and on Help's first page."""

BACK_KEY = Binding(lambda _, model: model.close(), "back", "back")
HELP_KEY = Binding(None, short="help")
QUIT_KEY = Binding(None, "quit", "quit", more=True)


def _hints(words: Iterable[tuple[Command | str, str]]) -> list[KeyHint]:
    """Return a hint for each key that has words. Keys with the same words share one."""
    keys: dict[str, list[Command | str]] = {}
    for key, label in words:
        keys.setdefault(label, []).append(key)
    return [(tuple(sharing), label) for label, sharing in keys.items() if label]


class BoardScreen(Screen):
    """A board with a cursor and a panel. A subclass gives the `KEYS`, `marks` and `panel`."""

    KEYS: ClassVar[KeyTable] = {}
    """What each key does, in the order of the key line and of Help."""

    def __init_subclass__(cls) -> None:
        cls.KEYS = {**cls.KEYS, **{k: each for k, each in CURSOR_KEYS.items() if k not in cls.KEYS}}

    def __init__(self, pane: BoardPane) -> None:
        self.pane = pane
        self.note = ""
        """What the panel says of the last key, such as why it did nothing."""
        self.typed = ""
        """Keys that wait for another, as in vi: a count, or the first `g` of `gg`."""
        self.count = 1
        """The number that was typed before the command in hand, as in `5j`."""

    def marks(self) -> Mapping[int, Mark]:
        return {}

    def odds(self) -> Odds | None:
        return None

    def panel(self, model: Model) -> Panel:
        raise NotImplementedError

    def key(self, model: Model, name: str) -> bool:
        """Take part of a count or of `gg`, or a character that the table names.

        A key that the player has bound keeps its command.
        """
        command, letter = model.keymap.commands.get(name), ALIASES.get(name, name)
        typed, self.typed = self.typed, ""
        self.count = int(typed.rstrip("g") or 1)
        free_g = letter == "g" and command is None
        after_count = (letter, command) if typed.isdigit() else None
        if (free_g and typed.endswith("g")) or after_count == ("G", Command.EDGE_DOWN):
            grid = self.pane.position.grid
            self.pane.cursor = grid.cell(grid.xy(self.pane.cursor)[0], min(self.count, grid.height))
        elif free_g:
            self.typed = typed + "g"
        elif (name in _DIGITS and command is None) or after_count == ("0", Command.EDGE_LEFT):
            self.typed = (typed.rstrip("g") + name).lstrip("0")[:_MOST_DIGITS]
        elif len(name) == 1 and name in self.KEYS and command is None:
            self.command(model, name)
        else:
            self.count = self.count if after_count else 1
            return bool(typed) and name == "esc"
        return True

    def command(self, model: Model, command: Command | str) -> None:
        """Do what the table says. A note stays while the cursor moves."""
        if command not in CURSOR_KEYS:
            self.note = ""
        binding = self.KEYS.get(command)
        if binding and binding.run and binding.when(self):
            binding.run(self, model)

    def click(self, model: Model, click: Click) -> None:
        self.note = self.typed = ""
        self.pane.point(click)

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self.pane.scroll(wheel)

    def refused(self, why: str) -> None:
        self.note = why

    def settle(self, model: Model) -> None:
        self.pane.fit(model)

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return _hints((key, each.word(self)) for key, each in self.KEYS.items() if each.short)

    def help_keys(self, model: Model, *, more: bool = False) -> Sequence[KeyHint]:
        return _hints((key, each.help) for key, each in self.KEYS.items() if each.more == more)

    def view(self, model: Model, frame: Frame) -> None:
        panel, at = self.panel(model), self.pane.geometry
        self.pane.draw(frame, self.marks(), self.odds())
        draw_status(frame, at, panel.title, panel.gauges, panel.done)
        if model.question:
            draw_text(frame, at.text, [[(model.question.text, Style.STRONG)]])
        else:
            draw_text(frame, at.text, panel.lines, key_text(model.keymap, panel.keys))
        if typed := self.typed:
            frame.put(frame.width - len(typed) - 2, 0, f" {typed} ", Style.BAR_TITLE)
