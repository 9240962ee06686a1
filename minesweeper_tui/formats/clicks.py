"""A game's moves as the clicks that would play it in a classic Minesweeper."""

from collections.abc import Sequence

from minesweeper_tui.engine.cells import COUNT, FLAG, QUESTION
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Move


def as_clicks(layout: Layout, moves: Sequence[Move], *, won: bool = False) -> list[Move]:
    """The moves as a replay file holds them: a click each, timed from the first reveal.

    Only clearing wins there, so a game that was `won` by flags ends with the reveals it left out.
    """
    if not moves and layout.start is not None:
        moves = [Move(Action.REVEAL, layout.start)]
    game = Game.on(layout.starting_at(None), WinRule.CLEAR)
    marks = any(move.action is Action.MARK for move in moves)
    began = ms = 0
    for move in moves:
        if game.started:
            ms = max(ms, move.ms - began)
        else:
            began = move.ms
        for action, cell in _clicks(game, move, marks=marks):
            game.apply(Move(action, cell, ms, None if game.log else game.layout))
    if won:
        # Blanks come first, so that an opening takes one click, as 3BV counts it.
        for cell in sorted(game.grid.cells(), key=lambda cell: game.board.cells[cell] & COUNT):
            if game.targets(Action.REVEAL, cell):
                game.apply(Move(Action.REVEAL, cell, ms))
    return game.log


def _clicks(game: Game, move: Move, *, marks: bool) -> list[tuple[Action, int]]:
    """The clicks for one move. With `marks`, the right button always goes by way of `?`."""
    if move.action in OPENING_ACTIONS:
        return [(move.action, move.cell)]
    if move.action is Action.MISS:
        return [(move.action, game.log[-1].cell)] if game.started else []
    around = move.action is Action.FLAG_AROUND
    cells = game.targets(move.action, move.cell) if around else [move.cell]
    if not marks or move.action is Action.MARK:
        return [(Action.MARK if marks else Action.FLAG, cell) for cell in cells]
    # It takes a second click to remove a flag, or to put one on a `?`.
    marked = (cell for cell in cells if game.board.cells[cell] & (FLAG | QUESTION))
    twice = [cell for cell in marked if game.targets(Action.FLAG, cell)]
    return [(Action.MARK, cell) for cell in cells + twice]
