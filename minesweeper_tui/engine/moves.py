"""Moves, and what they change."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.layout import Layout


class Action(StrEnum):
    REVEAL = "reveal"
    CHORD = "chord"
    FLAG = "flag"
    FLAG_AROUND = "flag-around"
    """On a number whose covered neighbours must all be mines, flag them."""


OPENING_ACTIONS = (Action.REVEAL, Action.CHORD)


class Move(NamedTuple):
    action: Action
    cell: int
    ms: int = 0
    """The game's clock, in milliseconds."""
    layout: Layout | None = None
    """The mines that the deal laid just before this move, if it laid any."""


class Change(NamedTuple):
    """The cells that a move touched. It is false if the move did nothing."""

    opened: Sequence[int] = ()
    flagged: Sequence[int] = ()
    """Cells whose flag was toggled."""

    def __bool__(self) -> bool:
        return any(self)
