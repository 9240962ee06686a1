import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.engine import InputError, Layout, deal
from minesweeper_tui.formats.catalogue import FORMATS, read, write
from minesweeper_tui.formats.contents import Contents
from tests.support.boards import SMALL
from tests.support.in_process import minesweeper
from tests.support.player import Player

EXAMPLE = Layout.from_text("*___ ___* ____")
BOARD = Contents(deal(30, 16, 99, kind="opening", first=(4, 4), seed=1).starting_at(4 * 32 + 4))
TEXT_FORMATS = [name for name in FORMATS if name != "mbf"]

SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-be"),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "padded": lambda text: "".join(f"  {line} \t\n\n" for line in text.splitlines()).encode(),
    "title": lambda text: f"Board 1: Zoë's best\n\n{text}".encode("cp1252"),
    "fenced": lambda text: f"```\n{text}```".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize("saved", SAVED)
def test_files_as_people_save_them(name, saved):
    clean = write(BOARD, name)
    assert read(SAVED[saved](clean.decode())) == read(clean)


@pytest.mark.parametrize(
    "text",
    [
        "* _ _ _\n_ _ _ *\n_ _ _ _",
        "*\t.\t.\t.\n.\t.\t.\t*\n.\t.\t.\t.",
        '"*","_","_","_"\n"_","_","_","*"\n"_","_","_","_"',
        "*111\n111*\n0011",
        "*000\n000*\n0000",
        "4X3X2\n*___\n___*\n____",
        "   1 2 3 4\n1  * _ _ _\n2  _ _ _ *\n3  _ _ _ _",
        '["*___",\n "___*",\n "____"]',
        "4x3:u810",
        "<4x3:u810>",
        "4x3n2a:810",
        "Share code: '4x3:1,2,\n  mf\n7b'. Have fun",
        "4x\n3:1,2,mf7b",
        "0403000203010000",
        "0x04, 0x03, 0x00, 0x02, 0x00, 0x00, 0x03, 0x01",
        "4x3x2\nmhhh\n111M\n001H\nlater lines are ignored",
    ],
)
def test_other_spellings_of_one_layout(text):
    assert read(text.encode()).layout.starting_at(None) == EXAMPLE


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize(
    "title",
    [
        "2026-12-25",
        "12:30",
        "Feb 2026",
        "Dad",
        "my_board_1",
        "9x9: a hard one",
        "Width: 30, Height: 16",
        "From: me\nTo: you\nSubject: mines\nDate: today\nHello,\nhere it is",
    ],
)
def test_a_title_that_looks_like_data_is_only_a_title(name, title):
    clean = write(BOARD, name)
    assert read(f"{title}\n".encode() + clean) == read(clean)


def test_a_time_above_hex_is_no_code_for_a_square_board():
    clean = write(Contents(deal(9, 9, 10, seed=3)), "hex")
    assert read(b"12:30\n" + clean) == read(clean)


def test_pairs_of_numbers_between_cells_are_not_hex():
    assert read(b"11#22#11#", mines=5).position.rows() == ["11#22#11#"]
    assert str(read(b"01*11*11*").layout) == "__*__*__*"


def test_utf_16_of_the_length_of_an_mbf_is_still_text():
    text = "\ufeff" + "*___\n___*\n____".ljust(43)
    assert read(text.encode("utf-16-be")).layout == EXAMPLE


@pytest.mark.parametrize("level", ["beginner", "expert", "1d"])
@pytest.mark.parametrize("keys", [(), ("i", "i", "i", "end")])
def test_any_selection_of_the_whole_board_is_its_position(level, keys):
    player = Player(level=level, seed=1).press("space", *keys)
    at, position = player.model.screen.pane.viewport.geometry, player.game.position
    rows = player.frame.text[at.top : at.top + at.depth]
    for lines in (player.frame.text, rows, [row[at.left :] for row in rows]):
        assert read("\n".join(lines).encode(), mines=position.mines).position == position


