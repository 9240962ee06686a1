"""Boards as people write them: each is read rightly, or refused with the cause."""

import json
import random

import pytest

from minesweeper_tui.engine import Game, InputError, Layout, deal
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats.catalogue import read
from tests.formats.test_samples import SAMPLES
from tests.support.in_process import minesweeper

LAYOUT = Layout.from_text("*___ ___* ____")
POSITION = ["_1###", "_12##", "__1##"]


@pytest.mark.parametrize(
    "text",
    [
        "x...\n...x\n....",
        "#...\n...#\n....",
        "XOOO\nOOOX\nOOOO",
        "B - - -\n- - - B\n- - - -",
        "@~~~\n~~~@\n~~~~",
        "1000\n0001\n0000",
        "1;0;0;0\n0;0;0;1\n0;0;0;0",
        "a,b,c,d\n1,0,0,0\n0,0,0,1\n0,0,0,0",
        ",0,1,2,3\n0,1,0,0,0\n1,0,0,0,1\n2,0,0,0,0",
        "*,,,\n,,,*\n,,,",
        "*,_,_,_,\n_,_,_,*,\n_,_,_,_,\n,,,,",
        "-1 1 1 1\n 1 1 1 -1\n 0 0 1 1",
        "[[1. 0. 0. 0.]\n [0. 0. 0. 1.]\n [0. 0. 0. 0.]]",
        "1.00e+00 0.00e+00 0.00e+00 0.00e+00\n0.00e+00 0.00e+00 0.00e+00 1.00e+00\n"
        "0.00e+00 0.00e+00 0.00e+00 0.00e+00",
        "*\t\t\t\r\n\t\t\t*\r\n\t\t\t\r\n",
        "sep=;\n1;0;0;0\n0;0;0;1\n0;0;0;0",
        "Mine\n====\n*...\n...*\n....",
        "Table 1,,,\n,,,\n1,0,0,0\n0,0,0,1\n0,0,0,0",
        "9111\n1119\n0011",
        "*111\n111*\n..11",
        "M111\n111M\nBB11",
        "[[1 0 0 0]\n [0 0 0 1]\n [0 0 0 0]]",
        "array([[-1,  1,  1,  1],\n       [ 1,  1,  1, -1],\n       [ 0,  0,  1,  1]])",
        "board = [[True, False, False, False], [False, False, False, True], "
        "[False, False, False, False]]",
        "{{1,0,0,0},{0,0,0,1},{0,0,0,0}};",
        '["*...", "...*", "...."]',
        '{"width": 4, "board": ["*...", "...*", "...."], "mines": 2}',
        json.dumps([[1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]], indent=2),
        json.dumps({"board": ["*   ", "   *", "    "]}, indent=2),
        "*___ ___* ____",
        "*_ __\n__ _*\n__ __",
        "Home\n*...\n...*\n....",
        "```text\n*...\n...*\n....\n```",
        "+----+\n|*   |\n|   *|\n|    |\n+----+",
        "┌───┬───┬───┬───┐\n│ * │   │   │   │\n"
        "│   │   │   │ * │\n│   │   │   │   │\n└───┴───┴───┴───┘",
        "[*][ ][ ][ ]\n[ ][ ][ ][*]\n[ ][ ][ ][ ]",
        "💣⬜⬜⬜\n⬜⬜⬜💣\n⬜⬜⬜⬜",
        "||💥|| ||1️⃣|| ||1️⃣|| ||1️⃣||\n||1️⃣|| ||1️⃣|| ||1️⃣|| ||💥||\n||🟦|| ||🟦|| ||1️⃣|| ||1️⃣||",
        "4 3\n*...\n...*\n....",
        "3 4\n*...\n...*\n....",
        "3x4\n*...\n...*\n....",
        "3, 4, 2\n*...\n...*\n....",
        "3x4x2\n*...\n...*\n....",
        "2\n*...\n...*\n....",
        "  A B C D\n1 * . . .\n2 . . . *\n3 . . . .",
        "A: *...\nB: ...*\nC: ....",
        "3| * . . .\n2| . . . *\n1| . . . .",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nCPARAMS :5:4x3n2\nDESC    :4:u810",
    ],
)
def test_a_layout_in_another_notation(text):
    assert read(text.encode()).layout == LAYOUT


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("01---\n012--\n001--", NO_TOTAL),
        ("5x3x3\n.1???\n.12??\n..1??", 3),
        ("3x5x3\n01HHH\n012HH\n001HH", 3),
        ("3 5 3\n01...\n012..\n001..", 3),
        ("3 5\n3\n01...\n012..\n001..", 3),
        ("3\n-1XXX\n-12XX\n--1XX", 3),
        (" 1###\n 12##\n  1##", NO_TOTAL),
        ("Hello\n01###\n012##\n001##", NO_TOTAL),
        ("Help me\n01###\n012##\n001##", NO_TOTAL),
        ("01___\n012__\n001__", NO_TOTAL),
        ('" 1###"\n" 12##"\n"  1##"', NO_TOTAL),
        (",1,#,#,#\n,1,2,#,#\n,,1,#,#", NO_TOTAL),
        ("0,1,,,\n0,1,2,,\n0,0,1,,", NO_TOTAL),
        ("\t1\t#\t#\t#\n\t1\t2\t#\t#\n\t\t1\t#\t#", NO_TOTAL),
        (",0,1,2,3,4\n0,0,1,,,\n1,0,1,2.0,,\n2,0,0,1.0,,", NO_TOTAL),
        ("0.0,1.0,,,\n0.0,1.0,2.0,,\n0.0,0.0,1.0,,", NO_TOTAL),
        ("[[ 0.  1. nan nan nan]\n [ 0.  1.  2. nan nan]\n [ 0.  0.  1. nan nan]]", NO_TOTAL),
        ("[[0,1,null,null,null],[0,1,2,null,null],[0,0,1,null,null]]", NO_TOTAL),
        ("[[0,1,-1,-1,-1],[0,1,2,-1,-1],[0,0,1,-1,-1]]", NO_TOTAL),
        ("⬜1️⃣🟦🟦🟦\n⬜1️⃣2️⃣🟦🟦\n⬜⬜1️⃣🟦🟦", NO_TOTAL),
        ("□ 1 ■ ■ ■\n□ 1 2 ■ ■\n□ □ 1 ■ ■", NO_TOTAL),
        ("| |A|B|C|D|E|\n|-|-|-|-|-|-|\n|1|0|1|?|?|?|\n|2|0|1|2|?|?|\n|3|0|0|1|?|?|", NO_TOTAL),
        ("  01234\n0 .1###\n1 .12##\n2 ..1##", NO_TOTAL),
        ("1 2 3 4 5\n_ 1 # # #\n_ 1 2 # #\n_ _ 1 # #", NO_TOTAL),
        ("Can anyone help?\n```\n01???\n012??\n001??\n```\nThanks a lot!", NO_TOTAL),
    ],
)
def test_a_position_in_another_notation(text, total):
    position = read(text.encode()).position
    assert (str(position).replace("?", "#").split(), position.mines) == (POSITION, total)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("01*1...", ["_1F1###"]),
        ("0\t1\t\n1\t2\t\n\t\t\n\t\t1", ["_1#", "12#", "###", "##1"]),
        ("\t_\t1\t#\n\t_\t1\t#", ["_1#"] * 2),
        ("0,1,\n0,1,\n0,1,", ["_1#"] * 3),
        ("1,2,\n1,,\n2,,", ["12#", "1##", "2##"]),
        ("-----\n-121-\n-----", ["#####", "#121#", "#####"]),
        ("xxxx\n1221\n0000", ["####", "1221", "____"]),
        ("#1 \n11 \n   \n 11\n 1#", ["#1_", "11_", "___", "_11", "_1#"]),
        ("01*##\n012##", ["_1F##", "_12##"]),
        ("1 2 3\n# # #\n# # #", ["123", "###", "###"]),
    ],
)
def test_cells_that_look_like_something_else(text, rows):
    position = read(text.encode(), mines=2).position
    assert position.rows() == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1*..\n11..", r"two ways: '\*' is a mine"),
        ("02xx\n02xx", "two ways: 'x'"),
        ("5x1x1\n01#Z#", "line 2, cell 4: 'Z' is no known mark"),
        ("ZZ1..\n..1..\n.....", "line 1, cell 1: 'Z'"),
        ("5x1x2\n?.1??", "an empty cell touches a covered one"),
        ("121\n####\n####", "not 121"),
        ("about 0,1,?\n0,1,?\n0,1,?", "line 1, cell 1: 'about 0'"),
        ("4 4\n*..\n...", "header says 4x4, but the rows are 3x2"),
        ("1 2\n*.\n1 2\n.*\n1 3\n*..", "several boards"),
        ("[[[0,1],[0,0]],[[1,0],[0,0]]]", "several boards"),
        ("1#\n##\n\n2#\n##", "2 boards"),
        ("(1, 2)\n(14, 3)\n(5, 5)", "list of coordinates"),
        ("[[1, 2], [4, 3], [5, 5]]", "list of coordinates"),
        ("https://mines.example/game/12", "link of a kind that cannot be read"),
        ("https://mines.example/mines.html#9x9n10%23123", "seed, which holds no board"),
    ],
)
def test_what_is_doubtful_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.encode())


