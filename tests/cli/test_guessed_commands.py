"""What people type without having read the manual."""

import json

import pytest

from minesweeper_tui.cli import streams
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.settings import Settings
from tests.support.in_process import minesweeper, refusal

BOARD = "*___ ____ _*_* ____"
OPENED = "4x4x3\n#1__\n#221\n####\n####\n"


def games():
    return json.loads(minesweeper("history", "--json").stdout)["games"]


@pytest.mark.parametrize(
    ("guessed", "meant"),
    [
        ("help", "--help"),
        ("help play", "--help"),
        ("help analyze", "analyze --help"),
        ("play --plain --seed 1 --start 2,2", "--plain --seed 1 --start 2,2"),
        ("--plain learn", "learn --plain"),
        ("--level expert generate --seed 1", "generate --level expert --seed 1"),
    ],
)
def test_another_order_or_word_does_the_same(guessed, meant):
    result, wanted = minesweeper(*guessed.split()), minesweeper(*meant.split())
    assert (result.returncode, result.stdout) == (0, wanted.stdout)


def test_help_on_no_command_says_so():
    assert "'analyse' is no command" in refusal("help", "analyse")
    assert "'today' is no command" in refusal("today")


def test_a_file_may_be_named_like_a_command_or_a_game():
    assert "learn: No such file" in refusal("--board", "learn")


def test_a_file_that_is_named_like_a_game_is_still_read(tmp_path, monkeypatch):
    (tmp_path / "1").write_text(OPENED)
    monkeypatch.setattr("tests.support.in_process.ROOT", tmp_path)
    assert minesweeper("analyze", 1).stdout == minesweeper("analyze", "-", typed=OPENED).stdout


@pytest.mark.parametrize("game", ["last", "1"])
@pytest.mark.parametrize("moves", ["4 1\n", "4 1\n1 1\n"], ids=["unfinished", "lost"])
def test_a_stored_game_stands_wherever_a_file_does(board_file, game, moves):
    minesweeper("--plain", "--board", board_file(BOARD), typed=moves)
    assert minesweeper("analyze", game).stdout == minesweeper("analyze", "-", typed=OPENED).stdout
    assert (
        minesweeper("generate", "--board", game).stdout.replace("S", "_").split() == BOARD.split()
    )
    assert "You lose" in minesweeper("--plain", "--board", game, typed="2 3\n").stdout


def test_to_analyze_an_unfinished_game_is_an_assist():
    minesweeper("--plain", "--level", "expert", "--seed", 1, typed="5 5\n")
    assert not games()[0]["assisted"]
    minesweeper("analyze", "last")
    assert games()[0]["assisted"]


def test_options_that_clash_leave_an_unfinished_game_unassisted():
    minesweeper("--plain", "--level", "expert", "--seed", 1, typed="5 5\n")
    assert "takes no --difficulty" in refusal("--board", "last", "--difficulty", "hard")
    assert not games()[0]["assisted"]


def test_generate_writes_a_file_in_the_format_of_its_extension(tmp_path):
    path, options = tmp_path / "boards.tatham", ("generate", "--seed", 1, "--count", 2)
    assert minesweeper(*options, "-o", path).stdout == ""
    assert path.read_text() == minesweeper(*options, "--format", "tatham").stdout != ""
    assert "exists already" in refusal(*options, "-o", path)


@pytest.mark.parametrize("flag", ["--plain", "--brief"])
def test_replay_and_study_have_an_answer_by_ear(board_file, flag):
    minesweeper("--plain", "--board", board_file(BOARD), typed="4 1\n1 1\n")
    assert minesweeper("replay", flag).stdout.startswith("4x4/3, lost\n")
    assert "minesweeper analyze FILE --brief" in refusal("study", flag)
    assert minesweeper("analyze", "last", "--brief").stdout.startswith("Safe (")


def test_a_key_may_be_spelt_with_a_plus():
    settings = Settings().changed("keys.undo", ["Ctrl+U", "shift+tab", "+"])
    assert settings.keys[Command.UNDO] == ("ctrl-u", "shift-tab", "+")


def test_slow_work_shows_a_bar_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(streams.time, "monotonic", iter(range(9)).__next__)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    line = streams.ProgressLine("Importing")
    line.report(0)
    line.report(0.25, "(1 of 4)")
    monkeypatch.undo()
    assert "Importing [=====               ] 25% (1 of 4)" in capsys.readouterr().err
