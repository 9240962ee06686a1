"""What stands around a board is used or mentioned, and never changes it in silence."""

import json

import pytest

from minesweeper_tui.cli import transfer
from minesweeper_tui.cli.main import main
from minesweeper_tui.engine import InputError, Layout
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.solver import partial

ROWS = "001##\n002##\n112##\n#####\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Mines: 4\n{ROWS}",
        f"mines = 4\n{ROWS}",
        f"5x4, 4 mines\n{ROWS}",
        f"5 4\nTotal mines: 4\n{ROWS}",
        f"{ROWS}4 mines",
        f"{ROWS}mines=4",
        json.dumps({"mines": 4, "board": [list(row) for row in ROWS.split()]}),
        json.dumps({"rows": ROWS.split(), "mineCount": 4}, indent=1),
    ],
)
def test_a_total_in_words_counts_unless_the_command_gives_one(text):
    contents = read(text.encode())
    assert (contents.position.mines, str(contents.position)) == (4, ROWS.replace("0", "_").strip())
    assert contents.notes == ("read the 4 in its text as the mine total",)
    assert read(text.encode(), mines=5).position.mines == 5


@pytest.mark.parametrize(
    "title", ["3 mines left", "Mines left: 3", "Flagged mines: 2", "Mines: 3\nMines: 4"]
)
def test_other_counts_of_mines_are_no_total(title):
    assert read(f"{title}\n{ROWS}".encode()).position.mines == NO_TOTAL


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("  1##\n  1##", "1## 1##", "for a margin"),
        ("##1  \n##1  ", "##1 ##1", "for a margin"),
        ("   \n111\n###", "111 ###", "for a margin"),
        ("    1 # #\n    1 # #", "1## 1##", "for a margin"),
        ("5x2x1\n  1##\n  1##", "__1## __1##", "a blank as an empty cell"),
        ("0,1,#,\n0,1,#,", "_1# _1#", "left out the empty fields"),
        ("1234\n####\n#21#", "#### #21#", "for column numbers"),
        ("3x1x1\n01_", "_1#", "'_' as a covered cell"),
        ("4x1x1\n01?_", "_1?_", "both '0' and '_'"),
        ("5x1x1\n01HZH", "_1###", "unknown 'Z' as covered"),
    ],
)
def test_a_doubtful_position_says_how_it_was_read(text, rows, note):
    contents = read(text.encode())
    assert str(contents.position).split() == rows.split()
    assert note in " ".join(contents.notes)


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        (" * \n   \n * ", "_*_ ___ _*_", "a blank as an empty cell"),
        ("*1__\n____\n___*", "*___ ____ ___*", "'*' as a mine"),
        ("4x2x2\n*2*_\n____", "*_*_ ____", "'*' as a mine"),
        ("*___ ___* ____", "*___ ___* ____", "3 groups on line 1 as rows"),
        ("Mines: 3\n*__\n__*", "*__ __*", "says 3 mines, but it has 2"),
    ],
)
def test_a_doubtful_layout_says_how_it_was_read(text, rows, note):
    contents = read(text.encode())
    assert contents.layout == Layout.from_text(rows)
    assert note in " ".join(contents.notes)


def test_a_star_beside_a_zero_is_no_flag():
    with pytest.raises(InputError, match="the 0 at"):
        read(b"*100\n0000\n000*")


@pytest.mark.parametrize("text", [f"5\xd74\xd74\n{ROWS}", "\u201c4x3:1,2,mf7b\u201d"])
def test_punctuation_in_the_encoding_of_windows(text):
    assert read(text.encode("cp1252")) == read(text.encode())


@pytest.mark.parametrize("limit", ["COUNT_STEPS", "FRONTIER_CLUES"])
def test_with_no_total_a_work_limit_is_not_exact(limit, tmp_path, monkeypatch, capsys):
    path = tmp_path / "position.txt"
    path.write_text("#####\n#1#1#\n#####")
    for exact in (True, False):
        main(["analyze", str(path), "--json"])
        assert json.loads(capsys.readouterr().out)["exact"] is exact
        monkeypatch.setattr(partial, limit, 1)


def test_export_says_when_its_replay_is_too_large_to_read(tmp_path, monkeypatch, capsys):
    for said in (False, True):
        main(["export", "*___", "--format", "rawvf", "--output", str(tmp_path / str(said))])
        assert ("cannot read it back" in capsys.readouterr().err) is said
        monkeypatch.setattr(transfer, "MAX_BYTES", 10)
