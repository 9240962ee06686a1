"""The Windows side of a test in a console: `launcher.py PROFILE PIPE COLOURS ARGUMENTS`.

It makes up for what Wine lacks, then runs the real program.
"""

import ctypes
import curses
import msvcrt
import os
import runpy
import signal
import struct
import sys
import threading
from pathlib import Path

# The numbers of Windows' INPUT_RECORD.
RECORD_SIZE, SIZE_EVENT, NO_EVENT = 20, 4, 0


def inject(pipe, keyboard):
    """Wine makes no events of a terminal's mouse reports or size, so the tests send them."""
    with open(pipe, "rb", buffering=0) as records:
        while record := records.read(RECORD_SIZE):
            kind, width, height = struct.unpack_from("<Hxxhh", record)
            if kind == SIZE_EVENT:
                resize_window(width, height)
            elif kind == NO_EVENT:
                signal.raise_signal(signal.SIGBREAK)  # Wine has no Ctrl-Break
                continue
            ctypes.windll.kernel32.WriteConsoleInputW(keyboard, record, 1, (ctypes.c_ulong * 1)())


def resize_window(width, height):
    screen = ctypes.c_void_p(msvcrt.get_osfhandle(os.open("CONOUT$", os.O_RDWR)))
    corners = struct.pack("<4h", 0, 0, width - 1, height - 1)
    ctypes.windll.kernel32.SetConsoleWindowInfo(screen, True, corners)


def limit_colours(most):
    """Wine claims to obey the escape sequences for 256 colours, then prints them as text."""
    start_color = curses.start_color

    def start_fewer():
        start_color()
        curses.COLORS = min(curses.COLORS, most)

    curses.start_color = start_fewer


def main():
    profile, pipe, colours = (sys.argv.pop(1) for _ in range(3))
    # Wine overwrites these when it starts a process.
    os.environ.update({name: str(Path(profile, name)) for name in ("APPDATA", "LOCALAPPDATA")})
    kernel = ctypes.windll.kernel32
    keyboard = ctypes.c_void_p(kernel.GetStdHandle(-10))
    # Wine passes on no key until the process has peeked at its console once.
    record = ctypes.create_string_buffer(RECORD_SIZE)
    kernel.PeekConsoleInputW(keyboard, record, 1, (ctypes.c_ulong * 1)())
    threading.Thread(target=inject, args=(pipe, keyboard), daemon=True).start()
    limit_colours(int(colours))
    sys.path[0] = str(Path(__file__).parents[2])
    runpy.run_module("minesweeper_tui", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
