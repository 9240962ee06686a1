"""What the study board says."""

from collections.abc import Sequence

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.wording.pages import capital

WELCOME = "Paste a board, or type it row by row: digits, _ for blank, # for covered, f for a flag."
NO_TOTAL = "These cells are sure with any number of mines. For the odds, set the total in the menu."
NEEDS_TOTAL = "The numbers alone do not settle that."


def notes(readings: Sequence[str]) -> str:
    return " ".join(f"Note: {printable(note)}." for note in readings)


def impossible(numbers: Sequence[int], why: str) -> str:
    if len(numbers) == 1:
        return "The number marked ! does not fit the cells around it."
    if numbers:
        return "The cells marked ! cannot all be right."
    return f"{capital(why.removeprefix('impossible position: '))}."


def leave_question(yes: str) -> str:
    return f"Leave without saving this position? {yes} for yes, any other key to stay."
