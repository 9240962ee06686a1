"""The numbers or letters that people write above and beside a board."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.formats.grid_text import column_labels
from minesweeper_tui.formats.notation.splitting import cells
from minesweeper_tui.formats.rows import Line, squeezed

_ROW_LABEL = re.compile(r'[|\s]*"?(\d{1,4}|[A-Za-z])"?(?: *([:|])|[,;\t<]| )')
_CORNER = 3
"""The highest number that a corner cell can show. A count that passes it cannot be cells."""


def unlabelled(lines: Sequence[Line]) -> Sequence[Line]:
    """The rows without their labels. A short count on one side only could be cells, and stays."""
    for above in (1, 2, 3, 4, 0):
        rulers, rows = [squeezed(text) for _, text in lines[:above]], lines[above:]
        if above and len(rows) > 1 and squeezed(rows[-1].text) == rulers[-1]:
            rows = rows[:-1]
        if not rows or not all(ruler.isalnum() for ruler in rulers):
            continue
        # A Markdown table has a line of dashes under its first row.
        ruled = above and len(rows) > 1 and set(rows[0].text) <= set("|-: ")
        bare, sure = _without_row_labels(rows[1:] if ruled else rows)
        doubtful = above and not sure and _is_like_a_row(lines[0], rows)
        labelled = bare and (_numbers_columns(rulers, _width(bare)) if above else sure)
        if labelled and not doubtful:
            return bare
        width = _width(rows)
        if above and _numbers_columns(rulers, width):
            # A count that no corner cell could end, or the alphabet, cannot be a row of cells.
            last = width - 1 if rulers[0].startswith("0") else width
            if last > _CORNER or rulers[0].startswith("A"):
                return rows
    return lines


def _is_like_a_row(line: Line, rows: Sequence[Line]) -> bool:
    """Whether it is numbers and then a blank cell. A ruler has its blank first, over the labels."""
    row = cells(line.text)
    return len(row) == _width(rows) and row[0].isdigit() and not row[-1].strip()


def _width(rows: Sequence[Line]) -> int:
    return len(cells(rows[0].text))


def _numbers_columns(rulers: list[str], width: int) -> bool:
    """Whether these lines number so many columns, in full, by last digits, or stacked."""
    if not 0 < width <= MAX_SIDE:
        return False
    forms = [[ascii_uppercase[:width]]]
    for columns in (range(width), range(1, width + 1)):
        forms += [["".join(map(str, columns))], ["".join(str(x % 10) for x in columns)]]
        forms.append(list(map(squeezed, column_labels(columns, 2, columns[-1]))))
    return rulers in forms


def _without_row_labels(rows: Sequence[Line]) -> tuple[list[Line], bool]:
    """The rows after their labels, if each has one, and whether those cannot be cells."""
    found = [label for _, text in rows if (label := _ROW_LABEL.match(text))]
    names = [label[1].upper().lstrip("0") or "0" for label in found]
    height = len(rows)
    counts = [list(map(str, range(first, first + height))) for first in (0, 1)]
    counts.append(list(ascii_uppercase[:height]))
    if len(names) != height or not (names in counts or names[::-1] in counts):
        return [], False
    bare = []
    for (number, text), label in zip(rows, found, strict=True):
        rest = text[label.end() :].strip(" ")
        if label[2] == "|" and "|" in rest:
            rest = text[label.end() - 1 :]
        bare.append(Line(number, rest))
    set_off = all(
        label[2] and text.count(label[2]) == 1 for (_, text), label in zip(rows, found, strict=True)
    )
    return bare, set_off or "A" in names or str(_CORNER + 1) in names
