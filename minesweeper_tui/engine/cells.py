"""One byte a cell: bit flags in the low half, the count of neighbouring mines in the high half.

These are plain integers because `enum.IntFlag` scans a board some forty times slower.
"""

from minesweeper_tui.engine import position

MINE = 1 << 0
FLAG = 1 << 1
REVEALED = 1 << 2
QUESTION = 1 << 3
COUNT_SHIFT = 4

# The border counts as revealed, so that a flood stops there, and has a count no cell can have.
BORDER = 0xF0 | REVEALED


def _glyph(cell: int) -> int:
    count = cell >> COUNT_SHIFT
    if count > 8:
        return position.OUTSIDE
    if not cell & REVEALED:
        unflagged = position.QUESTIONED if cell & QUESTION else position.COVERED
        return position.FLAGGED if cell & FLAG else unflagged
    if cell & MINE:
        return position.EXPLODED
    return position.NUMBERS[count - 1] if count else position.BLANK


GLYPHS = bytes(map(_glyph, range(256)))
"""A table for `bytes.translate`. It is the only way from cells to what a player sees."""
