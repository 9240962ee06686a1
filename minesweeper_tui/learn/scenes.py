"""Setting up the board of a scene."""

from typing import NamedTuple

from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.learn.offers import along_wall, cells_of, offers
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import Step


class Staged(NamedTuple):
    """A game, the cells to be played in it, and the step that proves them."""

    game: Game
    cells: frozenset[int]
    step: Step | None = None
    shape: tuple[int, ...] = ()
    """The pattern's numbers, and all that they settle. Along a wall, it works from both ends."""


def stage(board: str, pattern: str | None) -> Staged:
    """Return the game that a scene's board draws, with the pattern's step at its number A."""
    rows = board.split()
    grid = grid_of(rows, "*F#.A?")
    letters = grid.bordered("".join(rows).encode())
    game = Game.on(Layout(grid, letters.translate(selector(b"*F"))), WinRule.CLEAR)
    for letter, action in ((b"F", Action.FLAG), (b".", Action.REVEAL), (b"A", Action.REVEAL)):
        for cell in find_all(letters, letter[0]):
            game.apply(Move(action, cell))
    if b"?" in letters:
        return Staged(game, frozenset([letters.index(b"?")]))
    analysis = analyze(game.position)
    steps = [step for step in offers(game.position, analysis) if step.pattern == pattern]
    step = next(each for each in steps if letters.index(b"A") in each.places)
    whole = steps if along_wall(step) else [step]
    cells = {cell for each in whole for cell in (*each.places, *cells_of(each, analysis))}
    shape = (*step.places, *sorted(cells.difference(step.places)))
    return Staged(game, frozenset(step.safe + step.mines), step, shape)
