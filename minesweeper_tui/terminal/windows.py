"""The Windows console, through PDCurses."""

import ctypes
import curses
import math
import signal
import sys
from contextlib import suppress

from minesweeper_tui.terminal.clock import seconds_awake
from minesweeper_tui.terminal.console import Console, Ended, Unusable
from minesweeper_tui.terminal.decoder import character
from minesweeper_tui.ui.events import Button, Click, Drag, Event, Key, Release, Resize, Wheel

kernel32: ctypes.CDLL
if sys.platform == "win32":
    kernel32 = ctypes.windll.kernel32

_STDIN, _STDOUT = -10, -11
_POLL = 0.1
"""Ctrl-C does not end a wait for input, so none is longer than this."""

_NAMED_KEYS = {
    **{f"KEY_{key.upper()}": key for key in ("up", "down", "left", "right", "home", "end")},
    "KEY_SR": "shift-up",
    "KEY_SF": "shift-down",
    "KEY_SLEFT": "shift-left",
    "KEY_SRIGHT": "shift-right",
    "KEY_PPAGE": "pgup",
    "KEY_NPAGE": "pgdn",
    "KEY_BTAB": "shift-tab",
    "KEY_ENTER": "enter",
    "KEY_BACKSPACE": "backspace",
    "KEY_IC": "insert",
    "KEY_F2": "f2",
    "KEY_DC": "delete",
}
# PDCurses' own codes. Some consoles send the keypad's for the arrow keys too.
_NUMBERED_KEYS = {
    449: "home",
    450: "up",
    451: "pgup",
    452: "left",
    454: "right",
    455: "end",
    456: "down",
    457: "pgdn",
    459: "enter",
    547: "shift-up",
    548: "shift-down",
}
_BUTTONS: dict[int, Button] = {1: "left", 2: "middle", 3: "right"}


class WindowsConsole(Console):
    """A console that leaves both the drawing and the decoding of input to PDCurses."""

    bold_is_bright = True
    if sys.platform == "win32":
        signals = (*Console.signals, signal.SIGBREAK)

    def __init__(self) -> None:
        _check_console()
        super().__init__()
        self._held: set[Button] = set()
        self.unicode = True  # PDCurses writes wide characters, whatever the code page
        self._keys = {getattr(curses, name): key for name, key in _NAMED_KEYS.items()}
        self._keys |= _NUMBERED_KEYS
        self.window.keypad(True)
        self.window.timeout(0)
        self._high_surrogate = ""
        self._mouse = False
        curses.mouseinterval(0)

    def now(self) -> float:
        return seconds_awake(kernel32)

    def use_mouse(self, wanted: bool) -> None:
        if wanted != self._mouse:
            self._mouse = wanted
            curses.mousemask(
                curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION if wanted else 0
            )

    def read(self, timeout: float | None) -> list[Event]:
        events = self._resized()
        wait = 0 if events else _POLL if timeout is None else min(timeout, _POLL)
        # PDCurses would wait in naps of 50 ms, and a key would lag by the rest of one.
        kernel32.WaitForSingleObject(_handle(_STDIN), math.ceil(wait * 1000))
        with suppress(curses.error):  # there is no more input
            while True:
                # Unlike `getch`, this tells a letter from the key that has the same number.
                got = self.window.get_wch()
                events += filter(
                    None, [self._typed(got)] if isinstance(got, str) else self._events(got)
                )
        if self.caught and not events:
            raise Ended(self.caught[0])
        return events + self._resized()

    def _typed(self, unit: str) -> Key | None:
        """The key of a UTF-16 unit, or None for the first unit of a pair."""
        units = self._high_surrogate + unit
        self._high_surrogate = unit if "\ud800" <= unit < "\udc00" else ""
        text = units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
        return character(ord(text)) if text else None

    def _events(self, code: int) -> list[Event]:
        """The events of one of PDCurses' key codes."""
        if code == curses.KEY_MOUSE:
            with suppress(curses.error):
                _, column, row, _, state = curses.getmouse()
                return self._without_repeats(_mouse_events(state, column, row))
        return [Key(self._keys[code])] if code in self._keys else []

    def _without_repeats(self, events: list[Event]) -> list[Event]:
        """Drop presses of buttons already held, which PDCurses repeats after a drag."""
        if len(events) > 1:
            events = [e for e in events if not (isinstance(e, Click) and e.button in self._held)]
        for event in events:
            if isinstance(event, Click):
                self._held.add(event.button)
            elif isinstance(event, Release):
                # Ctrl may have made the press pass for another button.
                self._held = self._held - {event.button} if event.button in self._held else set()
        return events

    def _resized(self) -> list[Event]:
        size = Resize(*reversed(self.window.getmaxyx()))
        changed, self._size = size != self._size, size
        return [size] if changed else []


def _handle(stream: int) -> ctypes.c_void_p:
    return ctypes.c_void_p(kernel32.GetStdHandle(stream))


def _check_console() -> None:
    """Raise `Unusable` unless both streams are a console. `isatty` is true of NUL too."""
    for stream in (_STDIN, _STDOUT):
        if not kernel32.GetConsoleMode(_handle(stream), ctypes.byref(ctypes.c_ulong())):
            raise Unusable("input or output is not a terminal")


def _mouse_events(state: int, column: int, row: int) -> list[Event]:
    """The events in the bits of a PDCurses mouse state."""

    def has(*names: str) -> bool:
        return any(state & getattr(curses, name) for name in names)

    if has("BUTTON4_PRESSED", "BUTTON5_PRESSED"):
        return [Wheel(0, -1 if has("BUTTON4_PRESSED") else 1)]
    if has("REPORT_MOUSE_POSITION"):
        return [Drag(column, row)]
    events: list[Event] = []
    for number, button in _BUTTONS.items():
        name: Button = "right" if button == "left" and has("BUTTON_CTRL", "BUTTON_ALT") else button
        # A quick second press arrives only as a double click, and its release follows.
        if has(*(f"BUTTON{number}_{how}" for how in ("PRESSED", "CLICKED", "DOUBLE_CLICKED"))):
            events.append(Click(name, column, row))
        if has(f"BUTTON{number}_RELEASED", f"BUTTON{number}_CLICKED"):
            events.append(Release(name, column, row))
    return events
