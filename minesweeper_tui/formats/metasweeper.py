"""What Metasweeper copies: a position as an array of numbers, or a board as `.board` text."""

import re
from collections.abc import Sequence

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.formats.contents import Contents, check_numbers, layout_behind, position_of
from minesweeper_tui.formats.grid_text import Document, Line, sized_cells, split_header
from minesweeper_tui.formats.notation.reader import stated_total

_ARRAY = re.compile(r"\[\s*+(?:\[[-\d\s,]*+\][\s,]*+)++\]?")
_ARRAY_ROW = re.compile(r"\[([^][]*+)\]")
_VALUE = re.compile(r"[^\s,]+")
_GLYPHS = {str(number): str(number) for number in range(9)} | {"10": "#", "11": "F"}
_SECTION = re.compile(r"^[ \t]*+\[(real|view)\][ \t]*+$", re.IGNORECASE | re.MULTILINE)
_ALPHABETS = {"real": "012345678*", "view": "012345678UF"}
_AS_OURS = str.maketrans("0U*", "_#M")


def is_array(document: Document) -> bool:
    """Whether the text holds one list of lists of numbers, with a 10 or an 11 among them."""
    rows = _array_rows(document)
    values = set[str]().union(*rows)
    # A count that passes 9 is a ruler.
    return bool(values & {"10", "11"}) and "9" not in values and len(rows[0]) > 1


def read_array(document: Document) -> Contents:
    """Read the position. The array has no total, but the text around it may give one."""
    rows = _array_rows(document)
    if len(rows[0]) == 2:
        raise InputError("its pairs may be a list of coordinates: write the board as rows of cells")
    if document.text.count("[") > document.text.count("]"):
        raise InputError("this array is cut short: a [ has no ] to close it")
    grid = Grid(len(rows[0]), len(rows))
    for y, row in enumerate(rows, 1):
        if len(row) != grid.width:
            raise InputError(f"row {y} has {len(row)} cells, but row 1 has {grid.width}")
        if odd := next((value for value in row if value not in _GLYPHS), None):
            raise InputError(f"row {y}: {quoted(odd)} is not 0 to 8, 10 (covered) or 11 (a flag)")
    header, _ = split_header(document.lines)
    stated = header.mines if header else stated_total(document.lines)
    total = stated if document.mines is None else document.mines
    cells = "".join(_GLYPHS[value] for row in rows for value in row)
    contents = Contents(position=_position(grid, total, cells))
    if document.mines is None and stated:
        return contents.noting(f"read the {stated} in its text as the mine total")
    return contents


def _array_rows(document: Document) -> list[list[str]]:
    """The values in each row of the text's only array, or no rows."""
    arrays = _ARRAY.findall("\n".join(text for _, text in document.lines))
    return list(map(_VALUE.findall, _ARRAY_ROW.findall(arrays[0]))) if len(arrays) == 1 else []


def is_board(document: Document) -> bool:
    return bool(_SECTION.search(document.text))


def read_board(document: Document) -> Contents:
    """Read the layout under `[real]` and the position under `[view]`. Either may be missing."""
    settings, sections = _parts(document.lines)
    if missing := [key for key in ("rows", "columns", "mines") if key not in settings]:
        raise InputError(f"this .board text has no line '{missing[0]}: N'")
    width, height, mines = (
        whole_number(settings[key], key) for key in ("columns", "rows", "mines")
    )
    grid = Grid(width, height)
    boards = {
        name: _position(grid, mines, sized_cells(lines, grid, _ALPHABETS[name]))
        for name, lines in sections.items()
    }
    layout = layout_behind(boards["real"], b"M") if "real" in boards else None
    view = boards.get("view")
    if layout and view:
        check_numbers(layout, view.glyphs.replace(b"_", b"0"))
    return Contents(layout, view)


def _parts(lines: Sequence[Line]) -> tuple[dict[str, str], dict[str, list[Line]]]:
    """The `key: value` settings of a `.board` text, and the rows of each section."""
    settings: dict[str, str] = {}
    sections: dict[str, list[Line]] = {}
    name = ""
    for line in lines:
        if section := _SECTION.match(line.text):
            if (name := section[1].lower()) in sections:
                raise InputError("it holds several boards: keep one")
            sections[name] = []
        elif not name:
            key, _, value = line.text.partition(":")
            settings[key.strip().lower()] = value.strip()
        elif not line.text.startswith(("#", "```")):
            sections[name].append(line)
    return settings, sections


def _position(grid: Grid, total: int | None, cells: str) -> Position:
    mines = NO_TOTAL if total is None else grid.check_mines(total)
    return position_of(grid, mines, cells.translate(_AS_OURS))
