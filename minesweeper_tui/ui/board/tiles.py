"""What a tile looks like: solid or in outline, and with the picture that a large one draws."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from minesweeper_tui.ui.frame import Frame, Style, Styles, edge, on

HEIGHT = 3

_FONT = (
    "╺┓  ╺━┓ ╺━┓ ╻ ╻ ┏━╸ ┏━╸ ╺━┓ ┏━┓",
    " ┃  ┏━┛  ━┫ ┗━┫ ┗━┓ ┣━┓   ┃ ┣━┫",
    "╺┻╸ ┗━╸ ╺━┛   ╹ ╺━┛ ┗━┛   ╹ ┗━┛",
)
DIGITS = {str(n + 1): [row[4 * n : 4 * n + 3] for row in _FONT] for n in range(8)}


def draw_digit(tile: Frame, digit: str, style: int) -> None:
    x, y = _centre(tile)
    for row, text in enumerate(DIGITS[digit], y - 1):
        tile.put(x - 1, row, text, style)


def draw_flag(tile: Frame, face: str, ink: int, ground: int) -> None:
    """Draw a flag on a pole, with the face on its cloth."""
    (x, y), cloth = _centre(tile), Style.WON if ink == Style.WON_LETTER else Style.FLAG
    for row, text in enumerate("▗▐▐", y - 1):
        tile.put(x - 2, row, text, on(Style.POLE, ground))
    tile.put(x - 1, y - 1, "▄▄▄▄", edge(ground, cloth))
    tile.put(x - 1, y, f"{face} ", cloth)


def draw_mine(tile: Frame, face: str, ink: int, ground: int) -> None:
    """Draw a round mine, with the face on its body."""
    x, y = _centre(tile)
    tile.put(x - 1, y - 1, "▄▄▄", edge(ground, Style.BOMB))
    tile.put(x - 2, y, f" {face} ", Style.BOMB)
    tile.put(x - 1, y + 1, "▄▄▄", edge(Style.BOMB, ground))


PICTURES = {"F": draw_flag, "M": draw_mine}


def draw_frame(tile: Frame, style: int) -> None:
    """Draw the cursor round a tile. Its top and bottom stay open where they would hide anything."""
    last = tile.height - 1
    top_and_bottom = tile.text[0] + tile.text[last]
    closed = not top_and_bottom.strip(" ┌─┐└┘│")
    for row in range(tile.height):
        left, right = "┏┓" if row == 0 else "┗┛" if row == last else "┃┃"
        if closed and row in (0, last):
            tile.put(0, row, "━" * tile.width, style)
        tile.put(0, row, left, style)
        tile.put(tile.width - 1, row, right, style)


def _centre(tile: Frame) -> tuple[int, int]:
    return tile.width // 2, tile.height // 2


class Tile(NamedTuple):
    """What one cell shows."""

    face: str
    """The glyph, with as many characters on its left as on its right."""
    ink: int
    ground: int
    raised: bool = False
    """Whether it is not revealed."""
    note: str = ""
    """A line under the face, on a tile that has room for it."""
    corner: int | None = None
    """On a large number, the style of the sign that moves from the face to the corner."""
    framed: bool = False
    """Whether it is a large tile under the cursor."""


Strip = tuple[str, Styles]
"""One row of characters, with a style for each."""

OUTSIDE = Tile("   ", Style.TEXT, Style.TEXT)

_BOX_ENDS = {(False, True): "┌┐", (True, True): "├┤", (True, False): "└┘"}
_LINE, _NO_LINE = on(Style.BOX, Style.COVERED), on(Style.BOX, Style.OPEN)


class TileSet(NamedTuple):
    """Tiles of one size. Those of even height share their top and bottom rows, to be centred."""

    width: int
    height: int
    solid: bool
    unicode: bool = True

    @property
    def large(self) -> bool:
        """Whether tiles show large digits and pictures."""
        return self.unicode and self.height >= HEIGHT

    @property
    def boxed(self) -> bool:
        return not self.solid and self.height > 1

    @property
    def own_rows(self) -> int:
        """The rows that a tile shares with no other."""
        return self.height - 1 + self.height % 2

    @property
    def has_room_for_note(self) -> bool:
        return self.height >= (4 if self.boxed else 3)

    def rows(self, tiles: Sequence[Sequence[Tile]]) -> Iterator[Strip]:
        """Yield the rows of a block of tiles. Its first and last tiles are only its neighbours."""
        shares_edges = self.height % 2 == 0
        for above, row in pairwise(tiles[:-1]):
            if shares_edges:
                yield _joined(map(self.edge, above, row))
            yield from map(_joined, zip(*(_drawn(self, tile) for tile in row), strict=True))
        if shares_edges:
            yield _joined(map(self.edge, tiles[-2], tiles[-1]))

    def edge(self, upper: Tile, lower: Tile) -> Strip:
        """Return the row between two tiles."""
        width = self.width
        if self.boxed:
            ends = _BOX_ENDS.get((upper.raised, lower.raised))
            if ends is None:
                return " " * width, (_NO_LINE,) * width
            return ends[0] + "─" * (width - 2) + ends[1], (_LINE,) * width
        return "▄" * width, (edge(upper.ground, lower.ground),) * width


@cache
def _drawn(size: TileSet, tile: Tile) -> list[Strip]:
    """Return a tile's own rows."""
    canvas, style = Frame(size.width, size.own_rows), on(tile.ink, tile.ground)
    middle, glyph = size.own_rows // 2, tile.face[len(tile.face) // 2]
    for row in range(size.own_rows):
        canvas.put(0, row, " " * size.width, style)
    if size.boxed:
        _draw_box(canvas, size, tile)
    if size.large and glyph in DIGITS and not tile.raised:
        draw_digit(canvas, glyph, style)
    elif size.large and size.solid and glyph in PICTURES:
        PICTURES[glyph](canvas, tile.face, tile.ink, tile.ground)
    else:
        face = tile.face[: size.width]
        canvas.put((size.width - len(face)) // 2, middle, face, style)
        canvas.put((size.width - len(tile.note)) // 2, middle + 1, tile.note, style)
    if tile.framed:
        # On a mark's own colour, only the mark's own ink is sure to show.
        plain = tile.ground in range(Style.OPEN, Style.FLAG)
        draw_frame(canvas, on(Style.FRAME, tile.ground) if plain else style)
    if tile.corner is not None:
        canvas.put(0, 0, tile.face[0], tile.corner)
    return list(zip(canvas.text, canvas.styles, strict=True))


def _draw_box(canvas: Frame, size: TileSet, tile: Tile) -> None:
    side, line = ("│", _LINE) if tile.raised else (" ", _NO_LINE)
    for row in range(canvas.height):
        canvas.put(0, row, side, line)
        canvas.put(canvas.width - 1, row, side, line)
    if size.height % 2:
        canvas.put(0, 0, *size.edge(OUTSIDE, tile))
        canvas.put(0, canvas.height - 1, *size.edge(tile, OUTSIDE))


def _joined(strips: Iterable[Strip]) -> Strip:
    texts, styles = zip(*strips, strict=True)
    return "".join(texts), tuple(chain.from_iterable(styles))
