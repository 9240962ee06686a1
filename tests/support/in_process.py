"""The commands, run in the test's own process, which saves starting Python for each.

Where a test is about pipes, locks or a second window, use `commands.py`.
"""

import subprocess
import sys
from contextlib import ExitStack, chdir
from tempfile import TemporaryFile
from unittest.mock import patch

from minesweeper_tui.cli.main import main
from tests.support.commands import ROOT, only_complaint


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


def refusal(*arguments, typed=""):
    """The one line with which the program refuses some input."""
    return only_complaint(minesweeper(*arguments, typed=typed))
