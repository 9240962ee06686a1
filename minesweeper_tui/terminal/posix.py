"""The terminal on Linux, macOS and their kin."""

import curses
import os
import select
import signal
import sys
import termios
import time
from binascii import b2a_base64
from contextlib import suppress

from minesweeper_tui.terminal.console import Console, Ended, Unusable
from minesweeper_tui.terminal.decoder import Decoder
from minesweeper_tui.ui.events import Event, Resize

assert sys.platform != "win32"

_STDIN, _STDOUT = 0, 1
_INPUT_FLAGS, _LOCAL_FLAGS = 0, 3
_SET, _RESET = b"\x1b[?%dh", b"\x1b[?%dl"
_MOUSE = (1000, 1002, 1006)
_PASTE_AND_FOCUS = (2004, 1004)
_USUAL_TYPE = "xterm-256color"


class PosixConsole(Console):
    """A console that draws with ncurses, but reads and decodes the input itself."""

    signals = (*Console.signals, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP, signal.SIGWINCH)

    def __init__(self) -> None:
        _set_up_terminal()
        # Curses would take these for the size of the window, for good.
        for name in ("LINES", "COLUMNS"):
            os.environ.pop(name, None)
        self._woken, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        super().__init__()
        reports = curses.tigetstr("kmous")
        self._decoder = Decoder(mouse=bool(reports), old_mouse=reports == b"\x1b[M")
        self._has_xterm_modes = bool(reports)
        if curses.tigetflag("RGB") > 0:
            self.direct_from = max(curses.tigetnum("CO"), 8)
        # Before 6.1, as on macOS, ncurses gives `rep` only the low byte of a character.
        old = getattr(curses, "ncurses_version", (6, 1)) < (6, 1)
        self.garbles_runs = old and bool(curses.tigetstr("rep"))
        self._mouse = True
        self._suspended = 0.0
        self._last_input = 0.0
        curses.typeahead(-1)
        self._take_over()

    def now(self) -> float:
        return time.monotonic() - self._suspended

    def use_mouse(self, wanted: bool) -> None:
        if wanted != self._mouse:
            self._mouse = wanted
            self._set_modes(_MOUSE, on=wanted)

    def read(self, timeout: float | None) -> list[Event]:
        # A signal waits for the input that came with it to be played, but for no more.
        self._obey_signals()
        if resized := self._resized():
            return resized
        patience = self._decoder.patience
        if patience is not None:
            patience = max(0, self._last_input + patience - time.monotonic())
        wait = min((limit for limit in (timeout, patience) if limit is not None), default=None)
        ready = select.select([_STDIN, self._woken], [], [], wait)[0]
        if self._woken in ready:
            os.read(self._woken, 4096)
        if _STDIN in ready:
            return (self._resized() if self.caught else []) + self._input()
        return self._decoder.give_up() if not ready and wait == patience else self._resized()

    def close(self) -> None:
        self._set_modes(_MOUSE + _PASTE_AND_FOCUS, on=False)
        if not curses.tigetstr("rmcup"):  # with no second screen, the last frame would stay
            _hide_board()
        super().close()
        with suppress(termios.error):  # unread keys and mouse reports must not reach the shell
            termios.tcflush(_STDIN, termios.TCIFLUSH)

    def _input(self) -> list[Event]:
        try:
            data = os.read(_STDIN, 1 << 16)
        except OSError:
            data = b""
        if not data:
            raise Ended(signal.SIGHUP)
        self._last_input = time.monotonic()
        return self._decoder.feed(data)

    def _obey_signals(self) -> None:
        """Act on the signals that have come: suspend, or end the program."""
        while self.caught:
            number = self.caught.pop(0)
            if number == signal.SIGTSTP:
                self._suspend()
            elif number != signal.SIGWINCH:
                raise Ended(number)

    def _suspend(self) -> None:
        """Give the terminal to the shell, as Ctrl-Z asks, and take it back afterwards."""
        _hide_board()  # a second screen can be promised but switched off, as in GNU screen
        self.close()
        began = time.monotonic()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.window.touchwin()
        self.window.refresh()
        self._take_over()
        self._suspended += time.monotonic() - began

    def _take_over(self) -> None:
        """Switch on mouse, paste and focus reports, and take the driver's own keys from it."""
        settings = termios.tcgetattr(_STDIN)
        # Without flow control, Ctrl-S cannot freeze the screen while keys go on acting.
        settings[_INPUT_FLAGS] &= ~termios.IXON
        # With this flag, BSD suspends on Ctrl-Y, and keeps Ctrl-V, Ctrl-O and Ctrl-T for itself.
        settings[_LOCAL_FLAGS] &= ~termios.IEXTEN
        termios.tcsetattr(_STDIN, termios.TCSANOW, settings)
        self._set_modes((_MOUSE if self._mouse else ()) + _PASTE_AND_FOCUS, on=True)

    def copy(self, text: str) -> None:
        if self._has_xterm_modes:
            with suppress(OSError):
                os.write(_STDOUT, b"\x1b]52;c;%s\x07" % b2a_base64(text.encode(), newline=False))

    def _set_modes(self, modes: tuple[int, ...], *, on: bool) -> None:
        if self._has_xterm_modes:
            with suppress(OSError):
                os.write(_STDOUT, b"".join((_SET if on else _RESET) % mode for mode in modes))

    def _resized(self) -> list[Event]:
        """A `Resize` event if the window's size has changed, or else none."""
        try:
            columns, rows = os.get_terminal_size(_STDOUT)
        except OSError:
            raise Ended(signal.SIGHUP) from None
        # A serial line reports no size.
        size = Resize(columns or curses.COLS, rows or curses.LINES)
        if size == self._size:
            return []
        self._size = size
        with suppress(curses.error):
            curses.resize_term(size.height, size.width)
        return [size]


def _hide_board() -> None:
    """Blank the screen, since the board must not stay in view while the clock stands still."""
    with suppress(curses.error):  # the terminal may be gone
        curses.newwin(0, 0).refresh()


def _set_up_terminal() -> None:
    """Load the terminal's terminfo entry, or raise `Unusable` if it cannot show the full screen."""
    name = os.environ.get("TERM")
    if not name:
        raise Unusable("TERM is not set")
    # A terminal that is newer than the system's terminfo is all but sure to follow xterm.
    for entry in (name, _USUAL_TYPE):
        with suppress(curses.error):
            curses.setupterm(entry)
            os.environ["TERM"] = entry
            break
    else:
        raise Unusable(f"the terminal type {name!a} is unknown")
    if name == "dumb" or not curses.tigetstr("cup"):
        raise Unusable(f"the terminal type {name!a} cannot place the cursor")
