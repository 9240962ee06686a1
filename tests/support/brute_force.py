"""Answers by trying everything, with no code from the solver."""

from fractions import Fraction
from itertools import combinations

from hypothesis import strategies as st

from minesweeper_tui.engine import Game
from tests.support.boards import around, layouts, mine_set


def clues_of(position):
    """Each revealed cell's number, with its covered neighbours."""
    size = position.width, position.height
    glyphs = {(x, y): g for y, row in enumerate(position.rows(), 1) for x, g in enumerate(row, 1)}
    covered = [cell for cell, glyph in glyphs.items() if glyph in "#F?"]
    clues = {
        cell: (int(glyph.replace("_", "0")), set(around(*cell, *size)).intersection(covered))
        for cell, glyph in glyphs.items()
        if glyph not in "#F?"
    }
    return covered, clues


def fitting_layouts(position):
    covered, clues = clues_of(position)
    candidates = map(frozenset, combinations(covered, position.mines))
    return [m for m in candidates if all(len(m & cells) == n for n, cells in clues.values())]


def risks(position):
    found = fitting_layouts(position)
    covered, _ = clues_of(position)
    return {cell: Fraction(sum(cell in m for m in found), len(found)) for cell in covered}


def can_be_met(clues):
    """Whether some mines meet every (number, cells), by backtracking."""
    if any(not 0 <= number <= len(cells) for number, cells in clues):
        return False
    open_clues = sorted((clue for clue in clues if clue[1]), key=lambda clue: len(clue[1]))
    if not open_clues:
        return True
    cell = min(open_clues[0][1])
    return any(can_be_met(supposing(open_clues, cell, mine)) for mine in (0, 1))


def supposing(clues, cell, mine):
    return [(number - mine * (cell in cells), cells - {cell}) for number, cells in clues]


@st.composite
def positions(draw, **limits):
    """A position from play, with flags that may well be wrong."""
    layout = draw(layouts(**limits))
    game = Game.on(layout, "flags")
    cells = [layout.grid.xy(cell) for cell in layout.grid.cells()]
    for cell in draw(st.lists(st.sampled_from(cells), max_size=2)):
        game.flag(*cell)
    safe = sorted(set(cells) - mine_set(layout))
    for cell in draw(st.lists(st.sampled_from(safe), max_size=8)):
        game.reveal(*cell)
    return game.position


small_positions = (
    positions(max_width=4, max_height=4, max_mines=5)
    | positions(max_width=6, max_height=2, max_mines=7)
    | positions(max_width=16, max_height=1, max_mines=4)
)
