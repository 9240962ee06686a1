import json
import subprocess

import pytest

from minesweeper_tui.engine import Layout
from tests.support import commands
from tests.support.boards import SMALL
from tests.support.commands import PROGRAM, ROOT
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player

LEANS = (
    "minesweeper: This answer leans on the edges, which are taken for the edges of the board. If "
    "this is only a piece of a board, name the cut sides with --cut all, or any of "
    "top,bottom,left,right.\n"
)


def analysis(text, *arguments, note=""):
    result = minesweeper("analyze", "-", "--json", *arguments, typed=text)
    assert result.stderr == note
    return json.loads(result.stdout)


def test_analyze_json():
    assert (
        analysis("7x1x2\n01F1###\n")
        == analysis("_1#1###", "--mines", 2)
        == {
            "safe": [[5, 1]],
            "mines": [[3, 1]],
            "best": [5, 1],
            "probabilities": [[None, None, 1.0, None, 0.0, 0.5, 0.5]],
            "exact": True,
            "doubts": [],
        }
    )


def test_with_no_total_analyze_gives_what_is_certain_under_every_total():
    found = analysis("_1#1###", note=LEANS)
    assert (found["safe"], found["mines"], found["best"]) == ([[5, 1]], [[3, 1]], [5, 1])
    assert found["probabilities"] is None
    assert analysis("#1#")["best"] is None
    out = minesweeper("analyze", "-", typed="_1#1###").stdout
    assert " 1  _  1  *  1  +  #  # " in out
    assert "The mine total is not given" in out
    assert "total is missing" in refusal("export", "-", "--format", "position", typed="#1#")


def test_how_a_doubtful_mark_was_read_goes_to_standard_error():
    result = minesweeper("analyze", "-", "--json", typed="7x1x2\n.1?1???")
    assert result.stderr == "minesweeper: standard input: read '.' as an empty cell\n"
    assert json.loads(result.stdout) == analysis("7x1x2\n_1#1###")


def test_analyze_gives_reasons():
    out = minesweeper("analyze", "-", "--mines", 2, typed="_1#1###").stdout
    assert " 1  _  1  *  1  +  #  # " in out
    reasons = " ".join(out.split("\n\n")[-1].split())
    assert reasons.index("cell 2") < reasons.index("cell 4") < reasons.index("cell 5")


@pytest.mark.parametrize("options", [(), ("--explain",)])
def test_a_reason_that_two_safe_cells_share_is_said_once(options):
    out = minesweeper("analyze", "-", *options, typed="7x2x1\n#1#1###\n#111###").stdout
    assert "only 0" not in out
    assert " ".join(out.split()).count("the 1 at (3,2)") == 1


@pytest.mark.parametrize("total", [(), ("--mines", 2)])
def test_explain_adds_the_steps_to_a_safe_cell(total):
    note = "" if total else LEANS
    found = analysis("_1#1###", "--explain", *total, note=note)
    mine, safe = found.pop("steps")
    assert found == analysis("_1#1###", *total, note=note)
    assert list(mine) == ["clues", "counter", "safe", "mines", "pattern", "lines", "marks"]
    assert list(mine.values())[:5] == [{"A": [2, 1]}, False, [], [[3, 1]], None]
    assert list(safe.values())[:5] == [{"A": [4, 1]}, False, [[5, 1]], [], None]
    assert {"+": [[5, 1]]} in safe["marks"]
    text = minesweeper("analyze", "-", "--explain", *total, typed="_1#1###").stdout
    assert text.index("Step 1") < text.index("cell 2") < text.index("Step 2") < text.index("cell 4")


def test_with_no_safe_cell_there_are_no_steps():
    assert analysis("#1#", "--explain")["steps"] == []
    assert analysis("4x1x2\n1###", "--explain")["steps"] == []


def test_the_stream_explains_too():
    typed = "4x1x1\n#1##\n3x1x1\n#1#\n"
    out = minesweeper("analyze", "-", "--stream", "--explain", typed=typed).stdout
    (step,), none = (json.loads(line)["steps"] for line in out.splitlines())
    assert (step["counter"], step["pattern"], step["safe"], none) == (True, "count", [[4, 1]], [])


def test_line_mode_output_is_a_position(board_file):
    out = minesweeper("--plain", "--board", board_file(SMALL), typed="1 1\nf 4 2\n").stdout
    assert analysis(out) == analysis("6x4x3\n__1###\n__1F##\n111###\n######")


@pytest.mark.parametrize("level", ["beginner", "expert", "1d"])
def test_a_copied_screen_is_a_position(level):
    player = Player(level=level, seed=5).press("space", "tab", "f", "i", "i", "i")
    assert analysis(player.text) == analysis(
        str(player.game.position), "--mines", player.game.mines
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3x1x1\n#3#", "the 3 at cell 2"),
        ("3x2x1\n#1#\n##", "line 3 has 2 cells, but the header says 3"),
        ("3x2x1\n#1#", "the height is 1, but the header says 2"),
        ("3x1x1\n#Q#", "line 2, cell 2: 'Q'"),
    ],
)
def test_analyze_refuses_with_the_cause(text, cause):
    assert cause in refusal("analyze", "-", typed=text)


def test_the_stream_answers_each_position_at_once_and_survives_bad_ones():
    command = [*PROGRAM, "analyze", "-", "--stream"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as solver:

        def ask(text):
            print(text, file=solver.stdin, flush=True)
            return json.loads(solver.stdout.readline())

        assert ask("4x1x1\n#1##")["safe"] == [[4, 1]]
        assert "impossible" in ask("\n3x1x1\n#3#")["error"]
        assert "expected WxHxMINES" in ask("junk\nmore junk")["error"]
        assert "width" in ask("9999x1x1\n###")["error"]
        assert "height" in ask("3x2x1\n###\n2x1x1")["error"]
        assert ask("1#")["best"] is None


def test_generate_prints_the_board_that_the_seed_plays():
    out = minesweeper("generate", "--seed", 4, "--start", "2,3", "--count", 2).stdout
    first, second = map(Layout.from_text, out.split("\n\n"))
    assert first.grid.xy(first.start) == (2, 3)
    assert first.mask == Player(seed=4).at(2, 3).press("space").game.layout.mask != second.mask


def test_generate_marks_a_start_only_where_the_deal_needs_one():
    assert "S" in minesweeper("generate", "--deal", "safe").stdout
    assert "S" not in minesweeper("generate", "--deal", "random").stdout


def autoplay(*arguments, run=minesweeper):
    return json.loads(run("autoplay", "--json", "--seed", 1, *arguments).stdout)


def test_autoplay_gives_the_same_result_whatever_the_jobs():
    games = ("--deal", "safe", "--games", 150)
    one, two = autoplay(*games), autoplay(*games, "--jobs", 2, run=commands.minesweeper)
    assert 120 < one["wins"] == two["wins"] < 150
    assert one["interval"][0] < one["win_rate"] == one["wins"] / 150 < one["interval"][1]


@pytest.mark.parametrize("board", [("--level", "expert"), ("--level", "1d"), ("--deal", "fair")])
def test_the_solver_never_loses_under_no_guess_or_fair(board):
    assert autoplay(*board, "--games", 40)["wins"] == 40


def test_hints_in_line_mode(board_file):
    out = minesweeper(
        "--plain", "--board", board_file("S_*__*_"), typed="4\n" + "hint\n" * 4
    ).stdout
    assert "There is a safe move. (Type hint for more.)" in out
    assert "cell 5" in out.lower()
