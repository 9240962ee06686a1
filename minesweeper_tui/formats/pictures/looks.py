"""The looks that are read, and what a cell, a frame or a counter shows in each.

Everything here sees a picture that has been scaled to 16 pixels a cell.
"""

from collections.abc import Callable, Sequence
from math import dist
from statistics import correlation, fmean, median
from typing import NamedTuple

from PIL import Image, ImageChops

Box = tuple[int, int, int, int]
Colour = Sequence[float]
Ranges = tuple[tuple[int, int], ...]
"""The least and greatest hue, saturation and value, each from 0 to 255."""
CELL = 16
HIDDEN, UNCLEAR, MINE, BLAST = "?", "!", "*", "M"
"""Beside a position's glyphs: anything at all, some open cell, perhaps a mine, a mine gone off."""
_SHAPES = {
    "1": (
        "..#.. ###.. ..#.. ..#.. #####",
        "..##. .###. ...#. ...#. ...#.",
        ".##.. ..#.. ..#.. ..#.. .###.",
    ),
    "2": ("##### ....# .###. ##... #####", ".###. #...# ...#. .##.. #####"),
    "3": ("####. ....# .#### ....# ####.", ".###. #...# ..##. #...# .###."),
    "4": (".#.#. ##.#. ##### ...#. ...#.", "...#. ..##. .#.#. ##### ...#."),
    "5": ("##### #.... ##### ....# ####.",),
    "6": (".###. #.... ##### #...# .###.",),
    "7": ("##### ....# ...#. ..#.. .##..",),
    "8": (".###. #...# .###. #...# .###.",),
}
_SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg"
_DIGITS = {"g": "-"} | {lit: str(digit) for digit, lit in enumerate(_SEGMENTS.split())}
_GRASS, _SAND = (166, 212, 77), (222, 189, 156)


