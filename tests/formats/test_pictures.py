"""Screenshots are read as they are, or doubted, or refused: never misread."""

import io
import json
import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import ExifTags, Image, ImageDraw

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats import catalogue
from tests.formats.test_samples import ROOT, SAMPLES
from tests.support import screenshots
from tests.support.screenshots import LOOKS, MARGINS, Truth, drawn, judged, saved

PICTURES = SAMPLES / "pictures"
ANSWERS = PICTURES / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}
TOTALS = {"classic-expert.png": 99, "classic-last-corner.png": 99, "google-medium.png": 40}
ROWS = [
    "________1#",
    "111_____1#",
    "#F1_____11",
    "##21______",
    "###1__111_",
    "###21_1F21",
    "####322###",
    "##########",
]


def changed(x, y, glyph, rows=ROWS):
    return [row[: x - 1] + glyph + row[x:] if n == y else row for n, row in enumerate(rows, 1)]


def read(image, mines=None):
    return catalogue.read(saved(image), mines=mines)


def doubted(contents):
    return {contents.position.grid.xy(cell) for cell in contents.doubts}


def pointed_at(image, look, x, y, fill="white"):
    left, top = (24 * (margin + n - 0.7) for margin, n in zip(MARGINS[look], (x, y), strict=False))
    arrow = ((0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 11), (11, 11))
    ImageDraw.Draw(image).polygon([(left + a, top + b) for a, b in arrow], fill, "black")
    return image


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_screenshot_is_read_or_refused_as_labelled(name):
    data, rows = (PICTURES / name).read_bytes(), EXPECTED[name]["rows"]
    if rows is None:
        with pytest.raises(InputError, match=r"classic grey look or Google's.*minesweeper study"):
            catalogue.read(data)
        return
    contents = catalogue.read(data)
    assert contents.position.rows() == [row.replace("?", "#") for row in rows]
    hidden = {(row.index("?") + 1, y) for y, row in enumerate(rows, 1) if "?" in row}
    assert doubted(contents) == hidden
    assert contents.cut == (("left", "bottom") if "piece" in name else ())
    if name in TOTALS:
        assert contents.position.mines == TOTALS[name]


# The last three are cropped within a pixel of a cell's edge.
@pytest.mark.parametrize("seed", [*range(9), 121, 319, 400])
def test_a_drawn_screenshot_is_read(seed):
    verdict = judged(*screenshots.screenshot(seed))
    assert verdict.outcome == "read", verdict.why


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
@pytest.mark.parametrize("look", LOOKS)
def test_each_kind_of_file_is_read_whole_from_a_desktop(look, kind):
    image = screenshots.on_desktop(random.Random(1), drawn(ROWS, look, 10, 21.3), (500, 400))
    assert judged(saved(image, kind), Truth(look, ROWS, 10)) == ("read", "", 0, False)


def test_a_bitmap_is_read():
    file = io.BytesIO()
    drawn(ROWS, "classic", 10, 16).save(file, "BMP")
    assert catalogue.read(file.getvalue()).position.rows() == ROWS


@pytest.mark.parametrize(("orientation", "angle"), [(3, 180), (6, 90)])
@pytest.mark.parametrize("look", LOOKS)
def test_a_picture_is_turned_as_a_viewer_would_show_it(look, orientation, angle):
    file, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    drawn(ROWS, look, 10, 24).rotate(angle, expand=True).save(file, "JPEG", exif=exif, quality=90)
    assert judged(file.getvalue(), Truth(look, ROWS, 10)) == ("read", "", 0, False)


@pytest.mark.parametrize("pixels", [16, 21.3, 32])
def test_a_question_mark_is_a_covered_cell(pixels):
    contents = read(drawn([row.replace("#", "?") for row in ROWS], "classic", 10, pixels))
    assert (contents.position.rows(), contents.position.mines, contents.doubts) == (ROWS, 10, ())


def test_numbers_that_clash_only_when_taken_together_are_in_doubt():
    # Each number could be right by itself, and none of them settles a cell.
    contents = read(drawn(["#####", "#131#", "#####", "#####"], "classic", 5, 16))
    assert doubted(contents) == {(2, 2), (3, 2), (4, 2)}


def test_every_classic_number_is_read():
    rows = ["F" * 9, "F8F7F6F5F", "FFFF###F#", "#########"]
    assert read(drawn(rows, "classic", 25, 20)).position.rows() == rows


@pytest.mark.parametrize(
    ("look", "mines", "source"),
    [("classic", 13, "11 on the counter, plus 2 flagged"), ("google", 10, "Google's board")],
)
def test_the_total_has_its_source_and_a_given_one_beats_it(look, mines, source):
    image = drawn(ROWS, look, mines, 24)
    assert read(image).position.mines == mines
    assert source in read(image).notes[-1]
    assert read(image, mines=12).position.mines == 12


