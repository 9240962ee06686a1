"""The real program, on pipes."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = (sys.executable, "-m", "minesweeper_tui")


def minesweeper(*arguments, typed=""):
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        timeout=60,
    )


def refusal(*arguments, typed=""):
    """The one line with which the program refuses some input."""
    return only_complaint(minesweeper(*arguments, typed=typed))


def only_complaint(result):
    """The error line of a finished run, which must be one printable line with status 2."""
    assert result.returncode == 2, result
    (line,) = result.stderr.splitlines()
    assert line.isprintable()
    return line
