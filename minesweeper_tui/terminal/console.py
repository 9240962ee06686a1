"""What the loop needs from a terminal, and the part that all platforms share."""

import curses
import signal
from contextlib import suppress
from types import FrameType

from minesweeper_tui.ui.events import Event, Resize


class Unusable(Exception):
    """Full-screen play is impossible here. The message says why."""


class Ended(Exception):
    """A signal, or a terminal that closed, ended the program."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


class Console:
    """A terminal taken over by curses. Each platform has a subclass that reads its input.

    Signals are only noted when they come, so that none can break into a move or a save.
    """

    signals: tuple[int, ...] = (signal.SIGINT, signal.SIGTERM)
    bold_is_bright = False
    """Whether bold is shown by setting bit 3 of the colour's number."""
    direct_from: int | None = None
    """On a direct-colour terminal, the first colour number that means red, green and blue."""
    garbles_runs = False
    """Whether curses garbles a run of one character that is not ASCII."""

    def __init__(self) -> None:
        self.caught: list[int] = []
        self._size = Resize(0, 0)
        self._handlers = {number: signal.signal(number, self._note) for number in self.signals}
        self.window = curses.initscr()
        self.unicode = self.window.encoding.lower().startswith("utf")
        curses.noecho()
        curses.cbreak()
        self.window.leaveok(True)
        with suppress(curses.error):  # a vt100 cannot hide its cursor
            curses.curs_set(0)

    def use_mouse(self, wanted: bool) -> None:
        """Switch mouse reports on or off."""
        raise NotImplementedError

    def copy(self, text: str) -> None:
        """Offer text to the clipboard, where the terminal has a way to."""

    def read(self, timeout: float | None) -> list[Event]:
        """All the input there is, after waiting at most so many seconds for the first."""
        raise NotImplementedError

    def now(self) -> float:
        """Seconds on a clock that stands still while the program is suspended."""
        raise NotImplementedError

    def close(self) -> None:
        """Give the terminal back as it was."""
        with suppress(curses.error):  # the terminal may be gone
            curses.endwin()

    def __enter__(self) -> "Console":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def _note(self, number: int, _: FrameType | None) -> None:
        self.caught.append(number)
