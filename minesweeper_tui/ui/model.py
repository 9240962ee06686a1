"""The state of the interface, and what a screen is."""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from minesweeper_tui.play.deals import Report
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.events import Click, Event, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command, Keymap

T = TypeVar("T")


class Screen:
    """A screen handles what it cares about, and ignores the rest."""

    shows_board = False
    """The clock runs only while the board can be studied."""

    def view(self, model: "Model", frame: Frame) -> None:
        raise NotImplementedError

    def key(self, model: "Model", name: str) -> bool:
        """Take a key before the key table does, and say so."""
        return False

    def command(self, model: "Model", command: Command) -> None:
        pass

    def click(self, model: "Model", click: Click) -> None:
        pass

    def wheel(self, model: "Model", wheel: Wheel) -> None:
        pass

    def paste(self, model: "Model", text: str) -> None:
        pass

    def cancelled(self) -> None:
        """The player gave up waiting for a task."""

    def next_change(self, model: "Model") -> float | None:
        """Seconds until the screen changes by itself, apart from the game's clock."""
        return None

    def settle(self, model: "Model") -> None:
        """Called after every event, to keep up with the window, the cursor and the time."""


class Task:
    """Work that may be slow. The loop runs it aside, and sends its result back as an event."""

    def __init__(
        self, label: str, work: Callable[[Report], Any], then: Callable[[Any], object]
    ) -> None:
        self.label = label
        self.work = work
        self.then = then
        self.progress: float | None = None
        """None until the task has proved slow."""


class Model:
    def __init__(self, session: Session, keymap: Keymap) -> None:
        self.session = session
        self.keymap = keymap
        self.screens: list[Screen] = []
        """A stack, with the game at the bottom."""
        self.width = self.height = 0
        self.now = 0.0
        self.quit = False
        self.task: Task | None = None
        self.backlog: deque[Event] = deque()
        """Input that came while a task was in hand."""
        self._seeds = Random(session.options.seed)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()

    def run(self, label: str, work: Callable[[Report], T], then: Callable[[T], object]) -> None:
        self.task = Task(label, work, then)

    def next_seed(self) -> int:
        return int(self._seeds.random() * 2**53)
