"""What can happen to the interface."""

from typing import Literal

Button = Literal["left", "middle", "right"]


class Event:
    """Events are plain classes, since as named tuples they cost the first frame a millisecond."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Key(Event):
    """Its name is one character, or a word such as `up`, `shift-tab`, `space` or `ctrl-r`."""

    def __init__(self, name: str) -> None:
        self.name = name


class Click(Event):
    """A mouse button went down."""

    def __init__(self, button: Button, column: int, row: int) -> None:
        self.button, self.column, self.row = button, column, row


class Drag(Event):
    """The mouse moved with a button down."""

    def __init__(self, column: int, row: int) -> None:
        self.column, self.row = column, row


class Release(Event):
    """A mouse button went up. Old terminals do not say which."""

    def __init__(self, button: Button | None, column: int, row: int) -> None:
        self.button, self.column, self.row = button, column, row


class Wheel(Event):
    """The mouse's wheel turned by a notch."""

    def __init__(self, dx: int, dy: int) -> None:
        self.dx, self.dy = dx, dy


class Paste(Event):
    """Text that was pasted, and so must not be played as keys."""

    def __init__(self, text: str) -> None:
        self.text = text


class Resize(Event):
    """The window has this size now."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


class Tick(Event):
    """Events that follow a tick happen at its time."""

    def __init__(self, now: float, day: int = 0) -> None:
        self.now = now
        """Seconds from any fixed moment."""
        self.day = day
        """The UTC date, as days from 1970."""


class Notice(Event):
    """Something that the player must be told, such as that games cannot be saved."""

    def __init__(self, text: str) -> None:
        self.text = text


class Refused(Event):
    """The query in hand has no answer, for this reason."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Working(Event):
    """The task in hand is slow, and has got this far."""

    def __init__(self, done: float) -> None:
        self.done = done


class Done(Event):
    """The task in hand has given this result."""

    def __init__(self, result: object) -> None:
        self.result = result
