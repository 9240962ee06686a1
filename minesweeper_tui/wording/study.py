"""What the study board says."""

from collections.abc import Sequence
from unicodedata import name

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.wording.pages import capital

NO_TOTAL = "For the odds, set the total of mines in the menu."
SURE_ANYWAY = "With any total, + is safe and * is a mine."
NEEDS_TOTAL = "The numbers alone do not settle that."
LEANS = "That holds if this is the whole board. If it is a piece, set Cut sides in the menu."
ONLY_CUT = "It is possible as a piece of a larger board: set Cut sides in the menu."
BEYOND = "The cells just beyond a cut side count as covered, though they are not shown."
TYPED_BLANK = {
    "space": "Space types a blank cell, so put none between cells. Backspace takes it back.",
    ".": "A dot types a blank cell. For a covered cell, type #.",
}


def cut(sides: Sequence[str]) -> str:
    return f"Cut sides: {', '.join(sides)}. Anything may lie beyond, so the total is no help."


def welcome(flag: str) -> str:
    signs = f"digits, _ for blank, # for covered, {flag} for a flag"
    return f"Paste a board, or type it row by row: {signs}. Enter ends a row."


def notes(readings: Sequence[str]) -> str:
    return " ".join(f"Note: {_spelt_out(note)}." for note in readings)


def no_board(why: str) -> str:
    return f"That is no board: {_spelt_out(why)}."


def _spelt_out(text: str) -> str:
    """Text with names for its emoji, which the screen would show as `?`, a mark of its own."""
    return "".join(c if c.isascii() else name(c, "?").lower() for c in printable(text))


def impossible(numbers: Sequence[int], why: str) -> str:
    if len(numbers) == 1:
        return "The number marked ! does not fit the cells around it."
    if numbers:
        return "The cells marked ! cannot all be right."
    return f"{capital(why.removeprefix('impossible position: '))}."


LEAVE = "Not saved. Leave?"
