"""JSMinesweeper's .mine files and analysis links."""

import re
from collections.abc import Iterable
from itertools import groupby
from string import ascii_letters, digits

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.formats import grid_text
from minesweeper_tui.formats.contents import Contents, layout_behind, position_of
from minesweeper_tui.formats.grid_text import Document, split_header, squeezed
from minesweeper_tui.formats.notation.readings import ROLES, Role
from minesweeper_tui.formats.text import UNDECODED

# JSMinesweeper's .mine: a position, and a layout too if every mine is marked.

_LETTERS = frozenset("HF?M")
_NUMBERS = frozenset("012345678")
_AS_WRITTEN = bytes.maketrans(b"_#?M", b"0HH?")


def is_mine(document: Document) -> bool:
    """Whether the text is a .mine file, and not someone's own notation under the same header."""
    header, lines = split_header(document.lines)
    if header is None or len(lines) < header.grid.height:
        return False
    marks: set[str] = set()
    for _, text in lines[: header.grid.height]:
        row = squeezed(text)
        marks.update(row)
        if len(row) != header.grid.width:
            return False
    if not all(_is_stray(mark, marks) for mark in marks - _LETTERS - _NUMBERS):
        return False
    # Later lines are ignored, but one more row would mean that the header is wrong.
    after = [squeezed(text) for _, text in lines[header.grid.height :][:1]]
    more = any(len(row) == header.grid.width and set(row) <= marks for row in after)
    return bool(marks & _LETTERS) and marks != {"0", "M"} and not more


def _is_stray(mark: str, marks: set[str]) -> bool:
    """Whether a mark among H's can only be what JSMinesweeper takes it for, a covered cell."""
    if "H" not in marks or mark == UNDECODED:
        return False
    return mark not in ROLES or ("0" in marks and Role.COVERED in ROLES[mark])


def read_mine(document: Document) -> Contents:
    """Read the position, and the layout too if the marked mines fit the total and the numbers."""
    header, lines = split_header(document.lines)
    assert header is not None
    grid, mines = header
    letters = grid_text.sized_cells(lines[: grid.height], grid)
    seen = position_of(grid, mines, re.sub("[^0-8F]", "#", letters).replace("0", "_"))
    if strays := sorted(set(letters) - _LETTERS - _NUMBERS):
        named = quoted("".join(strays))
        return Contents(
            position=seen,
            no_layout=f"it holds a position with no layout: {named} is not one of 0-8 H F ? M",
            notes=(f"read the unknown {named} as covered, as JSMinesweeper does",),
        )
    try:
        return Contents(layout_behind(position_of(grid, mines, letters), b"F?M"), seen)
    except InputError as why:
        return Contents(None, seen, no_layout=f"it holds a position with no layout: {why}")


def write_mine(contents: Contents) -> str:
    """Write the position, with every mine marked if the layout is known."""
    position = contents.visible()
    letters = bytearray(position.glyphs.translate(_AS_WRITTEN))
    if contents.layout is not None:
        # In a game, F is a mine, so a wrong flag cannot be written.
        letters = letters.replace(b"F", b"H")
        for cell in contents.layout.mine_cells():
            letters[cell] = FLAGGED if position.glyphs[cell] == FLAGGED else ord("?")
    rows = b"\n".join(position.grid.rows(bytes(letters))).decode()
    return f"{position.grid}x{position.mines}\n{rows}\n"


# JSMinesweeper's link to a position: after `analysis=`, the size, the total and runs of cells.

_LINK = re.compile(r"\banalysis=([A-Za-z0-9]*)")
_DIGITS = ascii_letters + digits
_SHARES = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
"""How many of the digits each kind of cell has, to write the lengths of its runs in."""
_KINDS = "".join(kind * share for kind, share in _SHARES.items())
_GLYPHS = dict(zip("0123456HF", "_123456#F", strict=True))
"""The kinds that could be checked against real links."""
_SPOILT = "this link's cells do not fill its {} board: copy the whole link, on one line"


def is_link(document: Document) -> bool:
    """Whether the text holds such a link. Beside rows of cells, it is only a remark."""
    return bool(_LINK.search(document.text)) and all(
        _LINK.search(text) or text.startswith("```") or grid_text.is_prose(text, "#*_.?FH012345678")
        for _, text in document.lines
    )


def read_link(document: Document) -> Contents:
    code, *others = set(_LINK.findall(document.text))
    if others:
        raise InputError("it holds several links: keep one")
    if len(code) < 9:
        raise InputError("this link is cut short after analysis=: copy the whole link, on one line")
    values = list(map(_DIGITS.index, code))
    width, height, mines = (_number(part, 62) for part in (values[:2], values[2:4], values[4:8]))
    grid = Grid(width, height)
    cells = ""
    for kind, run in groupby(values[8:], _KINDS.__getitem__):
        if kind not in _GLYPHS:
            raise InputError(
                f"this link has a cell of the kind {kind}, and only 0 to 6, covered cells and "
                "flags can be read from a link: save the position as a .mine file"
            )
        # A length of 99 digits is past any board already.
        length = _number([value - _KINDS.index(kind) for value in run][:99], _SHARES[kind])
        if not 0 < length <= grid.area - len(cells):
            raise InputError(_SPOILT.format(grid))
        cells += _GLYPHS[kind] * length
    if len(cells) < grid.area:
        raise InputError(_SPOILT.format(grid))
    return Contents(position=position_of(grid, grid.check_mines(mines), cells))


def _number(values: Iterable[int], base: int) -> int:
    """The number with these digits, the most significant first."""
    number = 0
    for value in values:
        number = number * base + value
    return number
