"""Boards and Hypothesis strategies that many tests share."""

from hypothesis import strategies as st

from minesweeper_tui.engine import Game, Layout

# From (1,1) the flood opens the left. (4,2) is then a mine, and its flag lets (3,3) chord.
SMALL = """
    ______
    ___*__
    ______
    *___*_
"""


def game(text, win="either"):
    return Game.on(Layout.from_text(text), win)


def rows(text):
    return text.split()


@st.composite
def layouts(draw, max_width=8, max_height=6, max_mines=None):
    height = draw(st.integers(1, max_height))
    width = draw(st.integers(2 if height == 1 else 1, max_width))
    area = width * height
    most = min(area - 1, max_mines or area)
    mines = draw(st.sets(st.integers(0, area - 1), min_size=1, max_size=most))
    flat = "".join("*" if number in mines else "_" for number in range(area))
    return Layout.from_text(" ".join(flat[at : at + width] for at in range(0, area, width)))


@st.composite
def scripts(draw, actions=("reveal", "flag", "chord"), **limits):
    """A layout and moves (method name, x, y) to play on it."""
    layout = draw(layouts(**limits))
    xs, ys = st.integers(1, layout.grid.width), st.integers(1, layout.grid.height)
    return layout, draw(st.lists(st.tuples(st.sampled_from(actions), xs, ys), max_size=25))


def mine_set(layout):
    lines = str(layout).split()
    return {(x, y) for y, row in enumerate(lines, 1) for x, c in enumerate(row, 1) if c == "*"}


def around(x, y, width, height):
    near = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return [(a, b) for a, b in near if 1 <= a <= width and 1 <= b <= height]
