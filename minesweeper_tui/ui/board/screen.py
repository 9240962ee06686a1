"""What every screen with a board shares: the cursor keys, the wheel, the key table, the drawing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from minesweeper_tui.ui.board.navigation import destination
from minesweeper_tui.ui.board.odds import Odds
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import Gauge, draw_status, draw_text
from minesweeper_tui.ui.board.view import Mark
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import JUMPS, STEPS, Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model, Screen
from minesweeper_tui.ui.styles import Style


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


def _steering(help: str, *commands: Command) -> KeyTable:
    def binding(command: Command) -> Binding:
        return Binding(lambda screen, model: screen.steer(model, command), help, more=True)

    return {command: binding(command) for command in commands}


CURSOR_KEYS: KeyTable = {
    **_steering("move", *STEPS),
    **_steering("to an unfinished number", Command.NEXT, Command.PREVIOUS),
    **_steering("to the next covered cell", *JUMPS),
    **_steering("to the left, right edge", Command.EDGE_LEFT, Command.EDGE_RIGHT),
    **_steering("to the top, bottom", Command.EDGE_UP, Command.EDGE_DOWN),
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
        self.count = 1
        """The number that was typed before the command in hand, as in `5j`."""

    def marks(self) -> Mapping[int, Mark]:
        return {}

    def odds(self) -> Odds | None:
        return None

    def panel(self, model: Model) -> Panel:
        raise NotImplementedError

    def key(self, model: Model, name: str) -> bool:
        """Take part of a count, or a character that the table names and no command has."""
        if self.pane.key(name, model.keymap):
            return True
        if len(name) == 1 and name in self.KEYS and name not in model.keymap.commands:
            self.command(model, name)
            return True
        return False

    def command(self, model: Model, command: Command | str) -> None:
        """Do what the table says. A note stays while the cursor moves."""
        self.count = self.pane.prefix.count()
        if command not in CURSOR_KEYS:
            self.note = ""
        binding = self.KEYS.get(command)
        if binding and binding.run and binding.when(self):
            binding.run(self, model)

    def steer(self, model: Model, command: Command) -> None:
        """Move the cursor as one of the cursor keys does."""
        pane, wrap = self.pane, model.settings.wrap
        cell = destination(pane.position, pane.cursor, command, self.count, wrap=wrap)
        pane.cursor = cell or pane.cursor

    def click(self, model: Model, click: Click) -> None:
        self.note = ""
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
        if typed := self.pane.prefix.typed:
            frame.put(frame.width - len(typed) - 2, 0, f" {typed} ", Style.BAR_TITLE)
