import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.commands import ROOT
from tests.windows import wine

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []

DEADLINE = 120


@pytest.fixture(scope="session", autouse=True)
def server():
    """An idle shell keeps Wine up between tests. Wine ends by itself once the shell has."""
    if reason := wine.obstacle():
        pytest.skip(reason)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["wine", "cmd"], env=os.environ | wine.ENVIRONMENT, **pipes) as shell:
        assert shell.stdout.readline(), "Wine did not start"
        yield


@pytest.fixture(autouse=True)
def environment(home, monkeypatch):
    monkeypatch.setattr("tests.support.terminal.DEADLINE", DEADLINE)
    for name, value in {**wine.ENVIRONMENT, "MINESWEEPER_HOME": wine.windows_path(home)}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def launch(tmp_path):
    """Start the real program in a Windows console, and wait for its first frame."""
    from tests.windows.console import Console

    with ExitStack() as stack:

        def start(*arguments, ready="q quit", **options):
            console = stack.enter_context(Console(tmp_path, *arguments, **options))
            console.await_text(ready)
            return console

        yield start


@pytest.fixture
def python():
    """Run the Windows Python on pipes, and return what it printed."""

    def run(*arguments, typed=""):
        result = subprocess.run(
            ["wine", wine.PYTHON, *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="cp1252",
            cwd=ROOT,
            timeout=DEADLINE,
        )
        assert result.returncode == 0, result
        return result.stdout

    return run
