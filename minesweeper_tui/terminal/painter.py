"""Putting frames on a curses window."""

import curses
import re
from contextlib import suppress
from itertools import compress
from unicodedata import combining, east_asian_width

from minesweeper_tui.terminal.console import Console
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.themes import Colour, Ink, palette
from minesweeper_tui.wording.game import ASCII_BARS

_RUN = re.compile(rb"(.)\1*", re.DOTALL)
_ALL_RGB = 1 << 24
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_NEARLY_BLACK = 0x010101


class Painter:
    """A painter draws the rows that differ, in text or style, from the frame before."""

    def __init__(self, console: Console, *, colour: bool) -> None:
        self._window = console.window
        self._bold_is_bright = console.bold_is_bright
        self._direct_from = console.direct_from
        self._attributes: dict[int, int] = {}
        self._last = Frame(0, 0)
        self._own_colours = -1, -1
        self._theme = ""
        self.colours = 0
        if colour and curses.has_colors():
            curses.start_color()
            self.colours = curses.COLORS
            if self._direct_from and self.colours < _ALL_RGB:  # an old ncurses cannot reach them
                self.colours = self._direct_from
            try:
                curses.use_default_colors()
            except curses.error:
                self._own_colours = curses.COLOR_WHITE, curses.COLOR_BLACK

    def _use(self, theme: str) -> None:
        pairs: dict[tuple[Colour, Colour], int] = {(None, None): 0}
        for style, ink in palette(theme, self.colours).items():
            if (ink.fg, ink.bg) not in pairs:
                numbers = map(_number, (ink.fg, ink.bg), self._own_colours)
                curses.init_pair(len(pairs), *map(self._for_terminal, numbers))
                pairs[ink.fg, ink.bg] = len(pairs)
            pair = pairs[ink.fg, ink.bg]
            if self._bold_is_bright and isinstance(ink.fg, int):
                ink = ink._replace(bold=False)  # or white, 231, would become dark grey, 239
            self._attributes[style] = _attributes(ink) | (curses.color_pair(pair) if pair else 0)
        self._theme, self._last = theme, Frame(0, 0)

    def _for_terminal(self, number: int) -> int:
        if self._direct_from is None or number < self._direct_from:
            return number
        return _rgb(number) or _NEARLY_BLACK  # 0 is the terminal's own black, which may be grey

    def paint(self, frame: Frame, theme: str) -> None:
        if theme != self._theme:
            self._use(theme)
        last = self._last
        if (frame.width, frame.height) != (last.width, last.height):
            self._window.clear()
            last = Frame(frame.width, frame.height)
        for row, (text, styles) in enumerate(zip(frame.text, frame.styles, strict=True)):
            if text != last.text[row] or styles != last.styles[row]:
                self._paint_row(row, text, styles)
        self._last = frame
        with suppress(curses.error):
            self._window.refresh()

    def _paint_row(self, row: int, text: str, styles: bytes) -> None:
        if not text.isascii():
            text = _showable(text, self._window.encoding)
        # Curses raises after it has written the bottom right cell, and if the window just shrank.
        with suppress(curses.error):
            for run in _RUN.finditer(styles):
                start, end = run.span()
                self._window.addstr(row, start, text[start:end], self._attributes[styles[start]])


def _showable(text: str, encoding: str) -> str:
    """One column for each character, in this terminal's encoding. Paths can hold anything."""
    if not encoding.lower().startswith("utf"):
        return text.translate(ASCII_BARS).encode("ascii", "replace").decode()
    return "".join("?" if east_asian_width(c) in "WF" or combining(c) else c for c in text)


def _number(colour: Colour, own: int) -> int:
    """PDCurses numbers the basic colours differently, so they go by name."""
    if not isinstance(colour, str):
        return own if colour is None else colour
    bright, _, name = colour.rpartition(" ")
    return int(getattr(curses, f"COLOR_{name.upper()}")) + (8 if bright else 0)


def _rgb(number: int) -> int:
    """The colour that xterm gives a number from 8 up: bright, in the cube, or grey."""
    if number < 16:
        return int.from_bytes(255 if number & bit else 0 for bit in (1, 2, 4))
    if number < 232:
        return int.from_bytes(_CUBE_LEVELS[(number - 16) // step % 6] for step in (36, 6, 1))
    return int.from_bytes([8 + 10 * (number - 232)] * 3)


def _attributes(ink: Ink) -> int:
    bits = curses.A_BOLD, curses.A_REVERSE, curses.A_UNDERLINE
    return sum(compress(bits, (ink.bold, ink.reverse, ink.underline)))
