"""Screenshots of other Minesweepers, drawn here, and the judge of how they are read."""

import io
import math
import random
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from minesweeper_tui.engine import Game, Layout
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats import catalogue

LOOKS = ("classic", "google")
LEVELS = ((9, 9, 10), (16, 16, 40), (30, 16, 99))
GOOGLE_MINES = {(10, 8): 10, (18, 14): 40, (24, 20): 99}
MARGINS = {"classic": (0.75, 55 / 16, 0.75, 0.75), "google": (0, 2, 0, 0)}
"""What lies left of the cells, above, right and below, measured in cells."""


def drawn(position_rows, look, mines, cell_pixels):
    """A game's window. Rows hold `# F _ 1-8`; when lost, `*` for a mine and `M` for the one hit."""
    unflagged = mines - "".join(position_rows).count("F")
    if look == "classic":
        side = 16 * math.ceil(cell_pixels / 16)
        image = _classic(position_rows, unflagged)
        image = _scaled(image, side / 16, Image.Resampling.NEAREST)
    else:
        side = math.ceil(cell_pixels)
        image = _google(position_rows, unflagged, side)
    return _scaled(image, cell_pixels / side, Image.Resampling.BICUBIC)


def _scaled(image, factor, method):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


# The classic look, at 16 pixels a cell.

GREY, DARK = "#c0c0c0", "#808080"
CLASSIC_INKS = ("#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", DARK)
BLOCKY_DIGITS = """
    ....##.... .########. #########. ..###.###. ########## .########. ########## .########.
    ...###.... ########## ########## ..###.###. ########## #########. ########## ##########
    ..####.... ###....### .......### .###..###. ###....... ###....... .......### ###....###
    .#####.... .......### .......### .###..###. ###....... ###....... .......### ###....###
    ...###.... .....####. ...######. ########## #########. #########. ......###. .########.
    ...###.... ...#####.. ...######. ########## ########## ########## ......###. .########.
    ...###.... .#####.... .......### ......###. .......### ###....### .....###.. ###....###
    ...###.... ####...... .......### ......###. .......### ###....### .....###.. ###....###
    .#######.. ########## ########## ......###. ########## ########## ....###... ##########
    .#######.. ########## #########. ......###. #########. .########. ....###... .########.
"""
SEGMENTS = {
    "a": ((2, 1), (10, 1), (8, 3), (4, 3)),
    "b": ((11, 2), (11, 10), (9, 8), (9, 4)),
    "c": ((11, 12), (11, 20), (9, 18), (9, 14)),
    "d": ((2, 21), (10, 21), (8, 19), (4, 19)),
    "e": ((1, 12), (1, 20), (3, 18), (3, 14)),
    "f": ((1, 2), (1, 10), (3, 8), (3, 4)),
    "g": ((2, 11), (3, 10), (9, 10), (10, 11), (9, 12), (3, 12)),
}
LIT = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"}
LIT |= {"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"}


