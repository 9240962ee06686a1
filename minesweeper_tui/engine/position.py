"""What a player can see."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid, grid_of

COVERED, FLAGGED, QUESTIONED, BLANK, EXPLODED, OUTSIDE = b"#F?_M "
NUMBERS = b"12345678"
UNFLAGGED = b"#?"
UNREVEALED = b"#?F"
SIDES = ("top", "bottom", "left", "right")
NO_TOTAL = 0
"""The `mines` of a position that came without its total."""


class Position(NamedTuple):
    """A board's glyphs and its total of `mines`: all that the view and the solver may know."""

    grid: Grid
    mines: int
    glyphs: bytes
    """A bordered array of ASCII glyphs, with spaces for the border."""

    @classmethod
    def from_text(cls, text: str, mines: int) -> "Position":
        """Read rows of `# F ? _ M 0-8`, where 0 also means `_`."""
        rows = text.split()
        grid = grid_of(rows, "#F?_M012345678")
        flat = "".join(rows).replace("0", "_").encode()
        return cls(grid, grid.check_mines(mines), grid.bordered(flat, OUTSIDE))

    @property
    def width(self) -> int:
        """The width is the number of columns."""
        return self.grid.width

    @property
    def height(self) -> int:
        """The height is the number of rows."""
        return self.grid.height

    def glyph(self, x: int, y: int) -> str:
        """Return what a cell shows: one of `# F ? _ M` or a number from 1 to 8."""
        return chr(self.glyphs[self.grid.cell(x, y)])

    def number(self, cell: int) -> int | None:
        """The count of neighbouring mines that a revealed safe cell shows, else None."""
        glyph = self.glyphs[cell]
        return glyph - ord("0") if glyph in NUMBERS else 0 if glyph == BLANK else None

    def around(self, cell: int, glyphs: bytes) -> list[int]:
        """The neighbours that show one of these glyphs."""
        shown = self.glyphs
        return [cell + step for step in self.grid.offsets if shown[cell + step] in glyphs]

    def with_glyph(self, glyph: int, cells: Iterable[int]) -> "Position":
        """Return a copy in which these cells show this glyph."""
        glyphs = bytearray(self.glyphs)
        for cell in cells:
            glyphs[cell] = glyph
        return self._replace(glyphs=bytes(glyphs))

    def rows(self) -> list[str]:
        """Return the glyphs as one string for each row, from the top."""
        return [row.decode() for row in self.grid.rows(self.glyphs)]

    def __str__(self) -> str:
        """The rows. A piece has covered cells in its border, and a line that names those sides."""
        first, stride = self.grid.cell(1, 1), self.grid.stride
        beyond = first - stride, first + self.height * stride, first - 1, first + self.width
        cut = [side for side, at in zip(SIDES, beyond, strict=True) if self.glyphs[at] != OUTSIDE]
        return "\n".join([f"cut: {', '.join(cut)}"] * bool(cut) + self.rows())

    def __repr__(self) -> str:
        return f"Position.from_text({str(self)!r}, {self.mines})"
