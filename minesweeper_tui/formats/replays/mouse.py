"""From the mouse events of a replay to its moves, by the rules of live play."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.engine.game import Action, Game, Move, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.clicks import Buttons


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
