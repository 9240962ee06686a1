"""Moves, and what they change."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.layout import Layout


class Action(StrEnum):
    """What a move does. The values are stored."""

    REVEAL = "reveal"
    CHORD = "chord"
    """On a number that has all its flags, reveal its other neighbours."""
    FLAG = "flag"
    FLAG_AROUND = "flag-around"
    """On a number whose covered neighbours must all be mines, flag them."""
    MARK = "mark"
    """Go from covered to flagged, to a question mark, and back to covered."""
    MISS = "miss"
    """In an imported replay, a click beside the board. It does nothing, but it counts."""
    UNDO = "undo"
    REDO = "redo"


OPENING_ACTIONS = (Action.REVEAL, Action.CHORD)


class Move(NamedTuple):
    """A move is an action on a cell, as the log keeps it."""

    action: Action
    cell: int
    ms: int = 0
    """The game's clock, in milliseconds."""
    layout: Layout | None = None
    """The mines that the deal laid just before this move, if it laid any."""


class Change(NamedTuple):
    """A change lists the cells that a move touched. It is false if the move did nothing."""

    opened: Sequence[int] = ()
    flagged: Sequence[int] = ()
    """Cells whose flag was toggled."""
    questioned: Sequence[int] = ()
    """Cells whose question mark was toggled."""

    def __bool__(self) -> bool:
        return any(self)
