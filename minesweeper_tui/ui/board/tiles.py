"""Tiles as rows of characters: solid where the terminal has the colours, and else as boxes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from minesweeper_tui.ui.frame import Styles
from minesweeper_tui.ui.styles import Style, edge, on


class Tile(NamedTuple):
    """What one cell shows."""

    face: str
    """The glyph, with as many characters on its left as on its right."""
    ink: int
    ground: int
    raised: bool = False
    """It is not revealed."""
    note: str = ""
    """A line under the face, on a tile that has room for it."""


Strip = tuple[str, Styles]
"""One row of characters, with a style for each."""

OUTSIDE = Tile("   ", Style.TEXT, Style.TEXT)

_BOX_ENDS = {(False, True): "┌┐", (True, True): "├┤", (True, False): "└┘"}
_LINE, _NO_LINE = on(Style.BOX, Style.COVERED), on(Style.BOX, Style.OPEN)


class TileSet:
    """Tiles of one size."""

    def __init__(self, width: int, height: int, *, solid: bool) -> None:
        self.width, self.height = width, height
        self._boxed = not solid and height > 1
        self._shares_edges = height % 2 == 0
        self.inner_rows = height - (1 if self._shares_edges else 2 if self._boxed else 0)

    def rows(self, tiles: Sequence[Sequence[Tile]]) -> Iterator[Strip]:
        """The rows of a block of tiles. Its first and last tiles are only its neighbours."""
        faces = {tile: self._inner(tile) for tile in {tile for row in tiles[1:-1] for tile in row}}
        for above, row in pairwise(tiles[:-1]):
            if self._shares_edges:
                yield _joined(map(self._edge, above, row))
            elif self._boxed:
                yield _joined(self._edge(OUTSIDE, tile) for tile in row)
            yield from map(_joined, zip(*map(faces.__getitem__, row), strict=True))
            if self._boxed and not self._shares_edges:
                yield _joined(self._edge(tile, OUTSIDE) for tile in row)
        if self._shares_edges:
            yield _joined(map(self._edge, tiles[-2], tiles[-1]))

    def _inner(self, tile: Tile) -> list[Strip]:
        middle, width, style = self.inner_rows // 2, self.width, on(tile.ink, tile.ground)
        texts = [""] * self.inner_rows
        texts[middle] = tile.face
        if tile.note:
            texts[middle + 1] = tile.note
        if not self._boxed or len(tile.face) == width:
            return [(text.center(width)[:width], (style,) * width) for text in texts]
        side, line = ("│", _LINE) if tile.raised else (" ", _NO_LINE)
        styles = line, *[style] * (width - 2), line
        return [(side + text.center(width - 2) + side, styles) for text in texts]

    def _edge(self, upper: Tile, lower: Tile) -> Strip:
        width = self.width
        if self._boxed:
            ends = _BOX_ENDS.get((upper.raised, lower.raised))
            if ends is None:
                return " " * width, (_NO_LINE,) * width
            return ends[0] + "─" * (width - 2) + ends[1], (_LINE,) * width
        # The terminal's own background cannot be the colour of a block.
        if upper is OUTSIDE:
            return "▄" * width, (edge(lower.ground, upper.ground),) * width
        return "▀" * width, (edge(upper.ground, lower.ground),) * width


def _joined(strips: Iterable[Strip]) -> Strip:
    texts, styles = zip(*strips, strict=True)
    return "".join(texts), tuple(chain.from_iterable(styles))