def _classic(rows, unflagged):
    width, height = 16 * len(rows[0]) + 24, 16 * len(rows) + 67
    image = Image.new("RGB", (width, height), GREY)
    pen = ImageDraw.Draw(image)
    _bevel(pen, (0, 0, width - 1, height - 1), 3, "white", DARK)
    _bevel(pen, (9, 9, width - 10, 45), 2, DARK, "white")
    _bevel(pen, (9, 52, width - 10, height - 10), 3, DARK, "white")
    _counter(pen, 17, unflagged)
    _counter(pen, width - 58, 7 * "".join(rows).count("1") % 1000)
    _face(pen, width // 2 - 12, lost="M" in "".join(rows))
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            image.paste(_classic_cell(glyph), (12 + 16 * x, 55 + 16 * y))
    return image


def _bevel(pen, box, depth, upper, lower):
    for step in range(depth):
        left, top, right, bottom = box[0] + step, box[1] + step, box[2] - step, box[3] - step
        pen.line((left, bottom - 1, left, top, right - 1, top), upper)
        pen.line((left + 1, bottom, right, bottom, right, top + 1), lower)


def _counter(pen, left, number):
    _bevel(pen, (left - 1, 15, left + 39, 39), 1, DARK, "white")
    pen.rectangle((left, 16, left + 38, 38), "black")
    for place, digit in enumerate(f"{number:03}"):
        for name, corners in SEGMENTS.items():
            points = [(left + 13 * place + x, 16 + y) for x, y in corners]
            pen.polygon(points, "#ff0000" if name in LIT[digit] else "#500000")


def _face(pen, left, lost):
    pen.rectangle((left - 1, 15, left + 24, 40), outline=DARK)
    _bevel(pen, (left, 16, left + 23, 39), 2, "white", DARK)
    pen.ellipse((left + 4, 20, left + 20, 36), "yellow", "black")
    for eye in (left + 9, left + 14):
        pen.rectangle((eye, 25, eye + 1, 26), "black")
    top, start = (30, 200) if lost else (25, 20)
    pen.arc((left + 8, top, left + 16, top + 7), start, start + 140, "black")


@cache
def _classic_cell(glyph):
    tile = Image.new("RGB", (16, 16), "red" if glyph == "M" else GREY)
    pen = ImageDraw.Draw(tile)
    if glyph in "#F?":
        _bevel(pen, (0, 0, 15, 15), 2, "white", DARK)
    else:
        pen.line((0, 15, 0, 0, 15, 0), DARK)
    if glyph == "F":
        pen.polygon(((8, 3), (7, 3), (4, 5), (7, 7), (8, 7)), "red")
        pen.line((8, 8, 8, 10), "black")
        pen.line((6, 10, 9, 10), "black")
        pen.rectangle((4, 11, 11, 12), "black")
    elif glyph == "?":
        pen.line((5, 5, 6, 3, 9, 3, 10, 5, 7, 8, 7, 9), "black", 2)
        pen.rectangle((7, 11, 8, 12), "black")
    elif glyph in "*M":
        for spike in ((2, 8, 14, 8), (8, 2, 8, 14), (4, 4, 12, 12), (4, 12, 12, 4)):
            pen.line(spike, "black")
        pen.ellipse((4, 4, 12, 12), "black")
        pen.rectangle((6, 6, 7, 7), "white")
    elif glyph.isdigit():
        index = int(glyph) - 1
        for y, dots in enumerate(BLOCKY_DIGITS.split()[index::8], 3):
            pen.point([(x, y) for x, dot in enumerate(dots, 3) if dot == "#"], CLASSIC_INKS[index])
    return tile


# Google's look. Its shapes are smooth, so they are drawn large and scaled down.

GREENS, TANS = ("#aad751", "#a2d149"), ("#e5c29f", "#d7b899")
GOOGLE_INKS = ("#1976d2", "#388e3c", "#d32f2f", "#7b1fa2", "#ff8f00", "#0097a7", "#424242", "grey")
"""Those from 5 up are guesses: no real screenshot at hand has such a number."""


def _google(rows, unflagged, side):
    image = Image.new("RGB", (side * len(rows[0]), side * (len(rows) + 2)), "#4a752c")
    pen = ImageDraw.Draw(image)
    _google_header(image, unflagged, side)
    cells = [(x, y, glyph) for y, row in enumerate(rows, 2) for x, glyph in enumerate(row)]
    covered = [cell for cell in cells if cell[2] in "#F"]

    def paste(some):
        for x, y, glyph in some:
            ground = (GREENS if glyph in "#F" else TANS)[(x + y) % 2]
            image.paste(_google_cell(glyph, ground, side), (x * side, y * side))

    paste(cells)
    # The outline lies on the open cells, and never on the header.
    rim = max(1, round(side / 14))
    for x, y, _ in covered:
        corner = (x * side - rim, max(2 * side, y * side - rim))
        pen.rectangle((corner, ((x + 1) * side + rim - 1, (y + 1) * side + rim - 1)), "#87af3a")
    paste(covered)
    return image


def _google_header(image, unflagged, side):
    pen, middle, font = ImageDraw.Draw(image), image.width // 2, _font(side * 2 // 3)
    pen.rounded_rectangle((side // 2, side // 2, 2.4 * side, 1.5 * side), side // 6, "white")
    pen.text((1.45 * side, side), "Level", "black", _font(side // 2), "mm")
    image.paste(_google_cell("F", "#4a752c", side), (middle - 2 * side, side // 2))
    pen.text((middle - side, side), str(unflagged), "white", font, "lm")
    clock = (middle + side // 2, side // 2, middle + 1.5 * side, 1.5 * side)
    pen.ellipse(clock, "white", "#fbc02d", side // 6)
    pen.text((middle + 1.7 * side, side), "047", "white", font, "lm")


@cache
def _google_cell(glyph, ground, side):
    tile = Image.new("RGB", (120, 120), {"M": "#db3236", "*": "#4885ed"}.get(glyph, ground))
    pen = ImageDraw.Draw(tile)
    if glyph == "F":
        pen.polygon(((38, 18), (98, 42), (38, 68)), "#f23607")
        pen.rectangle((30, 18, 39, 100), "#e63307")
        pen.rounded_rectangle((23, 95, 47, 104), 4, "#e63307")
    elif glyph in "*M":
        pen.ellipse((30, 30, 90, 90), "#8e2123" if glyph == "M" else "#2f569a")
    elif glyph.isdigit():
        pen.text((60, 60), glyph, GOOGLE_INKS[int(glyph) - 1], _font(90), "mm", stroke_width=2)
    return tile.resize((side, side), Image.Resampling.LANCZOS)


@cache
def _font(size):
    return ImageFont.load_default(size)


# Screenshots as people take them.


class Truth(NamedTuple):
    """What a screenshot shows: its whole cells, the whole board's `mines` and the `cut` sides."""

    look: str
    rows: list[str]
    mines: int
    cut: tuple[str, ...] = ()
    how: str = ""
    """What was done to the picture, for whoever looks into a failure."""


def mid_game(rng, width, height, mines):
    """The rows of an unfinished game, played outwards from one click. Its flags are right."""
    cells = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]
    while True:
        start = rng.choice(cells)
        outwards = sorted(cells, key=lambda cell: math.dist(cell, start) + rng.random())
        mined = set(rng.sample(outwards[9:], mines))
        flat = "".join("*" if cell in mined else "_" for cell in cells)
        lines = (flat[at : at + width] for at in range(0, len(flat), width))
        game, flagging = Game.on(Layout.from_text(" ".join(lines))), rng.random()
        for cell in outwards[: int(len(cells) * rng.uniform(0.15, 0.85))]:
            if cell not in mined:
                game.reveal(*cell)
            elif rng.random() < flagging:
                game.flag(*cell)
        if not game.over:
            return game.position.rows()


def screenshot(seed):
    """The bytes of a picture file, and the `Truth` about it."""
    rng = random.Random(seed)
    look = rng.choice(LOOKS)
    if look == "google":
        (width, height), mines = rng.choice(list(GOOGLE_MINES.items()))
    else:
        width, height = rng.randint(8, 36), rng.randint(8, 24)
        custom = (width, height, int(width * height * rng.uniform(0.12, 0.24)))
        width, height, mines = rng.choice((*LEVELS, custom))
    pitch = rng.choice((rng.uniform(12, 48), rng.uniform(12, 24), rng.choice((12, 16, 24, 32, 48))))
    truth = Truth(look, mid_game(rng, width, height, mines), mines)
    image, how = drawn(truth.rows, look, mines, pitch), [f"{pitch:.2f} pixels a cell"]
    if rng.random() < 0.25:
        image, truth = _cropped(rng, image, truth)
        how.append("cut " + " ".join(truth.cut))
    if rng.random() < 0.35:
        size = (image.width + rng.randint(40, 600), image.height + rng.randint(40, 400))
        image = on_desktop(rng, image, size)
        how.append("on a desktop")
    if rng.random() < 0.35:
        radius = rng.uniform(0.02, 0.045) * pitch
        image = image.filter(ImageFilter.GaussianBlur(radius))
        how.append(f"blurred by {radius:.1f}")
    kind, quality = rng.choice(("PNG", "PNG", "JPEG", "JPEG", "GIF", "WEBP")), rng.randint(60, 95)
    how.append(f"{kind} at {quality}" if kind in ("JPEG", "WEBP") else kind)
    return saved(image, kind, quality), truth._replace(how=", ".join(how))


def _cropped(rng, image, truth):
    """Cut one to four sides, each through the nearer half of the first cell that is lost."""
    width, height = len(truth.rows[0]), len(truth.rows)
    while True:
        lost = [rng.choice((0, rng.randint(1, n // 4))) for n in (width, height, width, height)]
        left, top, right, bottom = lost[0], lost[1], width - lost[2], height - lost[3]
        # Nothing could tell such a piece of Google's board from a whole smaller one.
        if any(lost) and (right - left, bottom - top) not in GOOGLE_MINES:
            break
    west, north, east, south = MARGINS[truth.look]
    across, down = image.width / (west + width + east), image.height / (north + height + south)
    box = (
        (west + left - rng.random() / 2) * across if lost[0] else 0,
        (north + top - rng.random() / 2) * down if lost[1] else 0,
        (west + right + rng.random() / 2) * across if lost[2] else image.width,
        (north + bottom + rng.random() / 2) * down if lost[3] else image.height,
    )
    sides = zip(("left", "top", "right", "bottom"), lost, strict=True)
    cut = tuple(side for side, count in sides if count)
    rows = [row[left:right] for row in truth.rows[top:bottom]]
    return image.crop(box), truth._replace(rows=rows, cut=cut)


def on_desktop(rng, image, size):
    """The image somewhere on a desktop, among windows of text and ruled tables."""
    desktop = Image.new("RGB", size, tuple(rng.randbytes(3)))
    for _ in range(rng.randint(3, 8)):
        shape = [rng.randint(side // 6, side // 2) for side in size]
        window = Image.new("RGB", shape, rng.choice(("white", "#f0f0f0", GREY, "#202124")))
        pen, step, ruled = ImageDraw.Draw(window), rng.randint(14, 30), rng.random() < 0.3
        for y in range(24, window.height, step):
            if ruled:
                for x in range(0, window.width, 3 * step):
                    pen.rectangle((x, y, x + 3 * step, y + step), outline=DARK)
            else:
                window.paste("#607080", (6 - rng.randrange(200), y), _prose())
        pen.rectangle((0, 0, window.width, 20), tuple(rng.randbytes(3)))
        desktop.paste(window, [rng.randrange(side * 5 // 6) for side in size])
    place = rng.randint(0, size[0] - image.width), rng.randint(0, size[1] - image.height)
    desktop.paste(image, place)
    return desktop


@cache
def _prose():
    mask = Image.new("L", (900, 16))
    words = "Stuck again with 12 mines to go. Is there a safe cell here, or must I guess? " * 3
    ImageDraw.Draw(mask).text((0, 0), words, 255, _font(12))
    return mask


def saved(image, kind="PNG", quality=85):
    """The bytes of a PNG, JPEG, GIF or WEBP file, written with the quickest settings."""
    if kind == "GIF":
        image = image.quantize(method=Image.Quantize.FASTOCTREE)
    file = io.BytesIO()
    image.save(file, kind, quality=quality, compress_level=1, method=0)
    return file.getvalue()


# Judging.


class Verdict(NamedTuple):
    """How a screenshot fared: "read", "refused" or "misread", and why if it was not read."""

    outcome: str
    why: str = ""
    doubts: int = 0
    cautious: bool = False
    """Whether a whole board was given a cut side, or no total. That is weak, but not wrong."""


def judged(data, truth):
    """Read a screenshot as the program does, and compare that with the truth."""
    try:
        contents = catalogue.read(data)
    except InputError as error:
        return Verdict("refused", str(error))
    if fault := misreading(contents, truth):
        return Verdict("misread", fault)
    cautious = not truth.cut and (bool(contents.cut) or contents.position.mines == NO_TOTAL)
    return Verdict("read", "", len(contents.doubts), cautious)


def misreading(contents, truth):
    """The first thing that these contents claim and that is not so, or None."""
    position, width, height = contents.position, len(truth.rows[0]), len(truth.rows)
    if (position.width, position.height) != (width, height):
        return f"{width}x{height} read as {position.width}x{position.height}"
    if missed := [side for side in truth.cut if side not in contents.cut]:
        return f"cut taken for an edge: {' '.join(missed)}"
    if position.mines not in (NO_TOTAL, truth.mines):
        return f"{truth.mines} mines read as {position.mines}"
    for y, row in enumerate(truth.rows, 1):
        for x, glyph in enumerate(row, 1):
            expected = "#" if position.grid.cell(x, y) in contents.doubts else glyph
            if position.glyph(x, y) != expected:
                return f"{expected} at ({x},{y}) read as {position.glyph(x, y)}"
    return None
