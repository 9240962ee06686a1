"""JSMinesweeper's .mine: a position, and a layout too if every mine is marked."""

import re
from collections.abc import Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import FLAGGED, OUTSIDE, Position
from minesweeper_tui.formats.contents import Contents, layout_behind
from minesweeper_tui.formats.rows import Line, sized_rows, split_header

_UNKNOWN = re.compile("[^0-8HF?M]")
_AS_SEEN = str.maketrans("0H?M", "_###")
_AS_WRITTEN = bytes.maketrans(b"_#?M", b"0HH?")


def read(lines: Sequence[Line]) -> Contents:
    header, lines = split_header(lines)
    if header is None:
        raise InputError("line 1: a .mine file begins with WIDTHxHEIGHTxMINES")
    grid, mines = header
    letters = "".join(sized_rows(lines[: grid.height], grid))

    def position(text: str) -> Position:
        return Position(grid, mines, grid.bordered(text.encode(), OUTSIDE))

    # As in JSMinesweeper, an unknown character is a covered cell, but bars play.
    known = _UNKNOWN.sub("H", letters)
    seen = position(known.translate(_AS_SEEN))
    try:
        if unknown := _UNKNOWN.search(letters):
            raise InputError(f"{unknown[0]!a} is not one of 0-8 H F ? M")
        return Contents(layout_behind(position(known), b"F?M"), seen)
    except InputError as why:
        return Contents(None, seen, no_layout=f"it holds a position with no layout: {why}")


def write(contents: Contents) -> str:
    position = contents.visible()
    letters = bytearray(position.glyphs.translate(_AS_WRITTEN))
    if contents.layout is not None:
        # In a game, F is a mine, so a wrong flag cannot be written.
        letters = letters.replace(b"F", b"H")
        for cell in contents.layout.mine_cells():
            letters[cell] = FLAGGED if position.glyphs[cell] == FLAGGED else ord("?")
    rows = b"\n".join(position.grid.rows(bytes(letters))).decode()
    return f"{position.grid}x{position.mines}\n{rows}\n"
