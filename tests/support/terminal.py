"""The real program in a pseudo-terminal, read through pyte."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress

from tests.support.commands import PROGRAM, ROOT
from tests.support.emulator import Screen, Stream
from tests.support.snapshots import cells_of, plain_digits, take, timeless

DEADLINE = 15

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "shift-up": "\x1b[1;2A",
    "shift-down": "\x1b[1;2B",
    "shift-right": "\x1b[1;2C",
    "shift-left": "\x1b[1;2D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pgup": "\x1b[5~",
    "pgdn": "\x1b[6~",
    "shift-tab": "\x1b[Z",
    "space": " ",
    "enter": "\r",
    "tab": "\t",
    "esc": "\x1b",
    "backspace": "\x7f",
    "ctrl-c": "\x03",
    "ctrl-r": "\x12",
    "ctrl-s": "\x13",
    "ctrl-z": "\x1a",
    "ctrl-\\": "\x1c",
}
BUTTONS = {"left": 0, "middle": 1, "right": 2, "ctrl-left": 16, "wheel-up": 64, "wheel-down": 65}


class Terminal:
    """A running program, with the keyboard, mouse and screen of its terminal."""

    def __init__(self, *arguments, size=(80, 24), env=None, program=PROGRAM, cwd=ROOT):
        """An `env` value of None unsets that variable."""
        self.screen = Screen(*size)
        self.raw = b""
        self._stream = Stream(self.screen)
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.settings_before = termios.tcgetattr(self.slave)
        pinned = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        pinned |= dict.fromkeys(("LINES", "COLUMNS", "TERM_PROGRAM"))
        variables = {**os.environ, **pinned, **(env or {})}
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env={name: value for name, value in variables.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.set_blocking(self.master, False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Close the terminal's window."""
        for end in (self.master, self.slave):
            with suppress(OSError):
                os.close(end)
        self.master = self.slave = -1

    def press(self, *keys):
        self.send("".join(KEYS.get(key, key) for key in keys))

    def send(self, text):
        data = text.encode() if isinstance(text, str) else text
        deadline = time.monotonic() + DEADLINE
        while data:
            assert time.monotonic() < deadline, f"the program takes no input:\n{self.text}"
            select.select([self.master], [self.master], [], 1)
            self.read(0)
            with suppress(BlockingIOError):
                data = data[os.write(self.master, data) :]

    def click(self, column, row, button="left"):
        report = f"\x1b[<{BUTTONS[button]};{column + 1};{row + 1}"
        self.send(f"{report}M" if "wheel" in button else f"{report}M{report}m")

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._text = None
        self._tell_size(width, height)

    def rush_through(self, sizes):
        """Resize again and again, and drop the frames unseen, since pyte is slow to draw them."""
        for size in sizes:
            self._tell_size(*size)
            if select.select([self.master], [], [], 0.002)[0]:
                self.raw += os.read(self.master, 1 << 16)

    def _tell_size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    @property
    def text(self):
        """The whole screen. It is kept until that changes, since a wait asks for it often."""
        if self._text is None:
            self._text = "\n".join(row.rstrip() for row in self.screen.display).rstrip()
        return self._text

    def find(self, text):
        """The column and row where some text begins."""
        return next(
            (row.index(text), y) for y, row in enumerate(self.screen.display) if text in row
        )

    def beside(self, text):
        """All that stands from the column of some text on, with its line breaks taken out."""
        column = self.find(text)[0]
        return " ".join(" ".join(row[column:] for row in self.screen.display).split())

    def read(self, timeout):
        """Take what the program has written, and say whether there was anything."""
        if self.master < 0 or not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.raw += data
        self._stream.feed(data)
        self._text = None
        return True

    def await_(self, condition, what="the condition"):
        deadline = time.monotonic() + DEADLINE
        while not condition():
            ended = self.process.poll() is not None
            given_up = (not self.read(0.02) and ended) or time.monotonic() > deadline
            assert not given_up or condition(), f"waited in vain for {what}:\n{self.text}"

    def await_text(self, *texts):
        """Wait for some texts, in which a large tile may be written as a small one: `[1]`."""

        def shows(text):
            return text in self.text or ("[" in text and text in plain_digits(self.text))

        self.await_(lambda: all(map(shows, texts)), repr(texts))

    def go(self, *steps):
        """Press keys, and click the rows of lists, which are named with a capital and a word."""
        for step in steps:
            if step[0].isupper() and len(step) > 1:
                self.await_text(f" {step}")
                self.await_(lambda: "choose" in self.screen.display[-1])
                self.click(*self.find(step))
            else:
                self.press(step)

    def await_cells(self, *rows):
        """Wait for rows of cells, given with one space between them."""
        self.await_(lambda: all(row in cells_of(self.text) for row in rows), repr(rows))

    def await_screen(self, expected, seen=str):
        """Wait for the whole screen, since one piece of text can come in a half-drawn frame."""
        with suppress(AssertionError):
            self.await_(lambda: seen(timeless(self.text)) == seen(expected))
        assert seen(timeless(self.text)) == seen(expected)

    def await_snapshot(self, expected):
        """Wait for the whole screen in text and style."""
        with suppress(AssertionError):
            self.await_(lambda: take(self.screen, expected) == expected)
        assert take(self.screen, expected) == expected

    @property
    def busy(self):
        """Whether the program is at work or waits for a core, rather than for input."""
        command = ("ps", "-o", "stat=", "-p", str(self.process.pid))
        return subprocess.run(command, capture_output=True).stdout.strip()[:1] in (b"R", b"D")

    def await_quiet(self):
        """For making pictures and snapshots, where nothing is known about the screen to come."""
        self.await_(lambda: self.text)
        while self.read(0.3) or self.busy:
            pass

    def await_exit(self):
        if self.master < 0:
            return self.process.wait(DEADLINE)
        self.await_(lambda: self.process.poll() is not None, "the program to end")
        while self.read(0):
            pass
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self.slave) == self.settings_before
        assert not self.screen.cursor.hidden
        for mode in (1049, 1000, 1002, 1006, 2004, 1004):
            assert self.raw.rfind(b"?%dl" % mode) >= self.raw.rfind(b"?%dh" % mode)
        assert b"Traceback" not in self.raw
