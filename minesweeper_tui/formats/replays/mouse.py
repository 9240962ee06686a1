"""From mouse events to moves. Live play and every replay format share these rules."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.engine.game import Action, Game, Move, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents


class MouseEvent(NamedTuple):
    """A button going down or up over a cell. Mere motion is no event."""

    ms: int
    kind: str
    """One of the kinds that `Buttons` lists."""
    x: int
    y: int
    """The cell, from 1. It may be off the board."""

    @classmethod
    def at_pixel(cls, ms: int, kind: str, x: int, y: int, square: int) -> "MouseEvent":
        """The event at a pixel of a board whose cells are `square` pixels wide."""
        return cls(ms, kind, x // square + 1, y // square + 1)


class Gesture(NamedTuple):
    """The click that one or more mouse events add up to. Off the board its cell is None."""

    action: Action
    cell: int | None


class Buttons:
    """The buttons of classic Minesweeper, as a state machine from events to clicks.

    Events have RAWVF's names. `lc` and `lr` press and release the left button, `rc` and `rr` the
    right, `mc` and `mr` the middle. `sc` is a left press with Shift, `cc` presses left and right
    at once, `pf` is a flag from before the start, and `mt` switches question marks on or off.

    - Releasing the left button reveals, and pressing the right one flags.
    - With both down, releasing either chords. Releasing the other then does nothing.
    - Releasing the middle button chords, and so does a left click with Shift.
    - A right press that can flag nothing may be the start of a chord, which is one click in all.
      So it counts as a click of its own only when it is released with no chord made.
    """

    def __init__(self, *, marks: bool) -> None:
        self.marks = marks
        self.left = self.right = False
        self._left_action: Action | None = None
        """What releasing the left button alone would do."""
        self._idle_press: Gesture | None = None

    @property
    def left_acts(self) -> bool:
        """Whether the left button is down, and releasing it will do something."""
        return self._left_action is not None

    def follow(self, kind: str, cell: int | None, *, covered: bool) -> Gesture | None:
        """Follow one event over a cell, flagged ones being covered too, and return its click."""
        match kind:
            case "lc" | "sc":
                self.left = True
                self._left_action = Action.CHORD if kind == "sc" else Action.REVEAL
            case "rc":
                self.right = True
                return None if self.left else self._flag(cell, covered=covered)
            case "cc":
                self.left = self.right = True
            case "lr" | "rr" if self.left and self.right:
                self.left, self.right = kind == "rr", kind == "lr"
                self._left_action = self._idle_press = None
                return Gesture(Action.CHORD, cell)
            case "lr":
                action, self._left_action, self.left = self._left_action, None, False
                return Gesture(action, cell) if action else None
            case "rr":
                idle, self._idle_press, self.right = self._idle_press, None, False
                return idle
            case "mr":
                return Gesture(Action.CHORD, cell)
            case "pf":
                return Gesture(Action.FLAG, cell)
            case "mt":
                self.marks = not self.marks
        return None

    def _flag(self, cell: int | None, *, covered: bool) -> Gesture | None:
        """The click of a right press, which waits for its release if it can flag nothing."""
        click = Gesture(Action.MARK if self.marks else Action.FLAG, cell)
        self._idle_press = None if covered else click
        return click if covered else None


def played(
    layout: Layout, events: Iterable[MouseEvent], *, marks: bool, super_click: bool = False
) -> Contents:
    """Play the events up to the first win or loss. Time counts from the first reveal."""
    grid, buttons = layout.grid, Buttons(marks=marks)
    game = Game(grid, layout.mines, WinRule.CLEAR)
    began = ms = 0
    left_seen = False
    for event in events:
        cell = grid.cell(event.x, event.y) if grid.contains(event.x, event.y) else None
        covered = cell is not None and bool(game.targets(Action.FLAG, cell))
        if event.kind == "lr" and not left_seen:
            # A recording can begin between the first press and its release.
            buttons.follow("lc", cell, covered=covered)
        click = buttons.follow(event.kind, cell, covered=covered)
        left_seen = left_seen or buttons.left or event.kind == "lr"
        if click is None or (click.cell is None and not game.started):
            continue
        action, cell = click
        if cell is None:
            action, cell = Action.MISS, game.log[-1].cell
        elif action is Action.REVEAL and super_click and not covered:
            action = Action.CHORD
        if game.started:
            ms = max(ms, event.ms - began)
        else:
            began = event.ms
        game.apply(Move(action, cell, ms, None if game.log else layout))
        if game.over:
            break
    return Contents(layout.starting_if_safe(game.first_reveal), game.position, game.log)
