"""A screenful of styled text."""

from collections.abc import Iterable

from minesweeper_tui.ui.styles import Style

Span = tuple[str, Style]
Line = list[Span]


class Frame:
    """Rows of text with one style for each character. Whatever falls outside is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.text = [" " * width] * height
        self.styles = [bytes(width)] * height

    def put(self, column: int, row: int, text: str, style: int | bytes = Style.TEXT) -> None:
        if not (0 <= row < self.height and 0 <= column < self.width):
            return
        text = text[: self.width - column]
        end = column + len(text)
        styles = style[: len(text)] if isinstance(style, bytes) else bytes([style]) * len(text)
        self.text[row] = self.text[row][:column] + text + self.text[row][end:]
        self.styles[row] = self.styles[row][:column] + styles + self.styles[row][end:]

    def copy_rows(self, other: "Frame", top: int, count: int) -> None:
        """Take whole rows from a frame of the same width: far quicker than drawing them."""
        self.text[top : top + count] = other.text[top : top + count]
        self.styles[top : top + count] = other.styles[top : top + count]

    def write_row(self, column: int, row: int, line: Iterable[Span]) -> None:
        """Like `write`, in place of all that the row held."""
        self.put(0, row, " " * self.width)
        self.write(column, row, line)

    def write(self, column: int, row: int, line: Iterable[Span]) -> None:
        for text, style in line:
            self.put(column, row, text, style)
            column += len(text)

    def __str__(self) -> str:
        return "\n".join(row.rstrip() for row in self.text)


def wrap(line: Iterable[Span], width: int) -> list[Line]:
    """Break styled text at spaces, or inside a word that is longer than a row.

    A short aside in brackets stays on one row.
    """
    width = max(width, 1)
    spans = [(f"{text} ", style) for text, style in line]
    if sum(len(text) for text, _ in spans) <= width + 1:
        return [spans]
    rows: list[Line] = [[]]
    used = 0
    for text, style in spans:
        aside = text.startswith("(") and style == Style.QUIET and len(text) <= width
        for word in [text[:-1]] if aside else text[:-1].split(" "):
            for piece in [word[at : at + width] for at in range(0, len(word), width)] or [""]:
                if used + len(piece) > width and piece:
                    rows.append([])
                    used = 0
                rows[-1].append((piece + " ", style))
                used += len(piece) + 1
    return rows
