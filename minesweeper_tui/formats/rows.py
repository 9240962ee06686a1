"""Finding the rows of a board in text that was typed, saved, or copied off a screen."""

import re
from collections.abc import Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import MAX_SIDE, Grid, check_side
from minesweeper_tui.formats.table import column_labels

Line = tuple[int, str]
"""A line's number in its file, and its text."""

_SEPARATORS = re.compile(r"[\s,;|\"'`\u2018\u2019\u201c\u201d]+")
_SCREEN_MARKS = str.maketrans("[]()<>+*?x", " " * 10)
_PROSE = re.compile(r"[^\W\d_]{2}")
_STATUS = re.compile(r"Mines -?\d+   Time \d")
_ROW_LABEL = re.compile(r"\s*(\d{1,4})[\s<]")


def board_rows(lines: Sequence[Line], alphabet: str, grid: Grid | None = None) -> list[str]:
    """One string of glyphs for each row, checked against the alphabet and the size, if known."""
    lines = [(number, text) for number, text in lines if text.strip()]
    rows = _labelled(lines, alphabet)
    if not rows and any(_STATUS.search(text) for _, text in lines[:3]):
        raise InputError("this screen does not show the whole board: enlarge it, and turn odds off")
    rows = rows or _bare(lines, alphabet)
    if not rows:
        raise InputError("there are no rows of cells")
    width = grid.width if grid else check_side("width", len(rows[0][1]))
    for number, row in rows:
        if rest := row.lstrip(alphabet):
            place = f"line {number}, cell {len(row) - len(rest) + 1}"
            raise InputError(f"{place}: {rest[0]!a} is not one of {' '.join(alphabet)}")
        if len(row) != width:
            source = "the header says" if grid else f"line {rows[0][0]} has"
            raise InputError(f"line {number} has {len(row)} cells, but {source} {width}")
    if grid and len(rows) != grid.height:
        raise InputError(f"there are {len(rows)} rows, but the header says {grid.height}")
    check_side("height", len(rows))
    return [row for _, row in rows]


def _squeezed(text: str) -> str:
    return _SEPARATORS.sub("", text).upper()


def _is_prose(text: str, alphabet: str) -> bool:
    """A title or a message, as opposed to a row with a slip in it."""
    letters = _squeezed(text[:200])
    foreign = sum(char not in alphabet for char in letters)
    return not letters or (3 * foreign > len(letters) and bool(_PROSE.search(text[:200])))


def _bare(lines: Sequence[Line], alphabet: str) -> list[Line]:
    start, end = 0, len(lines)
    while start < end and _is_prose(lines[start][1], alphabet):
        start += 1
    while start < end and _is_prose(lines[end - 1][1], alphabet):
        end -= 1
    return [(number, _squeezed(text)) for number, text in lines[start:end][: MAX_SIDE + 1]]


def _labelled(lines: Sequence[Line], alphabet: str) -> list[Line]:
    """The rows of the last board that stands under our own column labels, if there is one."""
    for index in reversed(range(len(lines) - 1)):
        if width := _columns(lines[index][1]):
            below = [
                (number, text.translate(_SCREEN_MARKS))
                for number, text in lines[index + 1 : index + 1 + MAX_SIDE]
            ]
            if rows := _under_labels(below, width, alphabet):
                return rows
    return []


def _columns(text: str) -> int:
    """How many columns a line of labels counts from 1, or 0 if it is no such line."""
    labels = text.split()
    width = len(labels)
    if not 0 < width <= MAX_SIDE or labels[0] != "1":
        return 0
    forms = (column_labels(range(1, width + 1), size, width)[-1].split() for size in (2, 3))
    return width if labels in forms else 0


def _under_labels(lines: Sequence[Line], width: int, alphabet: str) -> list[Line]:
    rows: list[Line] = []
    for number, text in lines:
        label = _ROW_LABEL.match(text)
        if not (label and int(label[1]) == len(rows) + 1):
            break
        rows.append((number, _squeezed(text[label.end() :])))
    if rows and len(rows[0][1]) == width:
        return rows
    # The full screen gives the one row of a 1-D board no label.
    (number, text), row = lines[0], _squeezed(lines[0][1])
    alone = len(lines) == 1 or _is_prose(lines[1][1], alphabet)
    return (
        [(number, row)]
        if len(row) == width and alone and width > 2 and "  " in text.strip()
        else []
    )
