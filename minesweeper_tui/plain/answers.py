"""Reading what the player types, and the help that lists it."""

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.engine.position import Position
from minesweeper_tui.plain import speech
from minesweeper_tui.plain.dialogue import Dialogue
from minesweeper_tui.wording.game import WIN_RULES

_PUNCTUATION = str.maketrans("(,)", "   ")
_GLYPHS = "# is covered, F flagged, _ has no mine near."
_BY_EAR = "A blank cell touches none."
LEVEL_HELP = f"For the width, type a number or the name of a level: {', '.join(LEVELS)}."
_COMMANDS = """\
  x y 0   or   x y      reveal the cell in column x, row y; on a number with all its
                        flags, reveal its other neighbours
  x y 1   or   f x y    put a flag there, or take it off
  look x y              describe a cell and its neighbours
  row y                 describe a row
  column x              describe a column
  numbers               list the unfinished numbers, and what each still needs
  status                give the size, mines left, flags, covered cells and time
  board                 print the whole board
  hint                  get a hint; type it again for more
  why x y               explain whether a cell is safe, or what a number needs
  odds                  list the safe cells, the mines and the lowest risks
  undo, redo            take back a move; play it again
  new                   leave this game for a new board of the same size
  help, quit
On a board of one row, leave out y: 7 reveals, f 7 flags, look 7 describes.
A game in which you use hint, why, odds or undo sets no best time."""


def help_text(win: WinRule, *, brief: bool) -> str:
    legend = _BY_EAR if brief else _GLYPHS
    return f"A number counts the mines that touch its cell. {legend}\n{WIN_RULES[win]}\n{_COMMANDS}"


def words_of(text: str) -> list[str]:
    """The words of an answer, in which a cell may be typed as the game prints it: (3,1)."""
    return text.translate(_PUNCTUATION).split()


def ask_level(dialogue: Dialogue) -> Level:
    """Ask for the width, the height and the mines. A level's name answers all three."""
    ask = dialogue.ask
    width = ask("Width: ", _width_or_level)
    if isinstance(width, Level):
        return width
    grid = ask("Height: ", lambda text: Grid(width, whole_number(text, "height")))
    return Level(grid, ask("Mines: ", lambda text: grid.check_mines(whole_number(text, "mines"))))


def _width_or_level(text: str) -> int | Level:
    if len(text) > 1 and text.isalpha() and text.lower() not in LEVELS:
        levels = ", ".join(LEVELS)
        raise InputError(f"width must be a whole number or a level ({levels}), not {quoted(text)}")
    return LEVELS.get(text.lower()) or check_side("width", whole_number(text, "width"))


def read_move(dialogue: Dialogue, grid: Grid, text: str) -> tuple[int, bool]:
    """The cell, and whether to flag it. What a lone x leaves open is asked for."""
    words = words_of(text)
    lettered = bool(words) and words[0].lower() == "f"
    if words and not lettered and not words[0].lstrip("+-").isdecimal():
        raise InputError(f"type a move or a command, not {quoted(words[0])}; help lists them")
    numbers = words[1:] if lettered else words
    if not 1 <= len(numbers) <= (2 if lettered else 3):
        raise InputError(f"a move is x y flag, such as 1 1 0, not {quoted(text)}")
    x = _coordinate(numbers[0], "x", grid.width)
    if len(numbers) > 1:
        cell = grid.cell(x, _coordinate(numbers[1], "y", grid.height))
        return cell, _flag(numbers[2]) if len(numbers) == 3 else lettered
    if grid.height == 1:
        return grid.cell(x, 1), lettered
    y = dialogue.ask("y: ", lambda text: _coordinate(text, "y", grid.height))
    return grid.cell(x, y), lettered or dialogue.ask("Flag (0 reveals, 1 flags): ", _flag)


def described(position: Position, word: str, numbers: list[str]) -> list[str]:
    """The answer to a word that asks about the board, or nothing if it is no such word."""
    if word == "look":
        return speech.look(position, read_cell(position.grid, word, numbers))
    if word == "row":
        return speech.row(position, read_row(position.grid, numbers))
    if word == "column":
        if len(numbers) != 1:
            raise InputError("column takes one number, such as column 1")
        return speech.column(position, _coordinate(numbers[0], "x", position.width))
    if word == "numbers":
        first = read_cell(position.grid, word, numbers) if numbers else position.grid.cell(1, 1)
        return speech.unfinished_numbers(position, first)
    return []


def read_cell(grid: Grid, command: str, numbers: list[str]) -> int:
    """The cell that the numbers after a command name."""
    if grid.height == 1 and len(numbers) == 1:
        numbers = [*numbers, "1"]
    if len(numbers) != 2:
        form, example = ("a cell's number", "1") if grid.height == 1 else ("x and y", "1 1")
        raise InputError(f"{command} takes {form}, such as {command} {example}")
    x, y = numbers
    return grid.cell(_coordinate(x, "x", grid.width), _coordinate(y, "y", grid.height))


def read_row(grid: Grid, numbers: list[str]) -> int:
    """The y that the numbers after `row` name."""
    if grid.height == 1 and not numbers:
        return 1
    if len(numbers) != 1:
        raise InputError("row takes one number, such as row 1")
    return _coordinate(numbers[0], "y", grid.height)


def _coordinate(text: str, name: str, limit: int) -> int:
    value = whole_number(text, name)
    if not 1 <= value <= limit:
        raise InputError(f"that is off the board: {name} must be from 1 to {limit}, not {value}")
    return value


def _flag(text: str) -> bool:
    if text not in ("0", "1"):
        raise InputError(f"flag must be 0 (reveal) or 1 (flag), not {quoted(text)}")
    return text == "1"
