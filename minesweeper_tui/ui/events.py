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


class Progress(NamedTuple):
    """The task in hand is slow, and has got this far."""

    done: float


class Done(NamedTuple):
    """The task in hand has given this result."""

    result: object


Event = Progress | Done | Key | Click | Wheel | Paste | Resize | Tick