class Tile(NamedTuple):
    """One cell of a scaled picture, by the place of its top left corner."""

    picture: Image.Image
    x: int
    y: int

    def part(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        return self.picture.crop((self.x + left, self.y + top, self.x + right, self.y + bottom))

    def pixels(self, *box: int) -> list[Colour]:
        data = self.part(*box).tobytes()
        return list(zip(data[::3], data[1::3], data[2::3], strict=True))

    def colour(self, *box: int) -> Colour:
        return self._shrunk((1, 1), *box).tobytes()

    def _shrunk(self, size: tuple[int, int], *box: int) -> Image.Image:
        part = self.x + box[0], self.y + box[1], self.x + box[2], self.y + box[3]
        return self.picture.resize(size, Image.Resampling.BOX, part)

    def shades(self, down: bool, start: int, stop: int, side: int = 3, end: int = 13) -> bytes:
        """The brightness of each column, or of each row, between `side` and `end`."""
        box = (side, start, end, stop) if down else (start, side, stop, end)
        size = (1, stop - start) if down else (stop - start, 1)
        return self._shrunk(size, *box).convert("L").tobytes()


class Look(NamedTuple):
    """How one family of Minesweepers draws its board."""

    name: str
    ground: Ranges
    """The colours of most of the board."""
    inkless: Ranges
    """The colours of everything but numbers and flags."""
    bevelled: bool
    """It has lines between cells, a frame and a counter. Otherwise it is a chessboard."""
    is_cell: Callable[[Tile], bool]
    glyph: Callable[[Tile, int], str]
    """What a cell shows, given the board's commonest shade."""
    totals: dict[tuple[int, int], int]
    """The mines for each size, if it has only certain sizes."""


def _number(tile: Tile, box: Box, ground: Colour, inks: str) -> str:
    """What an open cell shows. A number must have both the colour and the shape of one."""
    middle = tile.pixels(4, 4, 13, 13)
    deepest = max(dist(pixel, ground) for pixel in middle)
    shades = tile.part(4, 4, 13, 13).convert("L").tobytes()
    # Compression leaves stains of colour, but little light and shade.
    if deepest < (80 if max(shades) - min(shades) < 20 else 42):
        return "_"
    if sum(max(pixel) < 90 and max(pixel) - min(pixel) < 30 for pixel in middle) > 48:
        return MINE
    inked = [pixel for pixel in tile.pixels(*box) if dist(pixel, ground) > deepest / 3]
    # Blur mixes ink with the ground, which changes how far its colour lies but not which way.
    way = _unit([fmean(band) for band in zip(*inked, strict=True)], ground)
    misses = {
        digit: dist(way, _unit(ink, ground)) + (not 0.3 < deepest / dist(ink, ground) < 1.4)
        for digit, ink in zip(_SHAPES, map(bytes.fromhex, inks.split()), strict=False)
    }
    near = [digit for digit, miss in misses.items() if miss < min(0.55, min(misses.values()) + 0.2)]
    if not near or sum(min(pixel) > 240 for pixel in tile.pixels(3, 3, 14, 14)) > 2:
        return UNCLEAR
    fits = _fits(tile.part(*box).convert("L"), sum(ground) / 3)
    *others, (score, digit) = sorted((fits[digit] - misses[digit], digit) for digit in near)
    alone = all(other < score - 0.12 for other, _ in others)
    return digit if alone and fits[digit] > max(0.3, max(fits.values()) - 0.25) else UNCLEAR


def _unit(colour: Colour, ground: Colour) -> Colour:
    length = dist(colour, ground) or 1
    return [(value - base) / length for value, base in zip(colour, ground, strict=True)]


def _fits(grey: Image.Image, ground: float) -> dict[str, float]:
    """How like each digit the dark part of a cell is, from -1 to 1."""
    ink = ImageChops.invert(grey)
    level = 255 - (ground + min(grey.tobytes())) / 2
    left, top, right, bottom = ink.point([v > level for v in range(256)]).getbbox() or (0, 0, 1, 1)
    spare = max(0, 0.65 * (bottom - top) - (right - left)) / 2  # A thin 1 is not stretched.
    box = max(0, left - spare), top, min(ink.width, right + spare), bottom
    seen = ink.resize((5, 5), Image.Resampling.HAMMING, box).tobytes()
    if bottom - top < 6 or len(set(seen)) == 1:
        return dict.fromkeys(_SHAPES, 0)
    return {
        digit: max(correlation(seen, [c == "#" for c in form if c != " "]) for form in forms)
        for digit, forms in _SHAPES.items()
    }


def _is_red(pixel: Colour) -> bool:
    return pixel[0] - max(pixel[1:]) > 35


def _steps_up(shades: bytes) -> bool:
    return any(a > 70 and b > 135 and b - a > 7 for a, b in zip(shades, shades[2:], strict=False))


def _is_classic(tile: Tile) -> bool:
    ends = ((1, 5), (12, 15))  # Here no number blurs into the lines.
    return all(_steps_up(tile.shades(d, -2, 4, *end)) for d in (False, True) for end in ends)


def _classic(tile: Tile, grey: int) -> str:
    if all(dist(tile.colour(x, 2, x + 1, 4), (255, 0, 0)) < 110 for x in (2, 14)):
        return BLAST
    edges = [tile.shades(down, -2, CELL + 1) for down in (False, True)]
    lights = [max(edge[i] + edge[i + 1] for i in (2, 3, 4)) / 2 - grey for edge in edges]
    if max(lights) < 9:
        if any(min(edge[1:4]) > grey - 6 for edge in edges):
            return HIDDEN
        inks = "0000ff 008000 ff0000 000080 800000 008080 000000 808080"
        shown = _number(tile, (2, 2, 15, 15), (grey,) * 3, inks)
        # A dark pointer can hide a covered cell's light sides, and leave its shaded ones.
        shaded = all(edge[-3] < grey - 25 for edge in edges)
        return HIDDEN if shaded and shown in (UNCLEAR, MINE) else shown
    if min(lights) < 6 or any(min(edge[-4:]) > grey - 12 for edge in edges):
        return HIDDEN
    darkest, *_, lightest = sorted(tile.part(4, 4, 12, 12).convert("L").tobytes())
    if lightest - darkest < 36 and darkest > 140:
        return "#"
    cloth, foot = sum(map(_is_red, tile.pixels(4, 3, 10, 8))), tile.colour(5, 10, 11, 13)
    if cloth > 3 and max(foot) < grey - 40 and not _is_red(foot):
        return "F"
    # A question mark has a hook and a dot, with bare grey where a flag has its foot.
    bare = all(dist(tile.colour(x, 9, x + 2, 13), (grey,) * 3) < 30 for x in (4, 10))
    inked = all(min(tile.shades(True, y, y + 3, 7, 9)) < grey - 70 for y in (2, 11))
    return "#" if bare and inked and not cloth and lightest < grey + 36 else HIDDEN


def _patches(tile: Tile, *places: tuple[int, int]) -> list[Colour]:
    """The colours of some of a cell's 8 by 8 patches."""
    data = tile.part(0, 0, CELL, CELL).reduce(2).tobytes()
    return [data[3 * (8 * y + x) :][:3] for x, y in places]


def google_ground(colours: list[Colour]) -> Colour | None:
    """The grass or the sand, if three quarters of the colours are that, lit by a pointer or not."""
    for ground, lit in ((_GRASS, (191, 225, 125)), (_SAND, (236, 209, 183))):
        alike = [c for c in colours if dist(c, ground) < 32 or dist(c, lit) < 20]
        if len(alike) >= 0.75 * len(colours):
            return ground
    return None


def _is_google(tile: Tile) -> bool:
    ring = _patches(tile, (1, 1), (6, 1), (6, 3), (6, 4), (6, 6), (1, 6), (1, 4), (1, 3))
    return bool(google_ground(ring) or _is_flag(tile))


def _is_flag(tile: Tile) -> bool:
    red, green, blue = tile.colour(5, 4, 9, 7)
    cloth = red > green + 60 and blue < 90
    return cloth and google_ground([tile.colour(10, 10, 14, 14)]) == _GRASS


def _google(tile: Tile, _: int) -> str:
    corners = _patches(tile, (1, 1), (6, 1), (1, 6), (6, 6))
    ground = [median(band) for band in zip(*corners, strict=True)]
    kind = google_ground(corners)
    if _is_flag(tile):
        return "F"
    if kind == _GRASS:
        return "#" if all(dist(p, ground) < 45 for p in tile.pixels(3, 3, 13, 13)) else HIDDEN
    if kind == _SAND:
        return _number(tile, (3, 3, 13, 13), ground, "1976d2 388e3c d32f2f 7b1fa2 ff8f00 0097a7")
    # A mine is a dark disc on a square of some bright colour.
    bright = max(ground) - min(ground) > 90 and all(dist(c, ground) < 30 for c in corners)
    return BLAST if bright and sum(tile.colour(6, 6, 10, 10)) < 0.8 * sum(ground) else HIDDEN


LOOKS = (
    Look(
        "the classic grey look",
        ground=((0, 255), (0, 30), (160, 222)),
        inkless=((0, 255), (0, 40), (100, 255)),
        bevelled=True,
        is_cell=_is_classic,
        glyph=_classic,
        totals={},
    ),
    Look(
        "Google's look",
        ground=((14, 66), (50, 190), (185, 245)),
        inkless=((14, 66), (45, 200), (165, 250)),
        bevelled=False,
        is_cell=_is_google,
        glyph=_google,
        totals={(10, 8): 10, (18, 14): 40, (24, 20): 99},
    ),
)


def counter(corner: Image.Image) -> int | None:
    """The three red digits on a dark panel, if each of their segments is clearly on or off."""
    red, green, _ = corner.split()
    dark = green.point(lambda v: 255 * (v < 75))
    rows = dark.resize((1, dark.height), Image.Resampling.BOX).point(lambda v: v > 70).getbbox()
    if not rows:
        return None
    band = dark.crop((0, rows[1], dark.width, rows[3]))
    columns = band.resize((band.width, 1), Image.Resampling.BOX).point(lambda v: v > 180).getbbox()
    if not columns or not 1.45 < (columns[2] - columns[0]) / (rows[3] - rows[1]) < 1.95:
        return None
    box = columns[0], rows[1], columns[2], rows[3]
    panel = Tile(ImageChops.subtract(red, green).resize((39, 23), box=box), 0, 0)
    segments = []
    for x in (0, 13, 26):
        digit = panel._replace(x=x)
        a, g, d = (max(digit.shades(True, y, y + 4, 5, 8)) for y in (0, 10, 19))
        f, b, e, c = (
            max(digit.shades(False, left, left + 3, y, y + 3)) for y in (5, 15) for left in (2, 8)
        )
        segments.append(dict(zip("abcdefg", (a, b, c, d, e, f, g), strict=True)))
    top = max(max(digit.values()) for digit in segments)
    if top < 110 or any(0.52 < v / top < 0.62 for digit in segments for v in digit.values()):
        return None
    lit = ("".join(name for name, v in digit.items() if v > 0.57 * top) for digit in segments)
    text = "".join(_DIGITS.get(names, "?") for names in lit)
    return int(text) if text.removeprefix("-").isdigit() else None
