"""The Windows Python, on pipes."""

import json
import subprocess

import pytest

from tests.support import pdcurses
from tests.support.commands import ROOT, minesweeper
from tests.windows.wine import PYTHON, windows_path

PROGRAM = ("-m", "minesweeper_tui")


def test_autoplay_in_two_processes_wins_what_linux_wins_in_one(python):
    games = ("autoplay", "--level", "beginner", "--deal", "safe", "--games", 40, "--seed", 1)
    windows = json.loads(python(*PROGRAM, *games, "--json", "--jobs", 2))
    linux = json.loads(minesweeper(*games, "--json", "--jobs", 1).stdout)
    assert 0 < windows["wins"] == linux["wins"]


@pytest.mark.parametrize("damaged", [False, True], ids=["new store", "damaged store"])
def test_a_piped_game_is_played_in_line_mode_and_counted(python, board_file, home, damaged):
    if damaged:
        home.mkdir()
        (home / "games.db").write_bytes(b"not a database" * 100)
    assert "You win" in python(*PROGRAM, "--board", windows_path(board_file("___*")), typed="1\n")
    assert json.loads(python(*PROGRAM, "stats", "--json"))["played"] == 1


def test_a_window_may_take_its_own_lock_again(python, tmp_path):
    code = """
import sys
from minesweeper_tui.storage.locks import Locks
mine, other = Locks(sys.argv[1]), Locks(sys.argv[1])
print(mine.take(1), mine.take(1), other.take(1), other.take(2))
mine.release(1)
print(other.take(1), mine.take(1))"""
    answers = python("-c", code, windows_path(tmp_path / "lock"))
    assert answers.splitlines() == ["True True False True", "True False"]


def test_a_closed_pipe_ends_quietly():
    command = ("sh", "-c", '"$@" generate --count 99999 | head -1', "sh", "wine", PYTHON, *PROGRAM)
    result = subprocess.run(command, input=b"", capture_output=True, cwd=ROOT, timeout=120)
    assert (result.stdout.count(b"\n"), result.stderr) == (1, b"")


def test_the_stand_in_agrees_with_the_wheel(launch, tmp_path):
    code = """
import curses, json, pathlib, sys
window = curses.initscr()
names = {name: value if type(value) is int else None for name, value in vars(curses).items()}
curses.endwin()
pathlib.Path(sys.argv[1]).write_text(json.dumps([names, dir(window)]))"""
    report = tmp_path / "wheel.json"
    console = launch("-c", code, windows_path(report), program=("wine", PYTHON), ready="")
    assert console.await_exit() == 0
    module, window = json.loads(report.read_text())
    assert {name: module.get(name) for name in pdcurses.CONSTANTS} == pdcurses.CONSTANTS
    assert {name for name in vars(pdcurses.Curses) if name[0] != "_"} <= set(module)
    assert {name for name in vars(pdcurses.Window) if name[0] != "_"} <= set(window)
