"""From a picture file to a position: its board, cut sides, doubtful cells and total."""

import io
import warnings
from collections.abc import Iterator
from itertools import product
from math import ceil, dist, floor
from statistics import fmean
from typing import NamedTuple

from PIL import Image, ImageOps

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats.contents import Contents, position_of
from minesweeper_tui.formats.pictures import lattice, looks
from minesweeper_tui.formats.pictures.lattice import Lines, Spot
from minesweeper_tui.formats.pictures.looks import CELL, HIDDEN, MINE, UNCLEAR, Box, Look, Tile
from minesweeper_tui.solver.partial import conflict, cut_open, is_possible

MAX_PIXELS = 36_000_000
"""Enough for an 8K screen."""
_MAX_CELLS = 12_000
_TYPE_IT = "type it in on the study board (minesweeper study)"
_SIDES = ("left", "top", "right", "bottom")
_HEADER = (74, 117, 44)
"""The colour of the bar above Google's board."""


class _Board(NamedTuple):
    look: Look
    box: tuple[float, float, float, float]
    """Where its cells are in the picture."""
    width: int
    height: int
    scaled: Image.Image
    """Its cells and a margin of one more, which beyond the picture is as dark as a line."""

    def tile(self, x: int, y: int) -> Tile:
        return Tile(self.scaled, CELL * (x + 1), CELL * (y + 1))

    def spots(self) -> list[Spot]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]


def read(data: bytes, mines: int | None) -> Contents:
    """The position in a picture that shows one board of a game that is not lost."""
    picture = _decode(data)
    found = [seen for look in looks.LOOKS for seen in _boards(picture, look)]
    if not found:
        names = " or ".join(look.name for look in looks.LOOKS)
        raise InputError(f"it is a picture, but shows no clear board in {names}; {_TYPE_IT}")
    if len(found) > 1:
        raise InputError("the picture shows two boards or more: crop it to the one you mean")
    board, seen = found[0]
    if looks.BLAST in seen.values() or list(seen.values()).count(MINE) > 2:
        raise InputError("the picture shows a lost game, with its mines uncovered")
    grid, (cut, goes_on) = Grid(board.width, board.height), _cut(board)
    unsure = _doubts(seen, cut, grid)
    doubts = tuple(sorted(grid.cell(x + 1, y + 1) for x, y in unsure))
    glyphs = _glyphs(seen, unsure)
    # A piece can have the size of a whole board, but seldom numbers that fit its edges and total.
    usual = board.look.totals.get((board.width, board.height))
    if usual and not goes_on and is_possible(position_of(grid, usual, glyphs)):
        cut = ()
    notes = [f"read a picture of {grid} cells in {board.look.name}"]
    if names := ", ".join(map(grid.name, doubts)):
        notes.append(f"these cells are unclear, so they could hide anything: {names}")
    if cut:
        notes.append(f"the board may go on where no frame is seen: {', '.join(cut)}")
    if mines is not None:
        total, source = grid.check_mines(mines), "as you gave it"
    elif cut:
        total, source = NO_TOTAL, ""
    else:
        total, source = _total(picture, board, [seen[spot] for spot in unsure], glyphs)
    notes += [f"the mine total is {total or 'unknown'}: {source}"] * bool(source)
    position = position_of(grid, total, glyphs)
    return Contents(position=position, notes=tuple(notes), cut=cut, doubts=doubts)


def _decode(data: bytes) -> Image.Image:
    too_large = f"the picture has over {MAX_PIXELS // 10**6} million pixels: crop it to the board"
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP"))
            if picture.width * picture.height <= MAX_PIXELS:
                ImageOps.exif_transpose(picture, in_place=True)
                return picture.convert("RGB")
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError("it is a picture, but the file is cut short or damaged") from None
    raise InputError(too_large)


def _boards(picture: Image.Image, look: Look) -> Iterator[tuple[_Board, dict[Spot, str]]]:
    """Each board of a look, with what its cells show."""
    rest = picture.copy()
    for region in lattice.regions(picture, look):
        for _ in range(2):
            if not (board := _settled(rest, region, look)):
                break
            counts = board.scaled.convert("L").histogram()
            grey = max(range(160, 223), key=counts.__getitem__)
            seen = {spot: look.glyph(board.tile(*spot), grey) for spot in board.spots()}
            unclear = sum(glyph in (HIDDEN, UNCLEAR) for glyph in seen.values())
            if unclear < len(seen) / 2 and sum(g in "#F12345" for g in seen.values()) > 3:
                yield board, seen
            rest.paste("black", _grown(board, 0, picture))


