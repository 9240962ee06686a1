"""The small boards that lessons are played on.

`*` is a covered mine, `F` a flagged one, `#` a covered safe cell, and `.` is open. `A` is open too,
and is the number that the scene is about.
"""

from typing import NamedTuple

from minesweeper_tui.coach.learn.patterns import BASICS, offers
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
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
    "count": "A*# ###",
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
    steps = offers(game.position, analyze(game.position))
    return Scene(
        game, next(s for s in steps if (s.pattern or BASICS) == pattern and place in s.places)
    )
