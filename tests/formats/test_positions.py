"""Positions as the study board saves them, as other programs copy them, and as people cut them."""

import json
import random

import pytest

from minesweeper_tui.engine import Game, InputError, Layout, Position, deal
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.formats.own import as_text
from tests.formats.test_samples import SAMPLES
from tests.support.in_process import minesweeper

ARRAY = "[[10, 10, 10, 10],\n [1, 1, 1, 11],\n [0, 0, 1, 10]]"
BOARD = (
    "# A comment\nrows: 3\ncolumns: 4\nmines: 2\n\n"
    "[real]\n*111\n111*\n0011\n\n[view]\nUUUU\n111F\n001U\n"
)
# 4 by 3 with 2 mines; then 4 covered, three 1s, a flag, two 0s, a 1 and a covered cell.
LINK = "https://mines.example/?board=4x3x2&analysis=aeadaaacVn2clS"


@pytest.mark.parametrize(
    ("text", "total"),
    [
        (ARRAY, NO_TOTAL),
        (ARRAY.replace(",", ""), NO_TOTAL),
        (f"Mines: 2\nboard = {ARRAY}", 2),
        (BOARD, 2),
        (f"```\n{BOARD}```", 2),
        (LINK, 2),
        (f"Stuck here:\n<{LINK}&x=1>", 2),
        (f"From {LINK}x\n####\n111F\n001#", NO_TOTAL),
        ("[] [] [] []\n1 1 1 F\n0 0 1 []", NO_TOTAL),
        ("[][][][]\n[1][1][1][F]\n[0][0][1][]", NO_TOTAL),
        ("[][][][]\n111F\n001[]", NO_TOTAL),
        ('{"rows": ["####", "111F", "001#"],\n"moves": []}', NO_TOTAL),
    ],
)
def test_a_position_from_another_program(text, total):
    position = read(text.encode()).position
    assert (position.rows(), position.mines) == (["####", "111F", "__1#"], total)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (BOARD, "*___ ___* ____"),
        ("3 4\n*...\n...*\n....\n0 0", "*___ ___* ____"),
        ("3 2\n*.\n..\n..\n0 0", "*_ __ __"),
        ("3 2\n1 0\n0 0\n0 0", "*_ __ __"),
    ],
)
def test_a_layout_from_another_program(text, rows):
    assert read(text.encode()).layout == Layout.from_text(rows)


def test_a_link_is_an_argument_even_without_its_scheme():
    for link in (LINK, LINK.removeprefix("https://")):
        assert minesweeper("export", link, "--format", "position").stdout == (
            "4x3x2\n####\n111F\n__1#\n"
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARRAY.replace("11", "12"), "row 2: '12' is not 0 to 8"),
        (ARRAY.replace(", 11", ""), "row 2 has 3 cells"),
        (ARRAY[:-1], "cut short"),
        (ARRAY[:-8], "cut short"),
        ("[[10, 10], [1, 1]]", "list of coordinates"),
        ("[[1, 10], [4, 3], [5, 5]]", "list of coordinates"),
        (BOARD.replace("mines: 2", "mines: 3"), "2 of its 3 mines"),
        (BOARD.replace("rows: 3", ""), "no line 'rows: N'"),
        (BOARD.replace("111F", "121F"), "the 2 at"),
        (BOARD.replace("111F", "111Z"), "line 13, cell 4"),
        (BOARD * 2, "several boards"),
        (LINK[:-1], "do not fill its 4x3 board"),
        (LINK + "S" * 5000, "do not fill its 4x3 board"),
        (LINK[:-8], "cut short"),
        (LINK[:-1] + "L", "kind 7"),
        ("0 1 A\n0 1 D", "write # for it"),
        ("1 2\n*.\n1 2\n.*\n0 0", "several boards"),
    ],
)
def test_a_spoilt_copy_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2x1x1\n__", "__"),
        ("3x1x1\n_FF", "_FF"),
        ("Help?\n```\nminesweeper_tui position\n#__\n```", "#__"),
        ("4x2x3\n1234\n####", "1234 ####"),
        ("5x2x2\n_____\n_121_", "##### #121#"),
        ("2x2x2\n??\n22", "## 22"),
    ],
)
def test_our_glyphs_under_a_header(text, rows):
    assert read(text.encode()).position.rows() == rows.split()