def test_a_mark_in_an_old_encoding_is_refused_with_the_cause():
    with pytest.raises(InputError, match="line 1, cell 1 is not UTF-8"):
        read("··*\n···".encode("cp1252"))


def written(rows, total, chance):
    """The rows in a random arrangement."""
    width, height = len(rows[0]), len(rows)
    spaced, commas = " ".join, ",".join
    styles = [repr, json.dumps, commas, lambda row: f"| {' | '.join(row)} |"]
    if not any(" " in row for row in rows):
        styles += ["".join, spaced, "\t".join, lambda row: "".join(f"||{cell}||" for cell in row)]
    style = chance.choice(styles)
    lines = list(map(style, rows))
    if style is spaced and chance.random() < 0.7:
        first = chance.randrange(2)
        lines = [f"{y} {line}" for y, line in enumerate(lines, first)]
        lines.insert(0, " ".join(str(x + first) for x in range(width)))
    headers = ["", f"{width}x{height}x{total}", f"{height} {width}", f"{width} {height} {total}"]
    return "\n".join([chance.choice([*headers, str(total), "A hard one"]), *lines])


def boards(chance):
    for seed in range(1500):
        width, height = chance.randint(4, 12), chance.choice([1, 2, 3, 4, 5, 8])
        total = chance.randint(1, max(1, width * height // 4))
        yield deal(width, height, total, seed=seed)


def test_no_layout_is_misread_in_any_notation():
    chance, right = random.Random(1), 0
    for layout in boards(chance):
        counts = layout.grid.count_around(layout.mask)
        mine, safe = chance.choice("*xXM@9💣"), chance.choice("._-0 ·⬜")
        numbers = chance.choice([[safe] * 9, [safe, *"12345678"]])
        flat = [mine if layout.mask[at] else numbers[counts[at]] for at in layout.grid.cells()]
        width = layout.grid.width
        rows = [flat[at : at + width] for at in range(0, len(flat), width)]
        text = written(rows, layout.mines, chance)
        try:
            assert read(text.encode()).layout == layout, text
            right += 1
        except InputError:
            continue
    assert right > 1400


def test_no_position_is_misread_in_any_notation():
    chance, right = random.Random(2), 0
    for layout in boards(chance):
        game, grid = Game.on(layout, win="clear"), layout.grid
        for cell in chance.sample([at for at in grid.cells() if not layout.mask[at]], 2):
            game.reveal(*grid.xy(cell))
        if chance.random() < 0.5:
            game.flag(*grid.xy(chance.choice(layout.mine_cells())))
        marks = dict(zip("#_", chance.choice(PAIRS), strict=True), F=chance.choice("F*!🚩"))
        rows = [[marks.get(glyph, glyph) for glyph in row] for row in game.position.rows()]
        text = written(rows, layout.mines, chance)
        try:
            contents = read(text.encode())
        except InputError:
            continue
        if contents.position is None:
            # Every number that can be open is open, so the marks give the mines away.
            assert contents.notes, text
            assert set(contents.layout.mine_cells()) <= set(layout.mine_cells()), text
        else:
            assert str(contents.position).replace("?", "#") == str(game.position), text
            assert contents.position.mines in (NO_TOTAL, layout.mines), text
            right += 1
    assert right > 1200


PAIRS = ["#.", "#_", "?.", "?0", "x.", "X-", ".0", "./", "-0", "H0", "UB", " 0", "# ", "🟦⬜"]
ANSWERS = SAMPLES / "notations" / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["kind"] != "replay"])
def test_a_sample_is_read_as_its_writer_meant(name):
    answer, path = EXPECTED[name], ANSWERS.with_name(name)
    if answer["kind"] == "position":
        found = json.loads(minesweeper("analyze", path, "--json", *answer["args"]).stdout)
        assert (found["safe"], found["mines"]) == (answer["safe"], answer["mines"])
    elif answer["kind"] == "layout":
        layout = read(path.read_bytes()).layout
        assert (layout.grid.width, layout.grid.height) == (answer["width"], answer["height"])
        assert [list(layout.grid.xy(cell)) for cell in layout.mine_cells()] == answer["mines"]
    else:
        causes = r"coordinates|several boards|two ways|seed, which holds no board|web link"
        with pytest.raises(InputError, match=causes):
            read(path.read_bytes())
