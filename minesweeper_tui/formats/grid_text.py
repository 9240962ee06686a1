"""A board as lines of text: what its readers share, and writing it with x and y numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.grid import MAX_SIDE, Grid

_TIMES = r"\s*[x\xd7\ufffd]\s*"
"""In Windows' own encoding the times sign is a byte that is not UTF-8."""
HEADER = re.compile(rf"[\s\"']*(\d+){_TIMES}(\d+){_TIMES}(\d+)[\s,;\"']*", re.IGNORECASE)

_MAX_LINES = 140_000
"""Enough for the largest MBF in hex at a byte a line."""
_MAX_LENGTH = 1_000_000
"""Enough for the largest share code, or the largest MBF in hex, on one line."""
_MAX_TEXT = 20_000_000
"""Enough for the largest board at twenty characters a cell."""
_LINE = re.compile(r"\S[^\n]*")
SPACES = " \t\n\v\f\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000"
_SEPARATORS = dict.fromkeys(map(ord, SPACES + ",;|\"'`\u2018\u2019\u201c\u201d"))
_WORD = re.compile(r"[^\W\d_]{2}|\d[-/:xX]\d|[-=~]{3}")


class Line(NamedTuple):
    """A line's number in its file, and its text."""

    number: int
    text: str


def numbered_lines(text: str) -> Iterator[Line]:
    """The lines that are not empty, from their first character."""
    number, at = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", at, line.start())
        at = line.end()
        yield Line(number, line[0])


class Document:
    """A text to be read, and any mine total and cut sides that came with it."""

    def __init__(self, text: str, mines: int | None = None, cut: Sequence[str] = ()) -> None:
        self.text = text
        self.mines = mines
        self.cut = cut

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that are not empty. Raises `InputError` if no board is so large."""
        lines = list(islice(numbered_lines(self.text), _MAX_LINES + 1))
        if len(lines) > _MAX_LINES:
            raise InputError(
                f"it has over {_MAX_LINES:,} lines, and a board at most {MAX_SIDE} rows"
            )
        for number, line in lines:
            if len(line) > _MAX_LENGTH and "[[" not in line[:200]:
                raise InputError(
                    f"line {number} is too long: a board has at most {MAX_SIDE} columns"
                )
        if len(self.text) > _MAX_TEXT and lines:
            raise InputError(
                f"it has {len(lines):,} lines of up to {max(len(line) for _, line in lines):,} "
                f"characters, and a board at most {MAX_SIDE} rows and {MAX_SIDE} columns"
            )
        return lines


def read_header(line: Line) -> Level | None:
    """The size and mines of a `WxHxMINES` line, or None for any other line."""
    match = HEADER.fullmatch(line.text[:200])
    if match is None:
        return None
    try:
        width, height, mines = map(whole_number, match.groups(), ("width", "height", "mines"))
        grid = Grid(width, height)
        return Level(grid, grid.check_mines(mines))
    except InputError as error:
        raise InputError(f"line {line.number}: {error}") from None


def split_header(lines: Sequence[Line]) -> tuple[Level | None, Sequence[Line]]:
    """A `WxHxMINES` line, which may stand under a title, and the lines after it."""
    for index, line in enumerate(lines[:20]):
        if header := read_header(line):
            return header, lines[index + 1 :]
    return None, lines


def squeezed(text: str) -> str:
    """The text in upper case, without spaces, separators and quotes."""
    return text.translate(_SEPARATORS).upper()


def is_prose(text: str, alphabet: str) -> bool:
    """Whether the text is a title or a message, and not a row with a slip in it."""
    text = text[:200].strip()
    letters = squeezed(text)
    foreign = sum(char not in alphabet for char in letters)
    if " " not in text and sum(map(letters.count, "*_#")) > max(1, foreign // 2):
        return False
    return not letters or (5 * foreign >= len(letters) and bool(_WORD.search(text)))


def sized_cells(lines: Sequence[Line], grid: Grid, alphabet: str = "") -> str:
    """The cells of lines that must fill the grid, and keep to the alphabet if one is given."""
    rows = [Line(number, squeezed(text)) for number, text in lines]
    for number, row in rows:
        if len(row) != grid.width:
            raise InputError(
                f"line {number} has {len(row)} cells, but the header says {grid.width}"
            )
    if len(rows) != grid.height:
        raise InputError(f"the height is {len(rows)}, but the header says {grid.height}")
    if alphabet:
        check_alphabet(rows, alphabet)
    return "".join(row.text for row in rows)


def check_alphabet(rows: Sequence[Line], alphabet: str) -> None:
    """Refuse the first cell that is not in the alphabet, and name its place."""
    for number, row in rows:
        if rest := row.lstrip(alphabet):
            place = f"line {number}, cell {len(row) - len(rest) + 1}"
            raise InputError(f"{place}: {rest[0]!a} is not one of {' '.join(alphabet)}")


def column_labels(columns: range, cell_width: int, last: int) -> list[str]:
    """Lines that number these columns of a board whose last column is `last`.

    A number ends in its cell's second character, above the glyph. Where numbers would
    touch, their digits are stacked to be read downwards.
    """
    digits = len(str(last))
    if digits < cell_width:
        return ["".join(f"{x:2}".ljust(cell_width) for x in columns)]
    numbers = [str(x).rjust(digits) for x in columns]
    return [
        "".join(f" {number[place]}".ljust(cell_width) for number in numbers)
        for place in range(digits)
    ]


def table(rows: Sequence[str]) -> str:
    """The rows of glyphs, spaced out, with their column and row numbers."""
    width, margin = len(rows[0]), len(str(len(rows))) + 1
    labels = column_labels(range(1, width + 1), 3, width)
    lines = [" " * (margin + 1) + line.rstrip() for line in labels]
    lines += [f"{y:{margin}}  {'  '.join(row)} " for y, row in enumerate(rows, 1)]
    return "\n".join(lines)