@pytest.mark.parametrize("look", LOOKS)
def test_a_cropped_side_is_cut_and_drops_the_total(look):
    image = drawn(ROWS, look, 10, 24)
    contents = read(image.crop((0, 0, image.width - 50, image.height)))
    assert "right" in contents.cut
    assert "top" not in contents.cut
    assert contents.position.mines == NO_TOTAL


@pytest.mark.parametrize("pixels", [1, 2, 3, 4])
def test_the_tops_of_covered_cells_are_no_frame(pixels):
    image = drawn([*ROWS, "#" * 10], "classic", 12, 16)
    assert read(image.crop((0, 0, image.width, 55 + 8 * 16 + pixels))).cut == ("bottom",)


def test_a_piece_of_googles_board_is_cut_though_it_has_the_size_of_a_whole_one():
    rows = screenshots.mid_game(random.Random(1), 18, 14, 40)
    contents = read(drawn(rows, "google", 40, 24).crop((0, 0, 250, 250)))
    assert (contents.position.width, contents.position.height) == (10, 8)
    assert {"right", "bottom"} <= set(contents.cut)


def test_such_a_piece_is_cut_even_if_it_is_cropped_along_its_cells():
    rows = screenshots.mid_game(random.Random(1), 18, 14, 40)
    contents = read(drawn(rows, "google", 40, 24).crop((96, 120, 336, 312)))
    assert contents.position.rows() == [row[4:14] for row in rows[3:11]]
    assert (len(contents.cut), contents.position.mines) == (4, NO_TOTAL)


@pytest.mark.parametrize("cell", [(5, 2), (3, 4), (2, 3), (2, 7)])
@pytest.mark.parametrize("look", LOOKS)
def test_a_cell_under_a_pointer_is_named_and_covered(look, cell):
    contents = read(pointed_at(drawn(ROWS, look, 10, 24), look, *cell))
    assert cell in doubted(contents)
    assert "({},{})".format(*cell) in contents.notes[1]
    assert screenshots.misreading(contents, Truth(look, ROWS, 10)) is None


def test_a_flag_whose_light_sides_are_hidden_is_not_left_out_of_the_total():
    image = pointed_at(drawn(ROWS, "classic", 10, 24), "classic", 1.7, 2.8, "black")
    contents = read(pointed_at(image, "classic", 1.9, 2.5, "black"))
    assert ((2, 3) in doubted(contents), contents.position.mines) == (True, NO_TOTAL)


@pytest.mark.parametrize(("x", "y", "glyph"), [(2, 7, "_"), (7, 5, "4"), (8, 6, "_")])
def test_a_pressed_cell_or_an_impossible_number_is_in_doubt(x, y, glyph):
    contents = read(drawn(changed(x, y, glyph), "classic", 10, 16))
    assert (x, y) in doubted(contents)
    assert contents.position.glyph(x, y) == "#"


@pytest.mark.parametrize("look", LOOKS)
def test_a_lost_game_is_told(look):
    with pytest.raises(InputError, match="lost game"):
        read(drawn(changed(3, 5, "M", changed(4, 7, "*")), look, 10, 24))


@pytest.mark.parametrize("other", LOOKS)
@pytest.mark.parametrize("look", LOOKS)
def test_two_boards_are_told(look, other):
    image = Image.new("RGB", (520, 260), "navy")
    image.paste(drawn(ROWS, look, 10, 20), (10, 10))
    image.paste(drawn(ROWS, other, 10, 20), (255, 10))
    with pytest.raises(InputError, match="two boards"):
        read(image)


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (300, 200)])
@pytest.mark.parametrize("colour", ["silver", "#aad751"])
def test_any_other_picture_is_refused_as_one(size, colour):
    with pytest.raises(InputError, match=r"it is a picture.*minesweeper study"):
        read(Image.new("RGB", size, colour))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_file_that_is_cut_short_is_told(kind):
    data = saved(drawn(ROWS, "classic", 10, 16), kind)
    for length in (14, len(data) // 2):
        with pytest.raises(InputError, match="cut short or damaged"):
            catalogue.read(data[:length])


@pytest.mark.parametrize("side", [6001, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="over 36 million pixels"):
        catalogue.read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_without_pillow_text_is_read_and_a_picture_says_what_to_install():
    script = (
        "import sys; sys.modules['PIL'] = None\n"
        "from minesweeper_tui.formats.catalogue import read\n"
        "print(read(b'3x1x1\\n1##').position)\n"
        "try: read(b'GIF89a')\n"
        "except Exception as error: print(error)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "1##\na picture needs Pillow: pipx install . or pip install pillow\n"
