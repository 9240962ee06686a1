"""One byte a cell: bit flags in the low half, the count of neighbouring mines in the high half.

These are plain integers because `enum.IntFlag` scans a board some forty times slower.
"""

from minesweeper_tui.engine import position

MINE = 1 << 0
FLAG = 1 << 1
REVEALED = 1 << 2
QUESTION = 1 << 3
"""The player's question mark, a note that changes no rule."""
COUNT_SHIFT = 4
COUNT = 0b1111 << COUNT_SHIFT

# The border counts as revealed, so that a flood stops there, and has a count no cell can have.
BORDER = COUNT | REVEALED


def _glyph(cell: int) -> int:
    """Return the ASCII code of what a player sees on a cell."""
    count = cell >> COUNT_SHIFT
    if count > 8:
        return position.OUTSIDE
    if not cell & REVEALED:
        if cell & FLAG:
            return position.FLAGGED
        return position.QUESTIONED if cell & QUESTION else position.COVERED
    if cell & MINE:
        return position.EXPLODED
    return position.NUMBERS[count - 1] if count else position.BLANK


GLYPHS = bytes(map(_glyph, range(256)))
"""The glyph of every possible byte, for `bytes.translate`. No hidden mine gets through it."""
