"""What the study board says."""

from collections.abc import Sequence
from textwrap import wrap
from unicodedata import name

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import capital

_LONGEST_PART = 70
NO_TOTAL = "For the odds, set the total of mines in the menu."
SURE_ANYWAY = "The numbers alone show that + is safe and * is a mine."
NEEDS_TOTAL = "The numbers alone do not settle that."
LEANS = "That holds if this is the whole board. If it is a piece, set Cut sides in the menu."
ONLY_CUT = "It is possible as a piece of a larger board: set Cut sides in the menu."
BEYOND = "The cells just beyond a cut side count as covered, though they are not shown."
MEND = "The ? cells are unclear. Type over each with 1-8, _, # or a flag."
MEND_FIRST = (
    "No cell is sure to be safe. Before a guess, type in the unclear cells on the study board."
)
UNUSED = "This number may touch flags beyond the cut, so it is not used."
TYPE_IT = "To reveal a cell here, type what it shows: 1-8, or _ for a blank."
DOT = "A dot types a blank cell. For a covered cell, type #."


def cut(sides: Sequence[str]) -> str:
    return f"Cut sides: {', '.join(sides)}. If the rest is finished, set Mines left in the menu."


def last_corner(left: int, unused: Sequence[str]) -> str:
    """What an answer from the mines left rests on, and the numbers that it does without."""
    said = f"This trusts the flags, and that the covered cells hold just {count(left, 'more mine')}"
    if not unused:
        return f"{said}."
    return (
        f"{said}. Flags outside this piece may touch {listed(unused)}, so no number there is used:"
        " the odds are rough, and a larger piece may show more."
    )


def welcome(flag: str) -> str:
    signs = f"digits, _ for blank, # for covered, {flag} for a flag"
    return f"Paste a board, drop a screenshot, or type it row by row: {signs}. Enter ends a row."


def notes(readings: Sequence[str]) -> list[str]:
    said = [f"{_spelt_out(note)}." for note in readings]
    return [f"Note: {first}" for first in said[:1]] + list(map(capital, said[1:]))


def sentences(texts: Sequence[str]) -> list[list[str]]:
    """Each text as a paragraph of a page, in parts that a low panel has room for."""
    return [wrap(text.replace("{", "(").replace("}", ")"), _LONGEST_PART) for text in texts]


def no_board(why: str) -> str:
    return f"That is no board: {_spelt_out(why)}."


def _spelt_out(text: str) -> str:
    """Text with names for its emoji, which the screen would show as `?`, a mark of its own."""
    return "".join(c if c.isascii() else name(c, "?").lower() for c in printable(text))


def impossible(numbers: Sequence[int], why: str) -> str:
    if len(numbers) == 1:
        return "The number marked x does not fit the cells around it."
    if numbers:
        return "The cells marked x cannot all be right."
    return f"{capital(why.removeprefix('impossible position: '))}."


LEAVE = "Not saved. Drop the edits?"
