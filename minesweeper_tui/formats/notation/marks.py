"""The marks that people write for cells, and what each can stand for."""

from enum import Enum


class Role(Enum):
    """What a mark stands for. The value is how a message says it."""

    COVERED = "a covered cell"
    EMPTY = "an empty cell"
    FLAG = "a flag"
    MINE = "a mine"
    SAFE = "a safe cell"
    START = "the start"


BLANK = " "
NUMBERS = frozenset("12345678")
_LISTS = {
    (Role.COVERED,): "? H U C NULL NONE NAN -2 ❓ ❔ █ ▓ ▒",
    (Role.COVERED, Role.MINE): "# X \xd7 ■ ❌",
    (Role.COVERED, Role.EMPTY): "- / ~ = \u2013 \u2014 □ ▢ ░ ◻ ◼ ◽ ◾ ▫ ▪ ⬜ ⬛ 🟦 🟩 🟫 🟨 🔲 🔳",
    (Role.EMPTY,): "0 FALSE",
    (Role.EMPTY, Role.COVERED): "_ . · \u2219 ⋅ •",
    (Role.EMPTY, Role.COVERED, Role.MINE): "O",
    (Role.EMPTY, Role.MINE): "B",
    (Role.EMPTY, Role.SAFE): "E",
    (Role.FLAG,): "F P ! 🚩 ⛳ 🏴 🏁 ⚑ ⚐",
    (Role.MINE,): "TRUE",
    (Role.MINE, Role.COVERED): "9 -1",
    (Role.MINE, Role.FLAG): "* M @ 💣 💥 🧨 ● ✱ ✹ ☼ ¤",
    (Role.START,): "S",
}
ROLES: dict[str, tuple[Role, ...]] = {
    mark: roles for roles, marks in _LISTS.items() for mark in marks.split()
} | {BLANK: (Role.EMPTY, Role.COVERED)}
"""The roles of each mark in upper case, the likeliest first."""

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
SHORTCODES = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)} | {
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "question": "❓",
    "grey_question": "❔",
    "x": "❌",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
}
"""Emoji as chat programs spell them, between colons."""


def is_mark(cell: str) -> bool:
    """Whether the text is a known way to write one cell."""
    return cell in NUMBERS or cell.upper() in ROLES


def mark_name(mark: str) -> str:
    """What a message calls the mark."""
    return "a blank" if mark == BLANK else repr(mark)
