"""Finding the rows of a board in text that was typed, saved, or copied off a screen."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.grid import MAX_SIDE, Grid, check_side
from minesweeper_tui.formats.grid_text import column_labels

Line = tuple[int, str]
"""A line's number in its file, and its text."""

HEADER = re.compile(r"[\s\"']*(\d+)\s*[x\xd7]\s*(\d+)\s*[x\xd7]\s*(\d+)[\s,;\"']*", re.IGNORECASE)

_MAX_LINES = 140_000
"""Enough for the largest MBF in hex at a byte a line."""
_MAX_LENGTH = 1_000_000
"""Enough for the largest share code, or the largest MBF in hex, on one line."""
_LINE = re.compile(r"\S[^\n]*")
_SPACES = " \t\n\v\f\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000"
_SEPARATORS = dict.fromkeys(map(ord, _SPACES + ",;|\"'`\u2018\u2019\u201c\u201d"))
_SCREEN_MARKS = "[]()<>+*?x"
_WORD = re.compile(r"[^\W\d_]{2}|\d[-/:xX]\d|[-=~]{3}")
_ROW_LABEL = re.compile(r"(\d{1,4})[\s<,]")
_CORNER = 3
"""The highest number that a corner cell can show."""


class Header(NamedTuple):
    grid: Grid
    mines: int


def numbered_lines(text: str) -> Iterator[Line]:
    """The lines that are not empty, from their first character."""
    number, at = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", at, line.start())
        at = line.end()
        yield number, line[0]


