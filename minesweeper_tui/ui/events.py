"""What can happen to the interface. Places are columns and rows of the window, from 0."""

from typing import NamedTuple

from minesweeper_tui.play.clicks import Button as Button


class Key(NamedTuple):
    """A key went down. Its name is one character, or a word such as `up`, `space` or `ctrl-r`."""

    name: str


class Click(NamedTuple):
    """A mouse button went down."""

    button: Button
    column: int
    row: int


class Drag(NamedTuple):
    """The mouse moved with a button down."""

    column: int
    row: int


class Release(NamedTuple):
    """A mouse button went up. Old terminals do not say which."""

    button: Button | None
    column: int
    row: int


class Wheel(NamedTuple):
    """The mouse's wheel turned by a notch."""

    dx: int
    dy: int


class Paste(NamedTuple):
    """Text was pasted, and so must not be played as keys."""

    text: str


class Focus(NamedTuple):
    """The terminal has gained or lost the focus."""

    gained: bool


class Resize(NamedTuple):
    """The window has this size now."""

    width: int
    height: int


class Tick(NamedTuple):
    """Time has passed. The events that follow a tick happen at its time."""

    now: float
    """Seconds from any fixed moment."""
    day: int = 0
    """The local date, as days from 1970."""


class Notice(NamedTuple):
    """The player must be told something, such as that games cannot be saved."""

    text: str


class Working(NamedTuple):
    """The task in hand is slow, and has got this far, from 0 to 1."""

    done: float


class Done(NamedTuple):
    """The task in hand has given this result."""

    result: object


Input = Key | Click | Drag | Release | Wheel | Paste
Event = Input | Focus | Resize | Tick | Notice | Working | Done
