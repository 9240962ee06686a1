"""Running the program's commands: in this process, which is cheap, or in one of their own."""

import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryFile
from unittest.mock import patch

from minesweeper_tui.cli.main import main

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = (sys.executable, "-m", "minesweeper_tui")


def minesweeper(*arguments, typed=""):
    """Run a command in this process, and return its status and output as `subprocess` would."""
    argv = list(map(str, arguments))
    with ExitStack() as stack:
        # These are real files, since the program uses their descriptors and their bytes.
        stdin, stdout, stderr = (
            stack.enter_context(TemporaryFile("w+", encoding="utf-8")) for _ in range(3)
        )
        stdin.write(typed)
        stdin.seek(0)
        with chdir(ROOT), patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr):
            try:
                status = main(argv)
            except SystemExit as ending:  # argparse ends so after --help and --version
                status = ending.code
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(argv, status, stdout.read(), stderr.read())


def minesweeper_process(*arguments, typed=""):
    """Run a command in a process of its own, on pipes, for a test in which that matters."""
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
    result = minesweeper(*arguments, typed=typed)
    assert result.returncode == 2, result
    (line,) = result.stderr.splitlines()
    assert line.isprintable()
    return line
