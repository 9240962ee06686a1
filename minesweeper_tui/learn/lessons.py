"""The small boards that lessons are played on.

`*` is a covered mine, `F` a flagged one, `#` a covered safe cell, and `.` is open. `A` is open too,
and is the number that the scene is about.
"""

from typing import NamedTuple

from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.learn.patterns import BASICS, WALLS, cells_of, offers
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import Step

OPENING = "#####* ###### ####*# ###### *####*"
BASICS_BOARDS = {
    "mine": "....*# ....#* ..A... ...*.. ......",
    "safe": "....*# ....## ..FA## ....## ....*#",
    "chord": "....#* ..F.## ...A## *##### ####*#",
    "flags": "*#.... #*F... ...A.. ....*. ......",
}
PATTERN_BOARDS = {
    "1-1": "#*### *##*# A.... .....",
    "1-2-1": "*###* #*#*# .A... .....",
    "1-2": "#*###*# *##**#* ..A.... .......",
    "1-1+": "*###* A.### ..### ..*#*",
    "hole": "*#*## ##### #*A#* ..... .....",
    "1-2-wall": "*##*# #**#* A.... .....",
    "count": "##A... #*.... ..F... ...... ....F.",
    "1-2-2-1": "#*####*# *##**##* ..A..... ........",
    "triangle": "##*#* ##### ##A*# *#...",
    "1-2+": "*#*## A.*#* ..*## ..###",
    "1-3-1": "##*### *##**# ...A*# ....#* ....## ....*#",
    "2-2-2": "*####* #*#*## ...A*# ....## ....*# ....#*",
}


class Scene(NamedTuple):
    """A game in which one step is to be played."""

    game: Game
    step: Step
    shape: tuple[int, ...]
    """The pattern's numbers, and all that they settle. Along a wall, it works from both ends."""


def game_of(board: str) -> Game:
    rows = board.split()
    grid = grid_of(rows, "*F#.A")
    letters = grid.bordered("".join(rows).encode())
    game = Game.on(Layout(grid, letters.translate(selector(b"*F"))), WinRule.CLEAR)
    for letter, action in ((b"F", Action.FLAG), (b".", Action.REVEAL), (b"A", Action.REVEAL)):
        for cell in find_all(letters, letter[0]):
            game.apply(Move(action, cell))
    return game


def scene(board: str, pattern: str) -> Scene:
    game = game_of(board)
    place = game.grid.bordered("".join(board.split()).encode()).index(b"A")
    analysis = analyze(game.position)
    steps = [s for s in offers(game.position, analysis) if (s.pattern or BASICS) == pattern]
    step = next(each for each in steps if place in each.places)
    whole = steps if pattern in WALLS else [step]
    cells = {cell for each in whole for cell in (*each.places, *cells_of(each, analysis))}
    return Scene(game, step, (*step.places, *sorted(cells.difference(step.places))))