def _settled(picture: Image.Image, region: Box, look: Look) -> _Board | None:
    """A region's board, looked at again by itself, since what lies around it can bend the lines."""
    board = _locate(picture, region, look)
    while board and (again := _locate(picture, _grown(board, 2.2, picture), look)):
        if len(again.spots()) <= len(board.spots()):
            return again
        board = again
    return board


def _grown(board: _Board, cells: float, picture: Image.Image) -> Box:
    left, top, right, bottom = board.box
    margin = cells * (right - left) / board.width
    return lattice.clip((left - margin, top - margin, right + margin, bottom + margin), picture)


def _locate(picture: Image.Image, region: Box, look: Look) -> _Board | None:
    """The largest rectangle of whole cells in a region."""
    if not (lines := lattice.find(picture, region, look)):
        return None
    (left, width), (top, height) = (
        _span(lines[axis], region[axis], region[axis + 2], look) for axis in (0, 1)
    )
    if min(width, height) < 3 or width * height > _MAX_CELLS:
        return None

    def board(x: int, y: int, right: int, bottom: int) -> _Board:
        across, down = lines[0].pitch, lines[1].pitch
        box = left + x * across, top + y * down, left + right * across, top + bottom * down
        outer = box[0] - across, box[1] - down, box[2] + across, box[3] + down
        x0, y0 = floor(outer[0]), floor(outer[1])
        part = Image.new("RGB", (ceil(outer[2]) + 1 - x0, ceil(outer[3]) + 1 - y0), "grey")
        part.paste(picture, (-x0, -y0))
        size = CELL * (right - x + 2), CELL * (bottom - y + 2)
        inner = outer[0] - x0, outer[1] - y0, outer[2] - x0, outer[3] - y0
        scaled = part.resize(size, Image.Resampling.HAMMING, inner)
        return _Board(look, box, right - x, bottom - y, scaled)

    whole = board(0, 0, width, height)
    groups = lattice.patches({spot for spot in whole.spots() if look.is_cell(whole.tile(*spot))})
    if not (groups and (box := _trimmed(groups[0]))):
        return None
    found = board(*box)
    return found if look.bevelled or _is_chequered(found) else None


def _span(lines: Lines, low: int, high: int, look: Look) -> tuple[float, int]:
    """Where the first whole cell begins between two bounds, and how many there are."""
    # The step up is at the very start of a covered cell, but after the line of an open one.
    start = lines.start - look.bevelled * lines.pitch / CELL / 2
    first = ceil((low - start) / lines.pitch - 0.12)
    return start + first * lines.pitch, floor((high - start) / lines.pitch + 0.12) - first


def _trimmed(cells: set[Spot]) -> Box | None:
    """The bounds of the cells, less any outer rows and columns that are mostly something else."""
    while cells:
        left, top, right, bottom = box = lattice.bounds(cells)
        if min(right - left, bottom - top) < 3:
            break
        edges = [{(x, y) for y in range(top, bottom)} for x in (left, right - 1)]
        edges += [{(x, y) for x in range(left, right)} for y in (top, bottom - 1)]
        worst = min(edges, key=lambda edge: len(edge & cells) / len(edge))
        if len(worst & cells) > len(worst) / 2:
            return box
        cells = cells - worst
    return None


def _is_chequered(board: _Board) -> bool:
    """Whether neighbours of one colour are lighter and darker by turns."""
    colours = {spot: board.tile(*spot).colour(12, 11, 14, 14) for spot in board.spots()}
    turns = [
        (sum(colour) > sum(colours[other])) == (x + y) % 2
        for (x, y), colour in colours.items()
        for other in ((x + 1, y), (x, y + 1))
        if other in colours and dist(colour, colours[other]) < 40
    ]
    return abs(2 * sum(turns) - len(turns)) > 0.6 * len(turns)


