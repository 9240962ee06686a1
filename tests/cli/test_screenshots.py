"""Screenshots given to the commands, the study board and the library."""

import json
import subprocess
import sys

import pytest

import minesweeper_tui as ms
from minesweeper_tui.ui.events import Paste, Resize
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.support.screenshots import drawn

# The mines are at (5,2) and (5,5), so the rest of column 5 is safe.
ROWS = ["___1###", "___1###", "___1###", "___1###", "___1###", "___1###"]
SAFE = [[5, 1], [5, 3], [5, 4], [5, 6]]


def shot(folder, *blotted, rows=ROWS):
    """The path of a classic screenshot with 5 mines, in which something hides these cells."""
    image = drawn(rows, "classic", 5, 16)
    for x, y in blotted:
        left, top = 16 * x - 4, 16 * y + 39
        image.paste("magenta", (left + 2, top + 2, left + 14, top + 14))
    image.save(folder / "shot.png")
    return folder / "shot.png"


def answer(*arguments):
    return json.loads(minesweeper("analyze", *arguments, "--json", "--explain").stdout)


def test_a_screenshot_is_analyzed_and_exported(tmp_path):
    path = shot(tmp_path)
    found = answer(path)
    assert (found["safe"], found["doubts"], found["probabilities"][0][6]) == (SAFE, [], 3 / 12)
    assert answer(path, "--mines", 8)["probabilities"][0][6] == 6 / 12
    assert minesweeper("export", path, "--format", "position").stdout.split() == ["7x6x5", *ROWS]


def test_a_screenshot_is_read_from_standard_input(tmp_path):
    command = [sys.executable, "-m", "minesweeper_tui", "analyze", "-", "--json"]
    data = shot(tmp_path).read_bytes()
    result = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=True)
    assert json.loads(result.stdout)["safe"] == SAFE


def test_a_cell_in_doubt_is_never_an_answer(tmp_path):
    path = shot(tmp_path, (5, 1), (5, 5))
    found = answer(path, "--mines", 5)
    assert found["doubts"] == [[5, 1], [5, 5]]
    assert (found["safe"], found["mines"], found["best"]) == (SAFE[1:], [[5, 2]], [5, 3])
    assert found["probabilities"][0][4] is None
    assert "(5,1)" not in minesweeper("analyze", path).stdout
    analysis = ms.analyze(ms.read(path.read_bytes()).position)
    assert (analysis.best, analysis.mines, analysis.risk(5, 1)) == ((5, 3), [(5, 2)], None)
    refused = minesweeper("analyze", path, "--left", 5)
    assert (refused.returncode, "unclear cell may be a flag" in refused.stderr) == (2, True)


def test_no_guess_is_advised_while_a_cell_is_in_doubt(tmp_path):
    path = shot(tmp_path, (7, 6), rows=["#######", "#1###2#", "#######", "#2###1#", *["#" * 7] * 2])
    assert answer(path, "--mines", 9)["best"] is None
    assert "Before a guess" in minesweeper("analyze", path, "--mines", 9).stdout


@pytest.mark.parametrize("height", [24, 12])
def test_a_dropped_screenshot_shows_its_doubts_until_they_are_typed_over(tmp_path, height):
    player = Player().press("m").choose("Study").send(Resize(80, height))
    player.send(Paste(str(shot(tmp_path, (5, 1)))))
    assert player.cells.count("?") == 1
    said = player.panel
    while player.model.screen.advice.has_more:
        said += " " + player.press("i").panel
    assert "Type over each" in said
    assert "The mine total is unknown: 5 on the counter, plus 0 flagged, plus any" in said
    assert "?" not in player.press("#").cells
    assert player.press("u").cells.count("?") == 1


def test_the_cursor_goes_from_one_unclear_cell_to_the_next(tmp_path):
    player = Player().press("m").choose("Study")
    player.send(Paste(str(shot(tmp_path, (5, 2), (7, 5))))).press("f", "#")
    asked = player.model.screen.draft.asked
    assert (asked.position.rows(), asked.doubts) == ([ROWS[0], "___1F##", *ROWS[2:]], ())
