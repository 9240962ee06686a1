"""Playing on from a position whose mines are not known."""

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.game import Action, Move, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.play.session import Session


def session_at(position: Position, layout: Layout, win: WinRule = WinRule.CLEAR) -> Session:
    """A game on a layout that fits the position, with the moves made that lead to it."""
    cells = list(position.grid.cells())
    moves = [Move(Action.FLAG, cell) for cell in cells if position.glyphs[cell] == FLAGGED]
    # Blanks come first, so that their floods leave few cells that need a move of their own.
    shown = sorted(
        (number, cell) for cell in cells if (number := position.number(cell)) is not None
    )
    session = Session(Options(win=win).on(layout))
    for move in (*moves, *(Move(Action.REVEAL, cell) for _, cell in shown)):
        if session.game.targets(move.action, move.cell):
            session.deal_and_play(move.action, move.cell, lambda _: None)
    return session
