"""The one error for bad input, and the means to quote that input safely."""

from enum import StrEnum
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)


class InputError(ValueError):
    """The input cannot be used. The message is one line that names the cause."""


def printable(text: str) -> str:
    """The text with every control character spelled out, so that a terminal only shows it."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str, limit: int = 30) -> str:
    """The start of some outside text, fit to stand in a message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def whole_number(text: str, name: str) -> int:
    """Read a typed number. `int` alone would take `1_0`, and chokes on thousands of digits."""
    text = text.strip()
    digits = text[1:] if text[:1] in ("+", "-") else text
    if not digits.isdecimal():
        raise InputError(f"{name} must be a whole number, not {quoted(text)}")
    if len(digits) > 40:
        raise InputError(f"{name} has too many digits: {quoted(text)}")
    return int(text)


def one_of(choices: type[Choice], text: str, name: str) -> Choice:
    if text not in list(choices):
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(text)}")
    return choices(text)
