"""The board as it is drawn: its tiles, its labels, its marks and the odds."""

import re
from itertools import product

import pytest

from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.ui.board.geometry import Geometry
from minesweeper_tui.ui.events import Click, Notice, Resize
from minesweeper_tui.ui.frame import Style, on
from minesweeper_tui.wording.game import TO_ASCII
from tests.support.boards import SMALL
from tests.support.player import Player
from tests.support.snapshots import plain_digits

WINDOW_FOR_TILE = {
    (2, 1): (20, 12),
    (3, 1): (30, 14),
    (3, 2): (60, 16),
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
        ("intermediate", (110, 36), (5, 2)),
        ("expert", (200, 50), (5, 2)),
        ("expert", (120, 40), (3, 2)),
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
    width, height = (3, 1) if (size, colours) == ((3, 2), 8) else size  # too narrow for a box
    assert tile(player) == (width, height)
    found = {
        (glyph.start(), row): glyph[0]
        for row, line in enumerate(plain_digits("\n".join(player.board)).split("\n"))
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
    analysis, figured = analyze(player.game.position), 0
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
    marks, position = player.model.screen.advice.marks(), player.game.position
    assert tile(player) == (2, 1)
    assert len(marks) > 1
    for cursor in {cell + step for cell in marks for step in (-1, 0, 1)}:
        player.at(*position.grid.xy(cursor))
        for cell, (sign, _) in marks.items():
            assert shown(player, cell)[:2] == sign + chr(position.glyphs[cell])
        assert [row[1::2] for row in player.board] == position.rows()


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert", "1d"])
def test_every_level_shows_whole_in_every_window_from_80x24_to_240x66(level):
    grid = LEVELS[level].grid
    for width, height in product(range(80, 241), range(24, 67)):
        at = Geometry(grid, width, height)
        assert (at.columns, at.rows) == (grid.width, grid.height)
        half_rows = 1 - at.tile_height % 2
        assert at.top + grid.height * at.tile_height + half_rows < height, (width, height)
        assert at.left + grid.width * at.tile_width <= width, (width, height)
        assert at.ruler >= 1


def test_the_last_row_of_intermediate_is_as_tall_as_the_others():
    for height in (34, 35, 36):
        rows = Player(level="intermediate", size=(120, height)).board
        assert len(rows) == (33 if height == 36 else 16)


def large_tile(player, x, y):
    return [row[7 * x - 7 : 7 * x] for row in player.board[3 * y - 3 : 3 * y]]


def test_a_large_tile_draws_its_number_its_flag_and_its_mine():
    player = Player("*_* ___ *__", size=(60, 15), win=WinRule.CLEAR).click(2, 2)
    assert large_tile(player, 2, 2) == ["┏ ╺━┓ ┓", "┃  ━┫ ┃", "┗ ╺━┛ ┛"]
    assert large_tile(player.at(3, 3), 3, 3) == ["┏━━━━━┓", "┃  #  ┃", "┗━━━━━┛"]
    player.click(1, 1, "right").click(3, 1)
    assert large_tile(player, 1, 1) == [" ▗▄▄▄▄ ", " ▐ F   ", " ▐     "]
    assert large_tile(player, 1, 3) == ["  ▄▄▄  ", "   M   ", "  ▄▄▄  "]


def test_the_corner_holds_a_letter_and_hides_neither_the_number_nor_the_cursor():
    player = Player("*_* ___ *__", size=(60, 15)).click(2, 2).press("e")
    assert large_tile(player, 2, 2) == ["A ╺━┓ ┓", "┃  ━┫ ┃", "┗ ╺━┛ ┛"]


def test_without_utf_8_large_tiles_keep_plain_digits():
    player = Player("*_* ___ *__", size=(60, 15)).on_terminal(256, unicode=False).click(2, 2)
    assert large_tile(player, 2, 2)[1] == "  [3]  "
    assert player.text.translate(TO_ASCII).isascii()


@pytest.mark.parametrize("fade", [True, False])
def test_a_number_fades_once_it_has_no_work_and_is_marked_for_too_many_flags(fade):
    player = Player("*____*_*", size=(30, 14), settings={"fade": fade}).click(3, 1)

    def faded(x):
        column, row = player.model.screen.pane.viewport.spot(player.game.grid.cell(x, 1))
        return player.frame.styles[row][column] in (on(Style.FADED, Style.OPEN + t) for t in (0, 1))

    assert (faded(2), faded(5)) == (False, False)
    player.click(1, 1, "right")
    assert (faded(2), faded(5)) == (fade, False)
    over = Player("_*___*", size=(30, 14)).click(3, 1).click(2, 1, "right").click(4, 1, "right")
    assert over.cells == "# F x1 [F] # #"
