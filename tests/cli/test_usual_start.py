"""A start with no option but the level does without argparse, and must come to the same."""

import subprocess
import sys

import pytest

from minesweeper_tui.cli.arguments import parse
from tests.support.commands import ROOT


def test_no_option_of_the_game_has_a_default_that_such_a_start_would_miss():
    options = vars(parse([]))
    assert options.pop("command") == "game"
    assert {name for name, value in options.items() if value is not None} == {"plain", "no_color"}
    assert not any(options.values())


@pytest.mark.parametrize(
    ("arguments", "loaded"),
    [([], b"False"), (["--level", "expert"], b"False"), (["--level", "Expert"], b"True")],
)
def test_argparse_is_loaded_only_where_needed(arguments, loaded):
    program = """
import sys
from minesweeper_tui.cli.main import main
print(main(), "argparse" in sys.modules)"""
    command = [sys.executable, "-c", program, *arguments]
    run = subprocess.run(command, input=b"", capture_output=True, cwd=ROOT)
    assert run.stdout.split()[-2:] == [b"0", loaded]
    assert (b"Mines left: 99" in run.stdout) == bool(arguments)
