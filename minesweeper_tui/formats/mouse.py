"""From recorded mouse events to moves. Every replay format shares these rules."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.formats.contents import Contents


class MouseEvent(NamedTuple):
    ms: int
    kind: str
    """As in RAWVF: `lc` and `lr` press and release the left button, and so on."""
    x: int
    y: int
    """The cell, from 1. It may be off the board."""


class Buttons:
    def __init__(self, *, marks: bool) -> None:
        self.marks = marks
        self.left = self.right = self.shift = self.spent = self.used = False

    def action(self, kind: str) -> Action | None:
        """Follow one event, and return the move that it makes."""
        # A recording can begin between the first press and its release.
        left, self.used = self.left or (kind == "lr" and not self.used), self.used or kind != "pf"
        match kind:
            case "lc" | "sc":
                self.left, self.shift, self.spent = True, kind == "sc", False
            case "cc":
                self.left = self.right = True
            case "mt":
                self.marks = not self.marks
            case "rc":
                self.right = True
                return None if left else Action.MARK if self.marks else Action.FLAG
            case "rr":
                both, self.right = left and self.right, False
                self.spent |= both
                return Action.CHORD if both else None
            case "lr":
                self.left = False
                if left and (self.right or self.shift):
                    return Action.CHORD
                return Action.REVEAL if left and not self.spent else None
        return {"mr": Action.CHORD, "pf": Action.FLAG}.get(kind)


def played(
    layout: Layout, events: Iterable[MouseEvent], *, marks: bool, super_click: bool = False
) -> Contents:
    """Play the events up to the first win or loss. Time counts from the first reveal."""
    grid, buttons = layout.grid, Buttons(marks=marks)
    game = Game(grid, layout.mines, WinRule.CLEAR)
    began = ms = 0
    for event in events:
        action = buttons.action(event.kind)
        inside = grid.contains(event.x, event.y)
        if action is None or not (inside or game.started):
            continue
        action = action if inside else Action.MISS
        cell = grid.cell(event.x, event.y) if inside else game.log[-1].cell
        if action is Action.REVEAL and super_click and game.board.mines_wanted(cell) is not None:
            action = Action.CHORD
        if game.started:
            ms = max(ms, event.ms - began)
        else:
            began = event.ms
        game.apply(Move(action, cell, ms, None if game.log else layout))
        if game.over:
            break
    return Contents(layout.starting_if_safe(game.first_reveal), game.position, game.log)
