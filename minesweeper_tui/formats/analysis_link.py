"""JSMinesweeper's link to a position: after `analysis=`, the size, the total and runs of cells."""

import re
from collections.abc import Iterable
from itertools import groupby
from string import ascii_letters, digits

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.rows import Document, is_prose, position_of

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
        _LINK.search(text) or text.startswith("```") or is_prose(text, "#*_.?FH012345678")
        for _, text in document.lines
    )


def read(document: Document) -> Contents:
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
