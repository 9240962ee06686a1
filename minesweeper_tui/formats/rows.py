"""Finding the rows of a board in text that was typed, saved, or copied off a screen."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.grid import MAX_SIDE, Grid, check_side
from minesweeper_tui.formats.table import column_labels

Line = tuple[int, str]
"""A line's number in its file, and its text."""

HEADER = re.compile(r"[\s\"']*(\d+)\s*[x\xd7]\s*(\d+)\s*[x\xd7]\s*(\d+)[\s,;\"']*", re.IGNORECASE)

_MAX_LINES = 140_000
"""Enough for the largest MBF in hex at a byte a line."""
_LINE = re.compile(r"\S[^\n]*")
_SEPARATORS = re.compile(r"[\s,;|\"'`\u2018\u2019\u201c\u201d\u200b]+")
_SCREEN_MARKS = "[]()<>+*?x"
_WORD = re.compile(r"[^\W\d_]{2}|\d[xX]\d|[-=~]{3}")
_ROW_LABEL = re.compile(r"(\d{1,4})[\s<,]")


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
    for index, line in enumerate(lines[:5]):
        if header := read_header(line):
            return header, lines[index + 1 :]
    return None, lines


def squeezed(text: str) -> str:
    return _SEPARATORS.sub("", text).upper()


def is_prose(text: str, alphabet: str) -> bool:
    """A title or a message, as opposed to a row with a slip in it."""
    text = text[:200].strip()
    letters = squeezed(text)
    if " " not in text and sum(map(letters.count, "*_#")) > 1:
        return False
    foreign = sum(char not in alphabet for char in letters)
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
        raise InputError(f"there are {len(rows)} rows, but the header says {grid.height}")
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
    return [(number, squeezed(text)) for number, text in lines[start:end]]


def _labelled(lines: Sequence[Line], alphabet: str) -> list[Line]:
    """The rows of the last board that stands under our own column labels, if there is one."""
    marks = _SCREEN_MARKS.replace("*", "") if "*" in alphabet else _SCREEN_MARKS
    for index in reversed(range(len(lines) - 1)):
        if width := _columns(lines[index][1]):
            below = (lines[at] for at in range(index + 1, len(lines)))
            rows = _under_labels(below, marks) or _one_row(
                lines[index + 1 : index + 3], marks, alphabet
            )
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
    return [(number, _cells(text, marks))] if alone and ("[" in text or ">M<" in text) else []


def _cells(text: str, marks: str) -> str:
    # A question mark is a cell where it stands alone, and a mark where it hugs a glyph.
    text = re.sub(r"(?<![#F])\?(?![#F])", "#", text)
    return squeezed(text.translate(dict.fromkeys(map(ord, marks))))
