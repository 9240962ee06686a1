import sys

import pytest

from minesweeper_tui import __version__
from tests.support import commands
from tests.support.in_process import minesweeper, refusal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--width 1001 --height 2 --mines 1", "width must be from 1 to 1000"),
        ("--width 2 --height 0 --mines 1", "height must be from 1 to 1000"),
        ("--width 1 --height 1 --mines 1", "at least 2 cells"),
        ("--width 3 --height 3 --mines 9", "mines must be from 1 to 8"),
        ("--width 3", "--height and --mines"),
        ("--width x", "--width"),
        ("--level hard", "beginner"),
        ("--start 10,1", "off the board"),
        ("--start 1", "X,Y"),
        ("--board no-such-file", "no-such-file"),
        ("--board tests", "tests"),
        ("--board x --level expert", "--level"),
        ("--bogus\x1b[2J", r"--bogus\x1b"),
    ],
)
def test_bad_arguments_get_one_line_and_status_2(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_a_refusal_ends_the_process_with_status_2():
    result = commands.minesweeper("--width", 3)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == refusal("--width", 3) + "\n"


def test_version_and_help():
    assert minesweeper("--version").stdout == f"minesweeper {__version__}\n"
    assert "--level" in minesweeper("--help").stdout


def test_a_level_can_be_adjusted():
    assert "Mines left: 120" in minesweeper("--plain", "--level", "expert", "--mines", 120).stdout


def test_a_seed_and_a_first_cell_fix_the_board():
    def board(seed):
        return commands.minesweeper(
            "--plain", "--level", "expert", "--seed", seed, "--start", "9,9"
        ).stdout

    assert board(1) == board(1) != board(2)


@pytest.mark.parametrize("command", [(), ("replay",)])
def test_help_is_coloured_only_where_colour_is_wanted(command, monkeypatch):
    monkeypatch.delenv("PYTHON_COLORS", raising=False)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert ("\x1b" in minesweeper(*command, "--help").stdout) == (sys.version_info >= (3, 14))
    assert "\x1b" not in minesweeper(*command, "--no-color", "--help").stdout
    assert "\x1b" not in minesweeper(*command, "--help", "--no-color").stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in minesweeper(*command, "--help").stdout
