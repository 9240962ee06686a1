"""What macOS and the BSDs do differently, as far as any machine can show it."""

import re
import runpy
import subprocess
import sys
import termios

import pytest

from tests.screen.test_terminals import LOSE, colours, script
from tests.support.boards import SMALL
from tests.support.commands import ROOT

OLD_NCURSES = "import curses; curses.ncurses_version = (6, 0, 20150808)"


def test_an_old_ncurses_is_given_no_run_to_repeat(launch, board_file, tmp_path):
    """Curses repeats only cells that are alike, and it writes those with nothing between them."""
    source = tmp_path / "entry"
    source.write_text("repeats|x,\n\trep=%p1%c\\E[%p2%{1}%-%db, use=xterm-256color,\n")
    subprocess.run(["tic", "-o", tmp_path, source], check=True, capture_output=True)
    options = {"env": {"TERM": "repeats", "TERMINFO": str(tmp_path)}}
    board = "--board", board_file(SMALL + " ______" * 4)  # eight rows, for tiles with half rows
    usual = launch(*board)
    old = launch(*board, program=script(OLD_NCURSES), **options)
    for terminal in (usual, old):
        terminal.press(*LOSE)
        terminal.await_text("You lose", "a flag, xF")
    old.await_(lambda: not usual.read(0) and colours(old) == colours(usual))
    assert "▄" * 5 in old.text
    assert not re.search(r"([^\0-\x7f])\1{3}", old.raw.decode(errors="ignore"))


def test_the_driver_keeps_no_extended_keys_until_the_game_ends(launch):
    """On BSD, IEXTEN is what makes Ctrl-Y, Ctrl-V, Ctrl-O and Ctrl-T special."""
    terminal = launch()
    assert terminal.settings_before[3] & termios.IEXTEN
    assert not termios.tcgetattr(terminal.slave)[3] & termios.IEXTEN
    terminal.press("q")
    terminal.await_exit()
    terminal.assert_restored()


@pytest.mark.parametrize(("name", "halves"), [("Apple_Terminal", False), ("iTerm.app", True)])
def test_terminal_app_gets_no_half_rows(launch, name, halves):
    terminal = launch("--level", "beginner", size=(130, 42), env={"TERM_PROGRAM": name})
    assert ("▄" in terminal.text) == halves
    assert re.search(r"# {6,}#", terminal.text), "the tiles are still large"


def test_with_small_cells_nothing_has_an_ambiguous_width(launch, board_file, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("large_cells = false")
    terminal = launch("--board", board_file(SMALL))
    terminal.press(*LOSE)
    terminal.await_text("You lose", "=-")
    assert terminal.raw.isascii()


@pytest.mark.parametrize("path", ["minesweeper_tui/__main__.py", "tests/run.py"])
def test_an_old_python_is_told_the_version_needed(monkeypatch, path):
    monkeypatch.setattr(sys, "version_info", (3, 10, 14))
    monkeypatch.setattr(sys, "version", "3.10.14 (main)")
    monkeypatch.setattr(subprocess, "run", None)  # or a fault would run the suite within itself
    with pytest.raises(SystemExit, match=r"Python 3\.11 or later, and this is 3\.10\.14\.$"):
        runpy.run_path(str(ROOT / path), run_name="__main__")
