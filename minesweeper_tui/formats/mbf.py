"""MBF and ABF: width, height, two bytes of mine count, then x and y of each mine. Also in hex."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.grid_text import Document, Line, split_header, squeezed

_MAX_SIDE = 255
_MAX_HEX = 1_500_000
_LONE_DIGIT = re.compile(r"\b\w\W+\w\b")
_HEX = re.compile("[0-9A-F]+")
_PAIRS = re.compile(r"[\"'`]*(?:[0-9a-f]{2}[\s,;]+){3}", re.IGNORECASE)


def _length_fits(data: bytes) -> bool:
    """Whether the header accounts for the length. The format has no magic number."""
    mines = int.from_bytes(data[2:4])
    return len(data) == 4 + 2 * mines and 0 < mines < data[0] * data[1]


def is_mbf(data: bytes) -> bool:
    """Whether the data is MBF, and not UTF-16 text that would pass for a board of 255x254."""
    utf_16 = data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)) and 3 * data.count(0) > len(data)
    return _length_fits(data) and not utf_16


def read(data: bytes) -> Contents:
    if len(data) < 4:
        raise InputError(f"it ends after {len(data)} bytes, inside the 4-byte header")
    try:
        grid = Grid(data[0], data[1])
        mines = grid.check_mines(int.from_bytes(data[2:4]))
    except InputError as error:
        raise InputError(f"header: {error}") from None
    if len(data) != 4 + 2 * mines:
        raise InputError(
            f"it has {len(data)} bytes, but the header's {mines} mines take {4 + 2 * mines}"
        )
    cells: set[int] = set()
    for at in range(4, len(data), 2):
        x, y = data[at] + 1, data[at + 1] + 1
        if not grid.contains(x, y):
            raise InputError(f"byte {at}: the mine at ({x},{y}) is off the {grid} board")
        if grid.cell(x, y) in cells:
            raise InputError(f"byte {at}: the mine at ({x},{y}) is listed twice")
        cells.add(grid.cell(x, y))
    return Contents(Layout.from_cells(grid, cells))


def write(contents: Contents) -> bytes:
    layout = contents.need_layout()
    grid = layout.grid
    if max(grid.width, grid.height) > _MAX_SIDE:
        raise InputError(f"MBF holds sides up to {_MAX_SIDE}, and this board is {grid}")
    places = (side - 1 for cell in layout.mine_cells() for side in grid.xy(cell))
    return bytes([grid.width, grid.height, *layout.mines.to_bytes(2), *places])


def is_hex(document: Document) -> bool:
    """Whether the text is MBF in hex. The alphabet cannot tell: many a board is hex too."""
    lines = document.lines
    if len(document.text) > _MAX_HEX or split_header(lines)[0] or not (rows := _hex_rows(lines)):
        return False
    digits, first = "".join(row.text for row in rows), dict(lines)[rows[0].number]
    if _PAIRS.match(first):
        # A size line such as 16 30 99 is three pairs as well.
        ends_in_pairs = all(len(word) == 2 for word in re.findall(r"\w+", lines[-1].text))
        return len(rows[0].text) > 6 or (bool(_HEX.fullmatch(digits)) and ends_in_pairs)
    if not _HEX.fullmatch(digits) or len(digits) < 8 or _LONE_DIGIT.search(lines[-1].text):
        return False
    if len(rows) > 1 and set(digits) <= set("01") and len(rows[0].text) > 2:
        return False
    return "A" in digits or "D" in digits or _length_fits(bytes.fromhex(digits[: len(digits) & ~1]))


def read_hex(document: Document) -> Contents:
    rows = _hex_rows(document.lines)
    for number, row in rows:
        if rest := row.lstrip("0123456789ABCDEF"):
            raise InputError(f"line {number}: {rest[0]!a} is not a hex digit")
    digits = "".join(row for _, row in rows)
    if len(digits) % 2:
        raise InputError(f"it has {len(digits)} hex digits, so the last byte is cut short")
    return read(bytes.fromhex(digits))


def _hex_rows(lines: Sequence[Line]) -> list[Line]:
    """The lines from the first that is hex, which skips a title."""
    rows = [Line(number, squeezed(text).replace("0X", "")) for number, text in lines]
    for index, (_, row) in enumerate(rows):
        if _HEX.fullmatch(row) or _PAIRS.match(lines[index].text):
            return rows[index:]
    return []


def write_hex(contents: Contents) -> str:
    return f"{write(contents).hex(' ')}\n"
