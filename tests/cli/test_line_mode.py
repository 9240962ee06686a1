import pytest

from tests.support.boards import SMALL
from tests.support.commands import minesweeper


@pytest.fixture
def play(board_file):
    def run(board, *lines, options=()):
        typed = "".join(f"{line}\n" for line in lines)
        result = minesweeper("--plain", "--board", board_file(board), *options, typed=typed)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def test_it_asks_for_the_size_and_checks_every_answer():
    out = minesweeper("--plain", typed="x\n0\n3\n\n1001\n2\n6\n0\n2\n").stdout
    assert out.splitlines()[:20] == [
        "** Minesweeper **",
        "Width: ",
        "Sorry, width must be a whole number, not 'x'.",
        "Width: ",
        "Sorry, width must be from 1 to 1000, not 0.",
        "Width: ",
        "Height: ",
        "Sorry, height must be a whole number, not ''.",
        "Height: ",
        "Sorry, height must be from 1 to 1000, not 1001.",
        "Height: ",
        "Mines: ",
        "Sorry, mines must be from 1 to 5 on a 3x2 board, not 6.",
        "Mines: ",
        "Sorry, mines must be from 1 to 5 on a 3x2 board, not 0.",
        "Mines: ",
        "",
        "    1  2  3",
        " 1  #  #  # ",
        " 2  #  #  # ",
    ]


@pytest.mark.parametrize("move", ["4 2 1", "f 4 2", "F 4,2", "4, 2, 1", "4\n2\n1", "f 4\n2"])
def test_ways_to_flag(play, move):
    assert " 2  #  #  #  F  #  # " in play(SMALL, move)


@pytest.mark.parametrize("move", ["3 1 0", "3 1", "3,1", "3\n1\n0", "f 3 1\n3 1"])
def test_ways_to_reveal(play, move):
    assert " 1  #  #  1  #  #  # " in play(SMALL, move)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7 1 0", "x must be from 1 to 6"),
        ("1 0 0", "y must be from 1 to 4"),
        ("-1 1", "x must be from 1 to 6"),
        ("1 1 2", "flag must be 0 (reveal) or 1 (flag)"),
        ("1 1 0 0", "a move is x y flag"),
        ("", "a move is x y flag"),
        ("\x1b[2J 1", r"not '\x1b[2J'"),
        ("9" * 9000, "too many digits"),
    ],
)
def test_a_bad_move_gets_one_reason_and_the_question_again(play, move, reason):
    *_, before, sorry, again = play(SMALL, move).splitlines()
    assert reason in sorry
    assert before == again


def test_the_classic_game_is_won_by_flagging_exactly_the_mines(play):
    moves = ["4 2 1", "1 4 1", "1 1 1", "5 4 1"]
    assert "You win" not in play(SMALL, *moves, options=["--win", "flags"])
    assert "\nYou win" in play(SMALL, *moves, "1 1 1", options=["--win", "flags"])


def test_the_one_dimensional_game(play):
    out = play("__*___*______*____*_", "10", "f 7", "3")
    assert " 1  #  #  #  #  #  #  F  1  _  _  _  _  1  #  #  #  #  #  #  # " in out
    assert "9 10 11" in out
    assert "\nYou lose. " in out


def test_help_and_quit(play):
    out = play(SMALL, "help", "quit", "1 1")
    assert "f x y" in out
    assert " _  _ " not in out


def test_pipes_fall_to_line_mode_with_a_notice():
    result = minesweeper("--level", "1d")
    assert result.stdout.startswith("** Minesweeper **\n")
    assert result.stderr == "minesweeper: input or output is not a terminal, so this is line mode\n"
