"""The real program in Wine's console, which draws on a pseudo-terminal."""

import os
import struct
import tempfile
from pathlib import Path

from tests.support.terminal import Terminal
from tests.windows.wine import PYTHON, windows_path

LAUNCHER = Path(__file__).with_name("launcher.py")

# The numbers of Windows' INPUT_RECORD.
_KEY, _MOUSE, _SIZE = 1, 2, 4
LEFT, RIGHT, MIDDLE, WHEEL_UP, WHEEL_DOWN = 1, 2, 4, 120 << 16, -120 << 16
MOVED, DOUBLE, WHEELED = 1, 2, 4
CTRL, SHIFT, ENHANCED = 8, 16, 256
VIRTUAL_KEYS = {"left": 37, "up": 38, "right": 39, "down": 40}


class Console(Terminal):
    def __init__(self, profile, *arguments, colours=16, **options):
        """APPDATA and LOCALAPPDATA are the folders of those names in `profile`."""
        pipe = Path(tempfile.mkdtemp(dir=profile), "events")
        os.mkfifo(pipe)
        self._events = os.open(pipe, os.O_RDWR)
        program = ("wine", PYTHON, *map(windows_path, (LAUNCHER, profile, pipe)), str(colours))
        super().__init__(*arguments, **{"program": program, **options})

    def __exit__(self, *_):
        super().__exit__()
        os.close(self._events)

    def key_event(self, name, modifiers=0):
        for down in (True, False):
            self._inject("iHHHHI", _KEY, down, 1, VIRTUAL_KEYS[name], 0, 0, modifiers)

    def mouse_event(self, column, row, buttons, *, modifiers=0, kind=0):
        self._inject("hhiII", _MOUSE, column, row, buttons, modifiers, kind)

    def click(self, column, row, button=LEFT, **details):
        self.mouse_event(column, row, button, **details)
        self.mouse_event(column, row, 0)

    def size_event(self, width, height):
        self._inject("hh12x", _SIZE, width, height)

    def ctrl_break(self):
        self._inject("16x", 0)

    def _inject(self, layout, *fields):
        os.write(self._events, struct.pack(f"<Hxx{layout}", *fields))
