"""The cells of a copied full screen. They stand at even steps, which tells them from the panel."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats.rows import Line

PARTIAL = "this screen does not show the whole board: enlarge it, and turn odds off"
CORNER = 3
"""The highest number that a corner cell can show."""

_TILE_WIDTHS = (2, 3, 5, 7, 9, 11)
_MOST_LINES, _MOST_COLUMNS = 1000, 4000
"""No window is larger."""
_FIGURE = r"[ \d]\d(?=[%<])|\.\d|[][ <>][+*](?![#F?])"
"""The odds or a verdict, in place of a covered cell's glyph. The cursor may hide a percent sign."""
_CELL = re.compile(rf"(?P<figure>{_FIGURE})|[][ <>()+*?~!xA-Z][#F?_M1-8](?![a-z]{{2}})|-[#F?]")
"""A glyph, and the mark or blank on its left."""
_BETWEEN = r"[][ %<>()+*?x│|]"
_PANEL = re.compile(r"\S?[ │|\]]*$|.[ │|\]]{2}(?=[^#_]*$).*[^][\sF1-8M│|]")
"""What may follow a row's last glyph: the rest of its tile, then a gap and text."""
_MORE_ROWS = re.compile(r"[v^](?: {5}[v^])*(?: {3}|\s*$)")
_MORE_COLUMNS = re.compile(r"\d*<|.*[#F?_M\d][] <]>(?:\s|$)")


class _TiledLine(NamedTuple):
    """A line of the screen, and the cells found in it."""

    line: Line
    cells: list[re.Match[str]]


def tiled_rows(lines: Sequence[Line]) -> list[Line]:
    """The glyphs of each row, or nothing if the lines are not laid out as the screen does it."""
    if len(lines) > _MOST_LINES or any(len(text) > _MOST_COLUMNS for _, text in lines):
        return []
    if any(_MORE_ROWS.match(text) or _MORE_COLUMNS.match(text) for _, text in lines):
        raise InputError(PARTIAL)
    body = _under_ruler(lines)
    labelled, bare = (
        max((_rows_at_width(body, width, labelled=labels) for width in _TILE_WIDTHS), key=_area)
        for labels in (True, False)
    )
    if len(labelled) < 2 or _area(bare) > _area(labelled) + len(labelled):
        return bare
    if _area(bare) > _area(labelled) and len(labelled) <= CORNER and len(body) == len(lines):
        raise InputError("the first column may be cells or row numbers: copy the whole screen")
    return labelled


def _area(rows: Sequence[Line]) -> int:
    return sum(len(row) for _, row in rows)


def _under_ruler(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines under the column numbers, or all of them if there are none.

    Numbers that rise are the ruler if the title is above them, or if no corner ends so high.
    """
    titled = bool(lines) and bool(re.search(r"[A-Za-z]{3}|\d:\d\d", lines[0].text))
    for index, (_, text) in enumerate(lines[: 2 if titled else 1]):
        if re.fullmatch(r"(?:\d{1,4}(?:\s+|$))+", text):
            numbers = list(map(int, text.split()))
            if numbers == sorted(set(numbers)) and (index or numbers[-1] > CORNER):
                return lines[index + 1 :]
    return lines


def _rows_at_width(lines: Sequence[Line], tile_width: int, *, labelled: bool) -> list[Line]:
    """The rows at this width of tile, if that accounts for every cell."""
    rows: list[_TiledLine] = []
    for line in lines:
        lead = f" {len(rows) + 1}{_BETWEEN}{{{tile_width // 2}}}" if labelled else r"[ │|\[]*?"
        cells = _cells(f" {line.text}", lead, tile_width)
        if len(cells) >= (1 if labelled else 2):
            rows.append(_TiledLine(line, cells))
        elif "#" in line.text or "_" in line.text:
            return []
    width = min((len(row.cells) for row in rows), default=0)
    rows = [_TiledLine(line, cells[:width]) for line, cells in rows]
    if not all(_PANEL.match(cells[-1].string, cells[-1].end()) for _, cells in rows):
        return []
    figured = any(cell["figure"] for row in rows for cell in row.cells)
    if figured and tile_width > 5 and not labelled and len(rows) > 1:
        # A tall tile has its figure on a line of its own, which only a label tells from a row.
        return []
    return [Line(line.number, "".join(map(_glyph, cells))) for line, cells in rows]


def _cells(text: str, lead: str, tile_width: int) -> list[re.Match[str]]:
    """The cells that follow the pattern `lead`, for as long as they stand a tile apart."""
    between = re.compile(f"{_BETWEEN}{{{tile_width - 2}}}")
    step = re.match(f"{lead}(?={_CELL.pattern})", text)
    cells = []
    while step and (cell := _CELL.match(text, step.end())):
        cells.append(cell)
        step = between.match(text, cell.end())
    return cells


def _glyph(cell: re.Match[str]) -> str:
    """A cell's glyph. One that shows odds, a verdict or a question mark is covered."""
    glyph = cell.group()[-1]
    return "#" if cell["figure"] or glyph == "?" else glyph
