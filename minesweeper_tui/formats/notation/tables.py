"""Making a rectangle of cells from lines, in each way that their blanks allow."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.grid import MAX_SIDE, check_side
from minesweeper_tui.formats.notation.labels import unlabelled
from minesweeper_tui.formats.notation.marks import BLANK, is_mark
from minesweeper_tui.formats.notation.splitting import (
    EMPTY_FIELD,
    cells,
    is_run,
)
from minesweeper_tui.formats.rows import Document, Line, squeezed
from minesweeper_tui.formats.text import UNDECODED

_NAME = re.compile(r"[A-Za-z]\d{0,2}$")
_RULERS_LIKE_ROWS = ("1234", "12345", "01234", "012345")
"""Column numbers that the top row of a cut position could show as well."""
_RULER = "took its first row for column numbers; if they are cells, begin with WxHxMINES"
_PADDING = "left out the empty fields at its edge; if they are cells, give each a mark"


class Row(NamedTuple):
    """A line's number in its file, and its cells."""

    number: int
    cells: Sequence[str]


def row_choices(lines: Sequence[Line]) -> Iterator[tuple[list[Row], list[str]]]:
    """Yield each way to cut the lines into rows of cells, with notes on how it was done.

    Empty fields are tried as padding, and then as blank cells.
    """
    rows: list[Row] = []
    notes = []
    bare = unlabelled(lines)
    if bare == lines[1:] and squeezed(lines[0].text) in _RULERS_LIKE_ROWS:
        notes.append(_RULER)
    for number, text in bare:
        row = cells(text)
        # One line may hold all the rows, as runs of the same length.
        runs = row.split() if isinstance(row, str) and len(lines) == 1 else row
        alike = not isinstance(runs, str) and len(runs) > 1 and len(set(map(len, runs))) == 1
        if alike and any(map(is_run, set(runs))):
            rows += [Row(number, cells(f'"{run}"')) for run in runs]
            if isinstance(row, str):
                notes.append(f"read the {len(runs)} groups on line {number} as rows")
            continue
        if len(row) > 2 * MAX_SIDE:
            check_side("width", len(row))
        rows.append(Row(number, row))
    spaced = all(" " in text and not re.search('["|]', text) for _, text in lines)
    if spaced and any(not isinstance(row, str) and len(row) > 2 for _, row in rows):
        # Among spaced rows, a missing space is a slip.
        rows = [
            Row(number, row.replace(" ", "") if isinstance(row, str) else row)
            for number, row in rows
        ]
    if _is_grouped(rows):
        yield [Row(number, "".join(row).replace(" ", "")) for number, row in rows], notes
    if not any(EMPTY_FIELD in row for _, row in rows if not isinstance(row, str)):
        yield rows, notes
        return
    filled = [Row(number, row) for number, row in rows if any(row)]
    margin = min((next(at for at, cell in enumerate(row) if cell) for _, row in filled), default=0)
    trimmed = [Row(number, _unpadded(row[margin:])) for number, row in filled]
    if trimmed and all(all(row) for _, row in trimmed):
        yield trimmed, [*notes, _PADDING]
    yield [Row(number, [cell or BLANK for cell in row]) for number, row in rows], notes


def _is_grouped(rows: list[Row]) -> bool:
    """Whether single spaces cut all the packed rows alike, perhaps only to ease counting."""
    shapes = {tuple(map(len, row.split(" "))) if isinstance(row, str) else () for _, row in rows}
    return len(shapes) == 1 and all(len(shape) > 1 and all(shape) for shape in shapes)


def _unpadded(row: Sequence[str]) -> Sequence[str]:
    """The row without the empty fields at its end."""
    end = max(at for at, cell in enumerate(row) if cell) + 1
    return cells(f'"{row[0]}"') if end == 1 else row[:end]


def with_outer_blanks(lines: list[Line], document: Document) -> list[Line]:
    """The lines, with their margins quoted as cells if only that makes them equally long."""
    typed = document.text.split("\n", lines[-1].number)[lines[0].number - 1 : lines[-1].number]
    margins = {len(text) - len(text.lstrip(" ")) for text in typed}
    if len(margins) == 1 or len(set(map(len, typed))) > 1 or unlabelled(lines) is not lines:
        return lines
    packed = any(is_run(word) for text in typed for word in text.split())
    if not packed or not all(map(is_mark, set("".join(typed)))):
        return lines
    return [Line(number, f'"{text}"') for number, text in enumerate(typed, lines[0].number)]


def check_rectangle(rows: list[Row], declared_width: int | None) -> None:
    """Refuse rows with an unknown mark, of unequal lengths, or past the size limit."""
    for number, row in rows:
        if odd := [cell for cell in set(row) if not is_mark(cell)]:
            at = min(map(row.index, odd))
            place = f"line {number}, cell {at + 1}"
            if UNDECODED in row[at]:
                raise InputError(f"{place} is not UTF-8 or UTF-16 text: save the file as UTF-8")
            advice = ": if it names a covered cell, write # for it" if _NAME.match(row[at]) else ""
            raise InputError(f"{place}: {quoted(row[at])} is no known mark for a cell{advice}")
    first, width = rows[0].number, check_side("width", len(rows[0].cells))
    if any(len(row) != width for _, row in rows):
        said = "the header says" if declared_width else f"line {first} has"
        width = declared_width or width
        number, row = next((number, row) for number, row in rows if len(row) != width)
        raise InputError(f"line {number} has {len(row)} cells, but {said} {width}")
    check_side("height", len(rows))
