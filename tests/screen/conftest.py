import sys
from contextlib import ExitStack

import pytest

from tests.support.snapshots import FOLDER, stored, take, text_of

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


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

    def compare(terminal, name):
        if request.config.getoption("--snapshot-update"):
            terminal.await_quiet()
            path = FOLDER / f"{name}.txt"
            before = stored(name) if path.exists() else ""
            path.write_text(take(terminal.screen, before), encoding="utf-8")
        terminal.await_snapshot(stored(name))

    return compare


@pytest.fixture
def same_text():
    """Wait for a snapshot's text alone, where the colours are not those that it was taken in."""
    return lambda terminal, name: terminal.await_screen(text_of(stored(name)))
