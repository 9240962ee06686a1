"""The board as it is drawn: its tiles, its labels, its marks and the odds."""

import re
from itertools import product

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.ui.events import Click, Notice, Resize
from minesweeper_tui.wording.game import TO_ASCII
from tests.support.boards import SMALL
from tests.support.player import Player

WINDOW_FOR_TILE = {
    (2, 1): (20, 12),
    (3, 1): (30, 14),
    (5, 2): (70, 16),
    (7, 3): (80, 24),
    (9, 4): (95, 24),
    (11, 5): (120, 35),
}
"""Windows in which the small board has each size of tile."""
WINDOWS = list(product((20, 33, 64, 80, 120, 200), (8, 12, 19, 24, 35, 50)))


def tile(player):
    return player.geometry.tile_width, player.geometry.tile_height


def shown(player, cell):
    """The glyph's place, with one character on each side."""
    column, row = player.model.screen.pane.viewport.spot(cell)
    return player.frame.text[row][column - 1 : column + 2]


@pytest.mark.parametrize(
    ("level", "window", "size"),
    [
        ("beginner", (80, 24), (5, 2)),
        ("beginner", (160, 45), (9, 4)),
        ("intermediate", (160, 45), (5, 2)),
        ("expert", (200, 50), (5, 2)),
        ("expert", (80, 24), (2, 1)),
    ],
)
def test_the_whole_board_has_the_largest_tiles_that_fit(level, window, size):
    player = Player(level=level, size=window)
    assert tile(player) == size
    assert player.cells.count("#") == player.game.grid.area


def test_a_setting_keeps_cells_small():
    player = Player(size=(200, 50)).press("m").choose("Settings").choose("Large cells")
    assert tile(player.press("esc", "esc")) == (3, 1)


@pytest.mark.parametrize("colours", [256, 8])
@pytest.mark.parametrize(("size", "window"), WINDOW_FOR_TILE.items())
def test_each_glyph_stands_once_in_the_middle_of_its_tile(size, window, colours):
    player = Player(SMALL, size=window).on_terminal(colours).click(1, 1).click(4, 2, "right")
    width, height = size
    assert tile(player) == size
    found = {
        (glyph.start(), row): glyph[0]
        for row, line in enumerate(player.board)
        for glyph in re.finditer(r"[#F_M\d]", line)
    }
    assert found == {
        (x * width + width // 2, y * height + height // 2): glyph
        for y, row in enumerate(player.game.position.rows())
        for x, glyph in enumerate(row)
    }


@pytest.mark.parametrize(("size", "window"), WINDOW_FOR_TILE.items())
def test_every_character_of_a_tile_takes_a_click(size, window):
    player = Player(SMALL, size=window)
    at, (width, height) = player.geometry, size
    for x, y in [(1, 1), (3, 2), (6, 4)]:
        for dx, dy in product(range(width), range(height)):
            spot = at.left + (x - 1) * width + dx, at.top + (y - 1) * height + dy
            assert player.at(2, 3).send(Click("middle", *spot)).cursor == (x, y)
    for spot in [(at.left - 1, at.top), (at.left + at.span, at.top), (at.left, at.top - 1)]:
        assert player.at(2, 3).send(Click("middle", *spot)).cursor == (2, 3)


@pytest.mark.parametrize(
    ("colours", "unicode", "theme"),
    [(256, False, "dark"), (8, True, "dark"), (0, True, "dark"), (256, True, "monochrome")],
)
def test_without_solid_colour_tiles_are_boxes_of_the_same_size(colours, unicode, theme):
    player = Player(settings={"theme": theme}).on_terminal(colours, unicode)
    assert player.board[:3] == ["┌───┐" * 9, "│ # │" * 9, "├───┤" * 9]
    assert player.text.translate(TO_ASCII).isascii()


@pytest.mark.parametrize("level", ["beginner", "expert", "1d"])
def test_no_text_moves_the_board_or_pushes_out_the_result(level):
    playing = Player(level=level, seed=1).press("space")
    hinted = Player(level=level, seed=1).press("space", "i")
    won = Player(level=level, seed=1).press("space", "i").clear().wait(1)
    lost = Player(level=level, seed=1).press("space").blunder()
    for player in (hinted, won, lost):
        player.send(Notice("A long notice. " * 40))
    for window in WINDOWS:
        places = [vars(p.send(Resize(*window)).geometry) for p in (playing, hinted, won, lost)]
        assert all(place == places[0] for place in places)
        assert [re.sub("[AB]", " ", row) for row in hinted.board] == playing.board
        assert won.panel.startswith("You win!"), window
        assert lost.panel.startswith("You lose."), window


@pytest.mark.parametrize(("columns", "width"), [(30, 80), (30, 120), (120, 80), (120, 400)])
def test_the_numbers_of_the_ruler_never_touch(columns, width):
    player = Player(level=Level(Grid(columns, 2), 5), size=(width, 24)).press("home")
    viewport = player.model.screen.pane.viewport
    for x in range(1, columns + 1):
        ruler = player.frame.text[player.geometry.ruler]
        numbers = {int(label[0]): label.end() - 1 for label in re.finditer(r"\d+", ruler)}
        assert x in numbers
        assert len(numbers) >= len(viewport.xs) // 5
        for number, column in numbers.items():
            assert viewport.spot(player.game.grid.cell(number, 1))[0] == column
        player.press("right")


@pytest.mark.parametrize("window", [(80, 24), (120, 35), (200, 50)])
def test_odds_figure_only_the_cells_that_differ_from_the_open_field(window):
    player = Player(level="expert", seed=2, size=window).press("space", "o")
    analysis, figured = player.model.screen.moves.advice.odds.analysis, 0
    for cell in player.game.grid.cells():
        risk, face = analysis.risk(cell), shown(player, cell)
        if player.game.position.glyphs[cell] != ord("#"):
            continue
        if risk in (0, 1):
            sign = "*" if risk else "+"
            assert face[:2] == (f" {sign}" if tile(player) == (2, 1) else f"{sign}#")
        elif cell not in analysis.frontier:
            assert face[1] == "#"
        elif tile(player) == (2, 1):
            assert float(face[:2]) == pytest.approx(min(0.9, max(0.1, risk)), abs=0.0501)
            figured += 1
        else:
            assert face == f"{round(risk * 100):2}%"
            figured += 1
    assert figured
    assert player.panel.count("Away from the numbers") == 1
    assert f"{analysis.interior_risk:.1%}" in player.panel


def test_a_tall_tile_keeps_its_glyph_above_its_figure():
    player = Player("*_ __", size=(120, 35)).click(2, 2).press("o")
    assert player.cells == "# #\n33% 33%\n# [1]\n33%"


def test_marks_never_collide_at_two_columns():
    player = Player(level="expert", seed=1).press("space", "i", "i", "i")
    marks, position = player.model.screen.moves.advice.marks(), player.game.position
    assert tile(player) == (2, 1)
    assert len(marks) > 1
    for cursor in {cell + step for cell in marks for step in (-1, 0, 1)}:
        player.at(*position.grid.xy(cursor))
        for cell, (sign, _) in marks.items():
            assert shown(player, cell)[:2] == sign + chr(position.glyphs[cell])
        assert [row[1::2] for row in player.board] == position.rows()
