"""What can happen to the interface."""

from typing import Literal, NamedTuple

Button = Literal["left", "middle", "right"]


class Key(NamedTuple):
    name: str
    """One character, or a name such as `up`, `shift-tab`, `space` or `ctrl-r`."""


class Click(NamedTuple):
    button: Button
    column: int
    row: int


class Wheel(NamedTuple):
    dx: int
    dy: int


class Paste(NamedTuple):
    text: str


class Resize(NamedTuple):
    width: int
    height: int


class Tick(NamedTuple):
    now: float
    """Seconds from any fixed moment. Events that follow a tick happen at its time."""
    day: int = 0
    """The UTC date, as days from 1970."""


class Notice(NamedTuple):
    """Something that the player must be told, such as that games cannot be saved."""

    text: str


class Refused(NamedTuple):
    """The query in hand has no answer, for this reason."""

    reason: str


class Progress(NamedTuple):
    """The task in hand is slow, and has got this far."""

    done: float


class Done(NamedTuple):
    """The task in hand has given this result."""

    result: object


Event = Notice | Refused | Progress | Done | Key | Click | Wheel | Paste | Resize | Tick