def _cut(board: _Board) -> tuple[tuple[str, ...], bool]:
    """The sides where the board is not seen to end, and whether it is seen to go on."""
    cut, goes_on = [], False
    for side, angle in zip(_SIDES, (-90, 0, 90, 180), strict=True):
        turned = board.scaled.rotate(angle, expand=True)  # This puts the side at the top.
        tiles = [Tile(turned, x, CELL) for x in range(CELL, turned.width - CELL, CELL)]
        if board.look.bevelled:
            ends = fmean(_is_frame(tile, side in ("left", "top")) for tile in tiles) > 0.7
        else:
            beyond = [tile.colour(2, -4, 14, -2) for tile in tiles]
            ends = side == "top" and all(dist(colour, _HEADER) < 25 for colour in beyond)
            goes_on |= fmean(bool(looks.google_ground([colour])) for colour in beyond) > 0.5
        if not ends:
            cut.append(side)
    return tuple(cut), goes_on


def _is_frame(tile: Tile, shadow: bool) -> bool:
    """Whether a dark or a white band runs above a cell, with plain grey beyond it."""
    band, beyond = tile.shades(True, -3, 0), tile.shades(True, -7, -4)
    along = tile.shades(False, -3, CELL - 3, -5, -2)
    colour = tile.colour(0, -3, CELL, 0)
    # The lines of more cells would cross it, and a desktop may tint it.
    if max(along) - min(along) > 22 or max(colour) - min(colour) > 30:
        return False
    if shadow:
        return 90 < band[1] < 165 and min(band) + 20 < max(beyond) < 230
    # The white tops of covered cells, cut off close, make such a band too, but a notched one.
    near = tile.shades(False, -3, CELL - 3, -2, -1)
    white = max(band) > 222 and band[1] > 200 and max(near) - min(near) < 20
    return white and min(beyond) < max(band) - 20


def _glyphs(seen: dict[Spot, str], doubts: set[Spot]) -> str:
    return "".join("#" if spot in doubts else glyph for spot, glyph in seen.items())


def _around(spots: set[Spot]) -> set[Spot]:
    return {(x + dx, y + dy) for x, y in spots for dx, dy in product((-1, 0, 1), repeat=2)}


def _doubts(seen: dict[Spot, str], cut: tuple[str, ...], grid: Grid) -> set[Spot]:
    """The cells that are not clearly seen, or that cannot be so, given the numbers."""
    covered = {spot for spot, glyph in seen.items() if glyph in "#F"}
    doubts = {spot for spot, glyph in seen.items() if glyph in (HIDDEN, UNCLEAR, MINE)}
    # A pressed cell looks blank, but a true blank has no covered neighbour.
    small, beside_covered = set[Spot](), _around(covered)
    for blanks in lattice.patches({spot for spot, glyph in seen.items() if glyph == "_"}):
        touching = blanks & beside_covered
        if len(blanks) > 9:
            doubts |= touching | (_around(touching) & covered)
        else:
            small |= blanks
            doubts |= blanks if touching else set()
    while len(doubts) <= max(9, grid.area / 5):
        position = cut_open(position_of(grid, NO_TOTAL, _glyphs(seen, doubts)), cut)
        if is_possible(position) or not (cells := conflict(position, grid.centre)):
            return doubts
        clash = {(x - 1, y - 1) for x, y in map(grid.xy, cells)}
        doubts |= clash | (_around(clash) & small)
    raise InputError(f"the picture's board is too unclear to read; {_TYPE_IT}")


def _total(picture: Image.Image, board: _Board, unsure: list[str], glyphs: str) -> tuple[int, str]:
    """The mine total of a whole board, and where it came from or why there is none."""
    if total := board.look.totals.get((board.width, board.height)):
        return total, "it is taken for the whole of Google's board of this size"
    x, y, right, _ = board.box
    pitch = (right - x) / board.width
    corner = lattice.clip((x, y - 3 * pitch, x + 3.6 * pitch, y - pitch / 2), picture)
    left = looks.counter(picture.crop(corner)) if corner[3] - corner[1] > pitch else None
    flags = glyphs.count("F")
    if left is None or not 0 < left + flags <= min(flags + glyphs.count("#"), len(glyphs) - 1):
        return NO_TOTAL, "the counter could not be read"
    source = f"{left} on the counter, plus {flags} flagged"
    if {HIDDEN, "F"} & set(unsure):
        return NO_TOTAL, f"{source}, plus any flag on an unclear cell"
    return left + flags, source