def board_lines(text: str) -> list[Line]:
    lines = list(islice(numbered_lines(text), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise InputError(f"it has over {_MAX_LINES:,} lines, and a board at most {MAX_SIDE} rows")
    for number, line in lines:
        if len(line) > _MAX_LENGTH:
            raise InputError(f"line {number} is too long: a board has at most {MAX_SIDE} columns")
    return lines


def read_header(line: Line) -> Header | None:
    match = HEADER.fullmatch(line[1][:200])
    if match is None:
        return None
    try:
        width, height, mines = map(whole_number, match.groups(), ("width", "height", "mines"))
        grid = Grid(width, height)
        return Header(grid, grid.check_mines(mines))
    except InputError as error:
        raise InputError(f"line {line[0]}: {error}") from None


def split_header(lines: Sequence[Line]) -> tuple[Header | None, Sequence[Line]]:
    """A `WxHxMINES` line, which may stand under a title, and the lines after it."""
    for index, line in enumerate(lines[:20]):
        if header := read_header(line):
            return header, lines[index + 1 :]
    return None, lines


def squeezed(text: str) -> str:
    return text.translate(_SEPARATORS).upper()


def is_prose(text: str, alphabet: str) -> bool:
    """A title or a message, as opposed to a row with a slip in it."""
    text = text[:200].strip()
    letters = squeezed(text)
    foreign = sum(char not in alphabet for char in letters)
    if " " not in text and sum(map(letters.count, "*_#")) > max(1, foreign // 2):
        return False
    return not letters or (5 * foreign >= len(letters) and bool(_WORD.search(text)))


def board_rows(
    lines: Sequence[Line], alphabet: str, grid: Grid | None = None, *, screen: bool = False
) -> list[str]:
    """One string of glyphs for each row, checked against the alphabet and the size, if known."""
    rows = _labelled(lines, alphabet)
    if screen and not rows:
        raise InputError("this screen does not show the whole board: enlarge it, and turn odds off")
    rows = rows or _bare(lines, alphabet)
    if not rows:
        raise InputError("it has no rows of cells, and is in no other known format")
    check_alphabet(rows, alphabet)
    if grid is not None:
        return sized_rows(rows, grid)
    first, width = rows[0][0], check_side("width", len(rows[0][1]))
    for number, row in rows:
        if len(row) != width:
            raise InputError(f"line {number} has {len(row)} cells, but line {first} has {width}")
    check_side("height", len(rows))
    return [row for _, row in rows]


def sized_rows(lines: Sequence[Line], grid: Grid) -> list[str]:
    rows = [squeezed(text) for _, text in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) != grid.width:
            raise InputError(
                f"line {number} has {len(row)} cells, but the header says {grid.width}"
            )
    if len(rows) != grid.height:
        raise InputError(f"the height is {len(rows)}, but the header says {grid.height}")
    return rows


def check_alphabet(rows: Sequence[Line], alphabet: str) -> None:
    for number, row in rows:
        if rest := row.lstrip(alphabet):
            place = f"line {number}, cell {len(row) - len(rest) + 1}"
            raise InputError(f"{place}: {rest[0]!a} is not one of {' '.join(alphabet)}")


def _bare(lines: Sequence[Line], alphabet: str) -> list[Line]:
    start, end = 0, len(lines)
    while start < end and is_prose(lines[start][1], alphabet):
        start += 1
    # Below the board, one odd word is more likely a spoilt row than a remark.
    while (
        start < end
        and is_prose(last := lines[end - 1][1], alphabet)
        and (" " in last.strip() or not squeezed(last))
    ):
        end -= 1
    lines, marks = lines[start:end], _marks(alphabet)
    # A first column that counts past what a corner can show is our row labels.
    if len(lines) > _CORNER and len(rows := _under_labels(iter(lines), marks)) == len(lines):
        return rows
    marked = any(_is_marked(text) for _, text in lines)
    return [(number, _cells(text, marks) if marked else squeezed(text)) for number, text in lines]


def _marks(alphabet: str) -> str:
    return _SCREEN_MARKS.replace("*", "") if "*" in alphabet else _SCREEN_MARKS


def _is_marked(text: str) -> bool:
    """Whether a row holds the full screen's cursor, which the mark of a hint may have cut."""
    return "[" in text or "]" in text or ">M<" in text


def _labelled(lines: Sequence[Line], alphabet: str) -> list[Line]:
    """The rows of the last board that stands under our own column labels, if there is one."""
    marks = _marks(alphabet)
    for index in reversed(range(len(lines) - 1)):
        if width := _columns(lines[index][1]):
            below = (lines[at] for at in range(index + 1, len(lines)))
            one_row = _one_row(lines[index + 1 : index + 3], marks, alphabet)
            for rows in (_under_labels(below, marks), one_row):
                if rows and len(rows[0][1]) == width:
                    return rows
    return []


def _columns(text: str) -> int:
    """How many columns a line of labels counts from 1, or 0 if it is no such line."""
    labels = text.split(None, MAX_SIDE)
    width = len(labels)
    if not 0 < width <= MAX_SIDE or labels[0] != "1":
        return 0
    forms = (column_labels(range(1, width + 1), size, width)[-1].split() for size in (2, 3))
    return width if labels in forms else 0


def _under_labels(lines: Iterator[Line], marks: str) -> list[Line]:
    rows: list[Line] = []
    for number, text in islice(lines, MAX_SIDE + 1):
        label = _ROW_LABEL.match(text)
        if not (label and int(label[1]) == len(rows) + 1):
            break
        rows.append((number, _cells(text[label.end() :], marks)))
    return rows


def _one_row(lines: Sequence[Line], marks: str, alphabet: str) -> list[Line]:
    """The full screen gives the one row of a 1-D board no label."""
    (number, text), *after = lines
    alone = all(is_prose(line, alphabet) for _, line in after)
    return [(number, _cells(text, marks))] if alone and _is_marked(text) else []


def _cells(text: str, marks: str) -> str:
    # A question mark is a cell where it stands alone, and a mark where it hugs a glyph.
    text = re.sub(r"(?<![#F])\?(?![#F])", "#", text)
    return squeezed(text.translate(dict.fromkeys(map(ord, marks))))
