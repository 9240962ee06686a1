"""Typed commands: the dialogue, the verbs that answer it, and the cells that they name."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TextIO, TypeVar

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import Position
from minesweeper_tui.plain import speech

T = TypeVar("T")
Target_contra = TypeVar("Target_contra", contravariant=True)

_MAX_LINE = 4096
_PUNCTUATION = str.maketrans("(,)", "   ")
_USAGE_WIDTH = 22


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


class Verb(NamedTuple, Generic[Target_contra]):
    """A command, with its line of the help. The first in a table is the move, with no word."""

    usage: str
    """Its word, and anything that follows, as in `look x y`. A lone word takes nothing more."""
    help: str
    run: Callable[[Target_contra, list[str]], None]
    """Takes the words that follow its own."""
    aliases: tuple[str, ...] = ()


def obey(verbs: Sequence[Verb[T]], target: T, line: str) -> None:
    """Carry out a typed line. In it a cell may be typed as the game prints it: (3,1)."""
    move, *commands = verbs
    words = line.translate(_PUNCTUATION).split()
    word = words[0].lower() if words else ""
    for verb in commands:
        name, *takes = verb.usage.split()
        if word in (name, *verb.aliases):
            if words[1:] and not takes:
                raise InputError(f"type {word} with nothing after it")
            verb.run(target, words[1:])
            return
    if word and not word.lstrip("+-").isdecimal():
        raise InputError(f"type a move or a command, not {quoted(words[0])}; help lists them")
    move.run(target, words)


def help_of(verbs: Sequence[Verb[T]]) -> str:
    """List the verbs, and the two words that answer any question."""
    listed = "".join(f"  {verb.usage:{_USAGE_WIDTH}}{verb.help}\n" for verb in verbs)
    return f"{listed}  help, quit"


class AtBoard(Protocol):
    """Whatever has a board to be asked about."""

    dialogue: Dialogue

    @property
    def position(self) -> Position: ...


def _look(at: AtBoard, numbers: list[str]) -> None:
    at.dialogue.say(*speech.look(at.position, read_cell(at.position.grid, "look", numbers)))


def _row(at: AtBoard, numbers: list[str]) -> None:
    height = at.position.height
    y = 1 if height == 1 and not numbers else _coordinate(_only("row", numbers), "y", height)
    at.dialogue.say(*speech.row(at.position, y))


def _column(at: AtBoard, numbers: list[str]) -> None:
    x = _coordinate(_only("column", numbers), "x", at.position.width)
    at.dialogue.say(*speech.column(at.position, x))


def _numbers(at: AtBoard, numbers: list[str]) -> None:
    grid = at.position.grid
    first = read_cell(grid, "numbers", numbers) if numbers else grid.cell(1, 1)
    at.dialogue.say(*speech.unfinished_numbers(at.position, first))


DESCRIBING: list[Verb[AtBoard]] = [
    Verb("look x y", "describe a cell and its neighbours", _look),
    Verb("row y", "describe a row", _row),
    Verb("column x", "describe a column", _column),
    Verb("numbers [x y]", "list the unfinished numbers, and what each still needs", _numbers),
]


def read_move(at: AtBoard, numbers: list[str], *, flag: bool = False) -> tuple[int, bool]:
    """The cell, and whether to flag it, as after `f`. What a lone x leaves open is asked for."""
    grid, ask = at.position.grid, at.dialogue.ask
    if not 1 <= len(numbers) <= (2 if flag else 3):
        typed = " ".join(["f", *numbers] if flag else numbers)
        raise InputError(f"a move is x y flag, such as 1 1 0, not {quoted(typed)}")
    x = _coordinate(numbers[0], "x", grid.width)
    if len(numbers) > 1:
        cell = grid.cell(x, _coordinate(numbers[1], "y", grid.height))
        return cell, _flag(numbers[2]) if len(numbers) == 3 else flag
    if grid.height == 1:
        return grid.cell(x, 1), flag
    y = ask("y: ", lambda text: _coordinate(text, "y", grid.height))
    return grid.cell(x, y), flag or ask("Flag (0 reveals, 1 flags): ", _flag)


def read_cell(grid: Grid, command: str, numbers: list[str]) -> int:
    """The cell that the numbers after a command name."""
    if grid.height == 1 and len(numbers) == 1:
        numbers = [*numbers, "1"]
    if len(numbers) != 2:
        form, example = ("a cell's number", "1") if grid.height == 1 else ("x and y", "1 1")
        raise InputError(f"{command} takes {form}, such as {command} {example}")
    x, y = numbers
    return grid.cell(_coordinate(x, "x", grid.width), _coordinate(y, "y", grid.height))


def _only(command: str, numbers: list[str]) -> str:
    if len(numbers) != 1:
        raise InputError(f"{command} takes one number, such as {command} 1")
    return numbers[0]


def _coordinate(text: str, name: str, limit: int) -> int:
    value = whole_number(text, name)
    if not 1 <= value <= limit:
        raise InputError(f"that is off the board: {name} must be from 1 to {limit}, not {value}")
    return value


def _flag(text: str) -> bool:
    if text not in ("0", "1"):
        raise InputError(f"flag must be 0 (reveal) or 1 (flag), not {quoted(text)}")
    return text == "1"
