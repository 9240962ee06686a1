"""Questions and answers on a pair of streams."""

from collections.abc import Callable
from typing import TextIO, TypeVar

from minesweeper_tui.engine.errors import InputError

T = TypeVar("T")

_MAX_LINE = 4096


class Left(Exception):
    """The player typed `quit`, or the input ended."""


class Quit(Left):
    """The player typed `quit`, so someone is there to read a last word."""


class Dialogue:
    """Asks questions on a pair of streams. `help` and `quit` answer any question."""

    def __init__(self, source: TextIO, sink: TextIO) -> None:
        self._source, self._sink = source, sink
        self.help = ""

    def ask(self, question: str, read: Callable[[str], T]) -> T:
        """Ask until `read` takes the answer."""
        while True:
            text = self.answer(question)
            if text.lower() in ("quit", "q", "exit"):
                raise Quit
            if text.lower() in ("help", "?"):
                self.say(self.help)
                continue
            try:
                return read(text)
            except InputError as error:
                self.say(f"Sorry, {error}.")

    def answer(self, question: str) -> str:
        """Ask once, and return the line typed. Raises `Left` if the input has ended."""
        self._sink.write(question)
        self._sink.flush()
        line = rest = self._source.readline(_MAX_LINE)
        while rest and not rest.endswith("\n") and len(line) == _MAX_LINE:
            rest = self._source.readline(_MAX_LINE)
        # Only a terminal echoes the Enter; elsewhere the next line would join the question.
        if not (line.endswith("\n") and self._source.isatty() and self._sink.isatty()):
            self.say("")
        if not line:
            raise Left
        return line.strip().lstrip("\ufeff")

    def say(self, *lines: str) -> None:
        for line in lines:
            self._sink.write(f"{line}\n")
