"""Real files from other programs. They are not ours to ship, so these tests skip without them."""

import json
import os
from pathlib import Path

import pytest

from minesweeper_tui.engine import InputError
from minesweeper_tui.formats.catalogue import read, write
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper

SAMPLES = Path(os.environ.get("MINESWEEPER_SAMPLES", ROOT.parent / "shared" / "samples"))
ANSWERS = SAMPLES / "expected.json"
EXPECTED = json.loads(ANSWERS.read_text()) if ANSWERS.exists() else {}
BOARDS = [name for name, answer in EXPECTED.items() if answer["bbbv"]]
REPLAYS = [name for name, answer in EXPECTED.items() if "outcome" in answer]


@pytest.mark.parametrize("name", BOARDS)
def test_a_sample_gives_its_figures(name):
    answer = EXPECTED[name]
    found = json.loads(minesweeper("replay", SAMPLES / name, "--json").stdout)
    found["time_s"] = found["seconds"]
    fields = {"width", "height", "mines", "bbbv", "openings", "outcome", "solved_bbbv", "time_s"}
    assert {key: found[key] for key in fields & set(answer)} == {
        key: answer[key] for key in fields & set(answer)
    }
    assert found["clicks"] == sum(answer.get("clicks_left_right_chord", [found["clicks"]]))


@pytest.mark.parametrize("name", BOARDS)
def test_content_alone_tells_the_format(name):
    layout = read((SAMPLES / name).read_bytes(), "misnamed.txt").layout
    first = [[side - 1 for side in layout.grid.xy(cell)] for cell in layout.mine_cells()[:3]]
    assert first == EXPECTED[name]["first_mines_xy"]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_rewritten_as_rawvf_is_the_same_game(name):
    contents = read((SAMPLES / name).read_bytes())
    assert read(write(contents, "rawvf")).session().result == contents.session().result


@pytest.mark.parametrize("name", [name for name in REPLAYS if not name.endswith("rawvf")])
def test_a_binary_replay_that_is_cut_short_is_refused(name):
    data = (SAMPLES / name).read_bytes()
    for length in (*range(0, 200, 7), len(data) // 2):
        with pytest.raises(InputError):
            read(data[:length], name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in BOARDS])
def test_a_position_has_no_layout(name):
    contents = read((SAMPLES / name).read_bytes())
    assert str(contents.position).count("F") == EXPECTED[name]["flags"]
    assert contents.layout is None
