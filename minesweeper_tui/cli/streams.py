"""Writing to standard output and standard error: messages, progress and data."""

import sys
import time

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.wording.game import progress_bar


def notify(*texts: str) -> None:
    """Tell the user things, each in one line on standard error."""
    for text in texts:
        print(f"minesweeper: {printable(text)}", file=sys.stderr, flush=True)


class ProgressLine:
    """A progress bar on standard error, where that is a terminal and the work is slow."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._due: float | None = None
        self._shown = ""

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        self.report(1)

    def report(self, done: float, detail: str = "") -> None:
        """Show the share of the work that is done, from 0 to 1. At 1 the line is wiped."""
        now = time.monotonic()
        if done >= 1:
            self._due = None
            self._show("")
        elif self._due is None:
            self._due = now + 0.3
        elif now > self._due and sys.stderr.isatty():
            self._due = now + 0.1
            self._show(f"{self._label} {progress_bar(done)} {detail}")

    def _show(self, text: str) -> None:
        if text or self._shown:
            print(f"\r{text:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        self._shown = text