def test_a_row_that_begins_with_1_is_not_taken_to_have_a_label():
    player = Player("_*____", settings={"large_cells": False}).press("space", "end")
    assert read(player.text.encode()).position == player.game.position


def test_all_that_line_mode_printed_gives_its_last_position():
    transcript = minesweeper("--plain", "--deal", "safe", typed="3\n1\n1\nf 2\n").stdout
    assert read(transcript.encode()).position.rows() == ["#F#"]


def test_a_plain_tatham_id_equals_its_masked_form():
    masked, plain = b"9x9:4,4,mb071b49fbd1cb6a0d5868", b"9:4,4,u004000007c00010022080"
    assert write(read(plain), "tatham").strip() == masked


def test_the_screen_of_a_lost_game_is_a_layout():
    player = Player(SMALL, settings={"large_cells": False})
    player.click(1, 1).click(4, 1, "right").click(1, 4, "right").click(3, 1)
    assert read(player.text.encode()).layout == Layout.from_text(SMALL)


def test_the_screen_of_a_lost_expert_game_keeps_its_verdict_and_gives_its_layout():
    player = Player(level="expert").press("space").blunder()
    assert read(player.text.encode()).layout == player.game.layout


RAWVF = "Width: 4\nHeight: 3\n{}Board:\n*000\n000*\n0000\n"


def recorded(events, header=""):
    """Events as `kind x y`, a second apart."""
    lines = [
        f"{second}.00 {kind} ({int(x) * 16 - 8} {int(y) * 16 - 8})"
        for second, (kind, x, y) in enumerate(map(str.split, events.split(", ")), -2)
    ]
    return read((RAWVF.format(header) + "\n".join(lines)).encode())


@pytest.mark.parametrize(
    ("events", "header", "actions"),
    [
        ("lc 1 3, lr 2 3", "", ["reveal"]),
        ("lr 2 3, lr 2 3", "", ["reveal"]),
        ("rc 1 1, rr 1 1", "", ["flag"]),
        ("rc 1 1, rr 1 1, mt 1 1, rc 1 1", "QuestionMarks: ON\n", ["mark", "flag"]),
        ("lc 2 2, rc 2 2, lr 2 2, rr 2 2", "", ["chord"]),
        ("lc 2 2, rc 2 2, rr 2 2, lr 2 2", "", ["chord"]),
        ("rc 1 1, lc 2 2, lr 2 2, rr 2 2", "", ["flag", "chord"]),
        ("sc 2 2, lr 2 2, mc 2 2, mr 2 2", "", ["chord", "chord"]),
        ("lc 2 2, lr 2 2, lc 2 2, lr 2 2", "SuperClick: on\n", ["reveal", "chord"]),
        ("lc 2 2, lr 0 2, rc 5 1, rr 1 1", "", []),
        ("lc 2 2, lr 2 2, lc 2 2, lr 0 2", "", ["reveal", "miss"]),
        ("lc 1 1, lr 1 1, lc 2 2, lr 2 2", "", ["reveal"]),
    ],
)
def test_mouse_events_become_moves(events, header, actions):
    assert [move.action for move in recorded(events, header).moves] == actions


