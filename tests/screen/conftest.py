import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []

SNAPSHOTS = Path(__file__).parent / "snapshots"


@pytest.fixture
def launch():
    """Start the real program in a terminal, and wait for its first frame."""
    from tests.support.terminal import Terminal

    with ExitStack() as stack:

        def start(*arguments, ready="quit", **options):
            terminal = stack.enter_context(Terminal(*arguments, **options))
            terminal.await_text(ready)
            return terminal

        yield start


@pytest.fixture
def snapshot(request):
    """Wait until the whole screen is the one stored under this name."""
    from tests.support.terminal import timeless

    def compare(terminal, name):
        path = SNAPSHOTS / f"{name}.txt"
        if request.config.getoption("--snapshot-update"):
            terminal.await_quiet()
            path.write_text(timeless(terminal.text) + "\n", encoding="utf-8")
        terminal.await_screen(path.read_text(encoding="utf-8").rstrip("\n"))

    return compare
