"""Our own layout: rows of `*` for a mine and `_` for a safe cell, with `S` for the start."""

from collections.abc import Sequence
from itertools import groupby

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents, check_numbers
from minesweeper_tui.formats.rows import Line, board_rows, split_header

ALPHABET = "*_.S012345678"
_SAFE = str.maketrans("012345678", "_" * 9)


def read(lines: Sequence[Line]) -> Contents:
    header, lines = split_header(lines)
    rows = board_rows(lines, ALPHABET, header and header.grid)
    _refuse_a_series(lines)
    layout = Layout.from_text("\n".join(rows).translate(_SAFE))
    if header and header.mines != layout.mines:
        raise InputError(f"the header says {header.mines} mines, but there are {layout.mines}")
    letters = "".join(rows)
    # Where 0 is the only digit, it just means safe.
    if any(digit in letters for digit in "12345678"):
        check_numbers(layout, layout.grid.bordered(letters.encode()))
    return Contents(layout)


def write(contents: Contents) -> str:
    return f"{contents.need_layout()}\n"


def _refuse_a_series(lines: Sequence[Line]) -> None:
    """`generate` prints boards with an empty line between them, and they are not one tall board."""
    runs = groupby(enumerate(lines), key=lambda each: each[1][0] - each[0])
    blocks = [[text for _, (_, text) in run] for _, run in runs]
    shapes = {(len(block), "".join(block).count("*")) for block in blocks}
    if (
        len(blocks) > 1
        and len(shapes) == 1
        and (len(blocks[0]) > 1 or all("S" in b[0] for b in blocks))
    ):
        raise InputError(
            f"it seems to hold {len(blocks)} boards, with empty lines between: keep one"
        )