def test_time_counts_from_the_first_reveal_and_cells_have_their_size():
    contents = recorded("rc 1 1, rr 1 1, lc 4 4, lr 4 4, lc 6 2, lr 6 2", "SquareSize: 32\n")
    assert [move.ms for move in contents.moves] == [0, 0, 2000]
    assert contents.position.rows() == ["F#1#", "#1##", "####"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "it is empty"),
        ("a.txt", b"Dear reader,\nhello.", "no rows of cells"),
        ("a.txt", b"*__\n__\n", "line 2 has 2 cells, but line 1 has 3"),
        ("a.txt", b"*__\nabc\n", "line 2, cell 1: 'a'"),
        ("a.txt", b"*_\x1b\n", r"line 1, cell 3: '\\x1b'"),
        ("a.txt", b"___\n___\n", "no mine"),
        ("a.txt", b"*2\n11\n", r"the 2 at \(2,1\) has 1 mines"),
        ("a.txt", b"*_\n__\n\n_*\n__\n", "2 boards"),
        ("a.txt", b"2x2x2\n*_\n__\n", "header says 2 mines, but there are 1"),
        ("a.txt", b"*" + b"_" * 1000, "width must be from 1 to 1000"),
        pytest.param("a.txt", b"ab " * 400_000, "line 1 is too long", id="long line"),
        ("a.mine", b"5000x5000x9\nHH", "line 1: width must be from 1 to 1000"),
        ("a.mine", b"3x2x1\nHHH\n", "height is 1, but the header says 2"),
        ("a.txt", b"9x9n10#12345", "random seed"),
        ("a.txt", b"9x9:r10,u,0123", "click a cell"),
        ("a.txt", b"4x3:1,2,mf7", "2 hex digits, but a 4x3 board takes 3"),
        ("a.txt", b"4x3:4,0,u810", "off the board"),
        ("a.txt", b"4x3:0,0,u810", "is a mine"),
        ("a.txt", b"4x3n5:u810", "says 5 mines, but holds 2"),
        ("a.txt", b"99999x99999:u810", "width must be"),
        ("a.txt", b"04 03 00 02 00 00 03 0", "cut short"),
        ("a.txt", b"04 03 00 02 00 00 0g 01", "line 1: 'G' is not a hex digit"),
        ("A.MBF", b"\4\3\0\2\0\0\3", "7 bytes, but the header's 2 mines take 8"),
        ("a.abf", b"\4\3", "inside the 4-byte header"),
        ("a.mbf", b"\0\3\0\1\0\0", "width must be"),
        ("a.mbf", b"\4\3\0\2\0\0\4\1", r"byte 6: the mine at \(5,2\) is off"),
        ("a.mbf", b"\4\3\0\2\0\0\0\0", "listed twice"),
        ("a.zip", b"PK\3\4\x14\0\0\0\x08\0", "it is binary"),
        ("a.evf", b"\3\0\0\x08\x08\0\n", "EVF replay is cut short"),
        ("a.bin", b"\x11\x4d\0\0\0\0", "MVF.*not supported.*minesweeper-rawvf"),
        ("a.avf", b"\0" * 5 + b"\3" + b"\1" * 30, "AVF"),
        ("a.avf", b"\0" * 5 + b"\3" + b"\1" * 22 + b"[0|1.1:1:1:111|B1T1]", "cut short"),
        ("a.rmv", b"*rmv\0\1\0", "cut short"),
        ("a.rawvf", b"Width: 4\nHeight: 3\n", "before its Board"),
        ("a.rawvf", b"Width: 4\nBoard:\n", "no Height"),
        ("a.rawvf", RAWVF.format("Mines: 3\n").encode(), "says 3 mines"),
        ("a.rawvf", RAWVF.format("Mines: 3\x1e\n").encode(), "says 3 mines"),
        ("a.rawvf", RAWVF.format("").encode() + b"00*0", "line 7: the board has more rows"),
        ("a.rawvf", RAWVF.format("Level: Marathon\n").encode(), "Marathon"),
        ("a.rawvf", RAWVF.format("SquareSize: 0\n").encode(), "SquareSize"),
        ("a.rawvf", RAWVF.format("").encode() + b"0.0 lc 1 1 (8", "line 7"),
    ],
)
def test_a_bad_file_is_refused_with_place_and_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data, name)


@settings(max_examples=600)
@given(st.sampled_from(list(FORMATS)), st.data())
def test_a_spoilt_file_is_read_or_refused_in_plain_text(name, data):
    clean = write(Contents(EXAMPLE.starting_at(3 * 6 + 2)), name)
    at = data.draw(st.integers(0, len(clean)))
    patch = data.draw(
        st.binary(max_size=3) | st.text("0123456789x:,#*\n ", max_size=3).map(str.encode)
    )
    try:
        message = str(
            read(clean[:at] + patch + clean[at + data.draw(st.integers(0, 9)) :]).visible().grid
        )
    except InputError as error:
        message = str(error)
    assert message.isprintable()
