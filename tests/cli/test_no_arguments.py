"""A start with no arguments does without argparse, and must come to the same."""

import subprocess
import sys

from minesweeper_tui.cli.arguments import parse
from tests.support.commands import ROOT


def test_no_option_of_the_game_has_a_default_that_such_a_start_would_miss():
    options = vars(parse([]))
    assert options.pop("command") == "game"
    assert {name for name, value in options.items() if value is not None} == {"plain", "no_color"}
    assert not any(options.values())


def test_argparse_stays_unloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path))
    program = """
import sys
from minesweeper_tui.cli.main import main
print(main([]), "argparse" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True, cwd=ROOT)
    assert run.stdout.split()[-2:] == [b"0", b"False"]
