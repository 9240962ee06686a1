"""Putting frames on a curses window."""

import curses
from contextlib import suppress
from itertools import compress, count, groupby

from minesweeper_tui.terminal.console import Console
from minesweeper_tui.ui.frame import Frame, Styles
from minesweeper_tui.ui.themes import Colour, Ink, Palette, ink_of, palette
from minesweeper_tui.wording.game import TO_ASCII

_MOST_PAIRS = 256
"""An attribute has room for no more."""
_ALL_RGB = 1 << 24
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_NEARLY_BLACK = 0x010101
_SAFE_RUN = 3
"""Curses writes so short a run out in full, since no terminal's `rep` would be shorter."""


class Painter:
    """Draws frames on the window: only the characters that differ from the frame before."""

    def __init__(self, console: Console, *, colour: bool) -> None:
        self._window = console.window
        self._bold_is_bright = console.bold_is_bright
        self._direct_from = console.direct_from
        self._garbles_runs = console.garbles_runs
        self._attributes: dict[int, int] = {}
        self._pairs: dict[tuple[Colour, Colour], int] = {}
        self._inks: Palette = {}
        self.unicode = console.unicode
        self._last = Frame(0, 0)
        self._own_colours = -1, -1
        self._theme = ""
        self._graphics = True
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

    def _use_theme(self, theme: str) -> None:
        self._inks, self._attributes = palette(theme, self.colours), {}
        self._pairs = {(None, None): 0}
        self._theme, self._last = theme, Frame(0, 0)

    def _attribute(self, style: int) -> int:
        """The curses attribute of a style. Colour pairs are few, so each is made on first use."""
        if style in self._attributes:
            return self._attributes[style]
        ink = ink_of(style, self._inks)
        colours, pairs = (ink.fg, ink.bg), self._pairs
        if colours not in pairs:
            if len(pairs) >= min(curses.COLOR_PAIRS, _MOST_PAIRS):
                self._theme = ""  # the next frame starts the pairs afresh
                return _attributes(ink)
            numbers = map(_colour_number, colours, self._own_colours)
            curses.init_pair(len(pairs), *map(self._for_terminal, numbers))
            pairs[colours] = len(pairs)
        if self._bold_is_bright and isinstance(ink.fg, int):
            ink = ink._replace(bold=False)  # or white, 231, would become dark grey, 239
        pair = curses.color_pair(pairs[colours]) if pairs[colours] else 0
        self._attributes[style] = _attributes(ink) | pair
        return self._attributes[style]

    def _for_terminal(self, number: int) -> int:
        """This terminal's number for one of xterm's 256 colours."""
        if self._direct_from is None or number < self._direct_from:
            return number
        return _rgb(number) or _NEARLY_BLACK  # 0 is the terminal's own black, which may be grey

    def paint(self, frame: Frame, theme: str, graphics: bool = True) -> None:
        """Show a frame. Without `graphics`, its lines, bars and dots are drawn in ASCII.

        If the colour pairs run out on the way, it is drawn again with fresh ones.
        """
        if graphics != self._graphics:
            self._graphics, self._last = graphics, Frame(0, 0)
        self._draw(frame, theme)
        if not self._theme:
            self._draw(frame, theme)
        with suppress(curses.error):
            self._window.refresh()

    def _draw(self, frame: Frame, theme: str) -> None:
        if theme != self._theme:
            self._use_theme(theme)
        last = self._last
        if (frame.width, frame.height) != (last.width, last.height):
            self._window.clear()
            last = Frame(frame.width, frame.height)
        rows = zip(count(), frame.text, frame.styles, last.text, last.styles)
        for row, text, styles, old_text, old_styles in rows:
            if text != old_text or styles != old_styles:
                start, end = _changed_span(text, styles, old_text, old_styles)
                self._paint_row(row, start, self._showable(text[start:end]), styles[start:end])
        self._last = frame

    def _paint_row(self, row: int, column: int, text: str, styles: Styles) -> None:
        at = 0
        # Curses raises after it has written the bottom right cell, and if the window just shrank.
        with suppress(curses.error):
            self._window.move(row, column)
            for style, run in groupby(styles):
                stop = at + len([*run])
                if self._garbles_runs and not text[at:stop].isascii():
                    self._add_in_pieces(column + at, text[at:stop], self._attribute(style))
                else:
                    self._window.addstr(text[at:stop], self._attribute(style))
                at = stop

    def _add_in_pieces(self, column: int, text: str, attribute: int) -> None:
        """Write text so that curses finds no run in it, by an attribute that no terminal shows."""
        for at, char in enumerate(text, column):
            self._window.addstr(char, attribute | (curses.A_LOW if at // _SAFE_RUN % 2 else 0))

    def _showable(self, text: str) -> str:
        """The text in the characters that this terminal can show."""
        if text.isascii():
            return text
        if not self.unicode:
            return text.translate(TO_ASCII).encode("ascii", "replace").decode()
        return text if self._graphics else text.translate(TO_ASCII)


def _changed_span(text: str, styles: Styles, old_text: str, old_styles: Styles) -> tuple[int, int]:
    """Where two rows begin and cease to differ. Long strides come first, for a wide window."""

    def same(start: int, end: int) -> bool:
        return styles[start:end] == old_styles[start:end] and text[start:end] == old_text[start:end]

    start, end = 0, len(text)
    for stride in (32, 6, 1):
        while start + stride < end and same(start, start + stride):
            start += stride
        while start < end - stride and same(end - stride, end):
            end -= stride
    return start, end


def _colour_number(colour: Colour, own: int) -> int:
    """The curses number of a colour. Basic colours go by name, as PDCurses' numbers differ."""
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
    """The curses bits for an ink's bold, reverse and underline."""
    bits = curses.A_BOLD, curses.A_REVERSE, curses.A_UNDERLINE
    return sum(compress(bits, (ink.bold, ink.reverse, ink.underline)))