def test_whatever_is_saved_reads_back_the_same():
    chance = random.Random(1)
    for _ in range(2000):
        width, height = chance.choice([(1, 2), (1, 5), (2, 1), (2, 2), (3, 1), (4, 3), (8, 2)])
        glyphs = chance.sample("##FF__?M112345678", chance.randint(1, 5))
        rows = " ".join("".join(chance.choices(glyphs, k=width)) for _ in range(height))
        position = Position.from_text(rows, chance.randrange(1, width * height))
        for saved in (position, Position(position.grid, NO_TOTAL, position.glyphs)):
            assert read(as_text(saved).encode()).position == saved, as_text(saved)
        cut = chance.choice([("top",), ("bottom", "left"), ("top", "bottom", "left", "right")])
        piece = read(as_text(position, cut).encode())
        assert (piece.position, piece.cut) == (saved, cut), as_text(position, cut)


def test_a_cut_from_a_game_is_read_as_it_stands():
    chance, tried = random.Random(2), 0
    for seed in range(20):
        layout = deal(12, 12, 30, seed=seed)
        game, grid = Game.on(layout, win="clear"), layout.grid
        for cell in chance.sample(list(grid.cells()), 70):
            (game.flag if layout.mask[cell] else game.reveal)(*grid.xy(cell))
        for _ in range(20):
            x, y, width, height = (chance.randint(1, 6) for _ in range(4))
            rows = [row[x : x + width] for row in game.position.rows()[y : y + height + 1]]
            text = "\n".join(rows)
            if "#" in text:
                tried += 1
                for typed in (text, text.replace("_", "0")):
                    assert read(typed.encode()).position.rows() == rows, typed
    assert tried > 250


ANSWERS = SAMPLES / "reports" / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if {"position", "layout"} & set(EXPECTED[name])]
)
def test_a_reported_sample_is_read_as_its_writer_meant(name):
    answer, data = EXPECTED[name], ANSWERS.with_name(name).read_bytes()
    if name == "named-cells.txt":
        with pytest.raises(InputError, match="write # for it"):
            read(data)
        return
    contents = read(data, name, 5 if "--mines 5" in answer.get("run", "") else None)
    if "layout" in answer:
        assert contents.layout == Layout.from_text(" ".join(answer["layout"]).replace(".", "_"))
    if "position" in answer:
        assert contents.position.rows() == answer["position"]
        assert contents.position.mines == (answer["total"] or NO_TOTAL)


@pytest.mark.parametrize(
    "text",
    [
        "minesweeper_tui position\ncut: top, left\n11#\n_##\n",
        "\ufeffMINESWEEPER_TUI POSITION\r\n\r\nCUT: LEFT,TOP \r\n\r\n11#\r\n\r\n_##\r\n",
        "Is anything safe here?\n```\n  cut top left\n  1 1 #\n  0 # #\n```",
        "3x2x1\nCut sides:\xa0top, left\n11#\n_##",
        "11#\n_##\ncut = top, left",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_cut_line_survives_what_people_do_to_text(text, encoding):
    piece = read(text.encode(encoding))
    assert (piece.position.rows(), piece.cut) == (["11#", "_##"], ("top", "left"))


def test_a_title_that_begins_with_cut_is_no_cut_line():
    assert read(b"Cut from my game\n11#\n###").cut == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cut: lfet\n11#\n###", "line 1: cut takes all, .* not 'lfet'"),
        ("cut:\n11#\n###", "line 1: cut takes all"),
        ("cut: left", "no rows"),
        ("cut: left\n11#\n##", "line 3 is not a row of 3 cells"),
        ("cut: left\n*__\n___", "line 2, cell 1"),
        ("cut: left\nxx1\n###", "line 2, cell 1"),
        ("cut: left\n11#\n###\n" * 2, "keep one"),
    ],
)
def test_a_spoilt_piece_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())
