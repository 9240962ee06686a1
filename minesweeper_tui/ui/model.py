"""The state of the interface, and what a screen is."""

from random import Random

from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command, Keymap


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

    def settle(self, model: "Model") -> None:
        """Called after every event, to keep up with the window, the cursor and the time."""


class Model:
    def __init__(self, session: Session, keymap: Keymap) -> None:
        self.session = session
        self.keymap = keymap
        self.screens: list[Screen] = []
        """A stack, with the game at the bottom."""
        self.width = self.height = 0
        self.now = 0.0
        self.quit = False
        self._seeds = Random(session.options.seed)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()

    def next_seed(self) -> int:
        return int(self._seeds.random() * 2**53)
