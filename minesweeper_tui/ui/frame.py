"""A screenful of styled text, and what each style is for. Themes decide how that looks.

A style is a plain integer, so that two can be packed into one: see `on` and `edge`.
"""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import category, east_asian_width

Styles = tuple[int, ...]
Span = tuple[str, int | Styles]
"""Text with one style, or with a style for each character."""
Line = list[Span]

TIE = "\xa0"
"""A space at which `wrap` does not break."""


class Style:
    """The styles with a name. Where tiles have two tones, the second is the next number."""

    TEXT, QUIET, STRONG, KEY, GOOD, BAD, BAR, BAR_TITLE, SELECTED, LABEL, FILL, TRACK = range(12)
    # The grounds of tiles.
    OPEN, COVERED, FLAGGED = 12, 14, 16
    FLAG, WON = 17, 18
    CURSOR, FATAL, WRONG_FLAG, FLOURISH, SHARED, SAFE, PROVED_MINE, GUESS = range(19, 27)
    MINE, BOMB, TOO_MANY, PRESSED = range(27, 31)
    # Grounds for what is only supposed, which must not look like what is proved.
    SUPPOSED_MINE, SUPPOSED_SAFE = range(31, 33)
    # Inks that go on a ground.
    BOX, FLAG_LETTER, WON_LETTER, POLE, FRAME, FADED = range(33, 39)


NUMBER_STYLES = range(40, 48)
CLUE_STYLES = range(48, 54)
"""The colours that the clues of an argument take in turn, on the board and in the text."""
RISK_STYLES = range(54, 60)
"""The shades of the odds, from the safest up."""
STYLES = range(RISK_STYLES.stop)

EDGE = 1 << 16


def on(ink: int, ground: int) -> int:
    """The style of one style's letters on another's background."""
    return ink if ink == ground else ink | ground << 8


def edge(upper: int, lower: int) -> int:
    """The style of a `▄` that has one style's background above, and another's below.

    Its twin `▀` is never used, since xterm leaves a hairline above it.
    """
    return EDGE | lower | upper << 8


class Frame:
    """Rows of text with one style for each character. Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.text = [" " * width] * height
        self.styles: list[Styles] = [(Style.TEXT,) * width] * height

    def put(self, column: int, row: int, text: str, style: int | Styles = Style.TEXT) -> None:
        """Draw text in one style, or with a style for each character."""
        if not (0 <= row < self.height and 0 <= column < self.width):
            return
        text = text[: self.width - column]
        text = text if text.isascii() else _one_column_each(text)
        end = column + len(text)
        styles = style[: len(text)] if isinstance(style, tuple) else (style,) * len(text)
        self.text[row] = self.text[row][:column] + text + self.text[row][end:]
        self.styles[row] = self.styles[row][:column] + styles + self.styles[row][end:]

    def write(self, column: int, row: int, line: Iterable[Span]) -> None:
        """Draw a line of spans."""
        self.put(column, row, *joined(line))

    def write_lines(self, column: int, top: int, lines: Iterable[Line]) -> None:
        for row, line in enumerate(lines, top):
            self.write(column, row, line)

    def __str__(self) -> str:
        return "\n".join(row.rstrip() for row in self.text)


@lru_cache(maxsize=1024)
def _one_column_each(text: str) -> str:
    """Return the text with a ? for each character that a terminal may not give exactly one column.

    Such a one, in a name or a path, would shift the rest of its row.
    """
    odd = (
        c for c in set(text) if category(c)[0] in "MC" or east_asian_width(c) in "WF" or _is_jamo(c)
    )
    return text.translate(dict.fromkeys(map(ord, odd), "?"))


def _is_jamo(char: str) -> bool:
    """Tell whether it is a part of a Korean syllable, which a terminal joins to the part before."""
    return "\u1160" <= char <= "\u11ff" or "\ud7b0" <= char <= "\ud7ff"


def joined(line: Iterable[Span]) -> tuple[str, Styles]:
    """A line as one span."""
    whole, styles = "", list[int]()
    for text, style in line:
        whole += text
        styles += style if isinstance(style, tuple) else [style] * len(text)
    return whole, tuple(styles)


def wrap(line: Iterable[Span], width: int) -> list[Line]:
    """Break styled text at spaces, or inside a word that is longer than a row."""
    text, styles = joined(line)
    width, start = max(width, 1), 0
    rows: list[Line] = []
    while True:
        end = len(text)
        if end - start > width:
            space = text.rfind(" ", start, start + width + 1)
            end = space if space > start else start + width
        rows.append([(text[start:end].replace(TIE, " "), styles[start:end])])
        start = len(text) - len(text[end:].lstrip(" "))
        if start == len(text):
            return rows
