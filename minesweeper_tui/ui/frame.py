"""A screenful of styled text."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import category, east_asian_width

from minesweeper_tui.ui.styles import Style

Styles = tuple[int, ...]
Span = tuple[str, int | Styles]
"""Text with one style, or with a style for each character."""
Line = list[Span]

TIE = "\xa0"
"""A space at which `wrap` does not break."""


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
