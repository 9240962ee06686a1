"""Real games are drawn at many sizes, and read back."""

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine import InputError, Layout
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.ui.events import Paste, Resize
from minesweeper_tui.wording.game import TO_ASCII
from tests.support.boards import SMALL
from tests.support.player import Player

WINDOWS = [(66, 24), (80, 24), (100, 26), (110, 36), (120, 40), (160, 45), (200, 50), (250, 70)]
LEVELS = ["beginner", "intermediate", "expert", "1d", Level(Grid(5, 5), 4)]


def copies(player):
    """The screen's lines in each window, as solid tiles, boxes and ASCII boxes.

    Those with large digits are held to being refused, and left out.
    """
    for size in WINDOWS:
        for colours in (256, 8):
            lines = player.on_terminal(colours).send(Resize(*size)).frame.text
            if player.geometry.tile_height < 3:
                yield lines
            else:
                assert_refused_as_large(lines)
                assert_refused_as_large(player.board)
        yield [line.translate(TO_ASCII) for line in player.on_terminal(8, False).frame.text]


def assert_refused_as_large(lines):
    with pytest.raises(InputError, match=r"press z .* Copy .* last --format position"):
        reading(lines, 10)


def reading(lines, mines=None):
    return read("\n".join(lines).encode(), mines=mines)


@pytest.mark.parametrize("level", LEVELS, ids=str)
@pytest.mark.parametrize("keys", ["", "tab f i i i", "tab i i i right", "L f left", "L e i"])
def test_the_screen_and_its_rows_are_the_position(level, keys):
    player = Player(level=level, seed=5).press("space", *keys.split())
    position = player.game.position
    for lines in copies(player):
        at = player.geometry
        assert reading(lines).position == position
        assert reading(line.strip() for line in lines).position == position
        for rows in (lines[at.top : at.top + at.depth], player.board):
            assert reading(rows, position.mines).position == position


@pytest.mark.parametrize(("level", "seed"), [("beginner", 2), ("intermediate", 1), ("expert", 2)])
def test_odds_are_covered_cells(level, seed):
    player = Player(level=level, seed=seed).press("space", "o")
    odds, position = analyze(player.game.position), player.game.position
    figured = next(cell for cell in sorted(odds.frontier) if 0 < odds.risk(cell) < 1)
    player.at(*position.grid.xy(figured))
    for lines in copies(player):
        assert reading(lines).position == position
        try:
            found = reading(player.board, position.mines).position
        except InputError:
            continue
        assert found == position


@pytest.mark.parametrize("end", [Player.clear, Player.blunder])
def test_a_finished_game_gives_its_layout(end):
    player = end(Player(seed=1).press("space").wait(30))
    for lines in copies(player):
        assert reading(lines).layout == player.game.layout


@pytest.mark.parametrize("grid", [Grid(100, 9), Grid(9, 60), Grid(100, 1)], ids=str)
@pytest.mark.parametrize("keys", [("home", "pgup"), ("end", "pgdn")])
def test_a_scrolled_board_is_refused(grid, keys):
    lines = Player(level=Level(grid, 9)).press(*keys).frame.text
    for copied in (lines, lines[1:]):
        with pytest.raises(InputError, match="does not show the whole board"):
            reading(copied)


def test_a_screen_that_lost_a_row_or_its_spacing_is_refused():
    lines = Player(seed=1).press("space").frame.text
    for damaged in (lines[:10] + lines[12:], lines[:-5], [" ".join(x.split()) for x in lines]):
        with pytest.raises(InputError):
            reading(damaged)


def test_row_numbers_that_could_be_clues_are_refused():
    with pytest.raises(InputError, match="cells or row numbers"):
        reading(["1  #  # [#]", "2  #  #  #"], 2)


def test_a_screen_with_stacked_labels_and_marks_on_both_sides():
    lines = [
        " Minesweeper   Custom 12x2   fixed board           Mines 2   Time 0:07",
        "                        1 1 1",
        "      1 2 3 4 5 6 7 8 9 0 1 2",
        "   1  _ _(1)#*# # # # # # # #",
        "   2  _[_]1+#+# # # # # # # F",
    ]
    position = reading(lines).position
    assert (position.rows(), position.mines) == (["__1#########", "__1########F"], 3)


@pytest.mark.parametrize("sign", "+*?~!-xAB")
def test_any_mark_may_stand_left_of_a_glyph(sign):
    rows = [f" 1 2{sign}#{sign}F{sign}#", f" _ 1>#{sign}#{sign}#"]
    assert reading(rows, 3).position.rows() == ["12#F#", "_1###"]


def test_a_wrong_flag_is_no_mine():
    player = Player(SMALL).click(1, 1).click(4, 1, "right").click(3, 1)
    for lines in copies(player):
        assert reading(lines).layout == Layout.from_text(SMALL)


def with_too_many_flags(**options):
    player = Player(seed=5, **options).press("space")
    position = player.game.position
    for cell in position.grid.cells():
        if position.glyphs[cell] == ord("#") and position.around(cell, b"1"):
            player.click(*position.grid.xy(cell), "right")
    return player


@pytest.mark.parametrize("show_clock", [True, False])
def test_too_many_flags_and_a_hidden_clock_change_nothing(show_clock):
    player = with_too_many_flags(settings={"show_clock": show_clock})
    for lines in copies(player):
        assert "x1" in "".join(lines)
        assert reading(lines).position == player.game.position


@pytest.mark.parametrize("rows", [[" _ 1x1 F", " _x1 F F"], ["_  1 x1  F", "_ x1  F  F"]])
def test_the_mark_for_too_many_flags_is_no_flag_even_without_the_cursor(rows):
    assert reading(rows, 3).position.rows() == ["_11F", "_1FF"]


@pytest.mark.parametrize("rows", [["1!1", "###"], ["1 ! 1", "# # #"]])
def test_a_typed_exclamation_mark_is_still_a_flag(rows):
    assert reading(rows, 1).position.rows() == ["1F1", "###"]


@pytest.mark.parametrize("size", [(120, 35), (160, 45), (200, 55)])
@pytest.mark.parametrize("colours", [8, 256])
def test_any_two_large_tiles_with_a_number_are_refused(size, colours):
    player = with_too_many_flags(size=size).on_terminal(colours)
    board, (width, height) = player.board, (player.geometry.tile_width, player.geometry.tile_height)
    assert height >= 3
    for y, row in enumerate(player.game.position.rows()):
        for x in (x for x in range(8) if row[x : x + 2].strip("#_F")):
            piece = [line[x * width : (x + 2) * width] for line in board[y * height :][:height]]
            assert_refused_as_large(piece)
            assert_refused_as_large([piece[height // 2]])


def test_large_tiles_pasted_into_the_study_board_say_how_to_copy():
    player = Player(seed=5, size=(120, 35)).press("space")
    copied = player.text
    assert "choose Copy in its menu" in player.press("z").send(Paste(copied)).panel


def test_a_table_in_heavy_lines_is_no_large_tile():
    rows = ["┏━━━┳━━━┓", "┃ 1 ┃ # ┃", "┣━━━╋━━━┫", "┃ # ┃ # ┃", "┗━━━┻━━━┛"]
    assert reading(rows, 1).position.rows() == ["1#", "##"]


@pytest.mark.parametrize("level", LEVELS, ids=str)
def test_the_counter_is_found_with_the_clock_hidden(level):
    player = Player(level=level, seed=5, settings={"show_clock": False, "large_cells": False})
    position = player.press("space", "tab", "f").game.position
    for size in WINDOWS:
        assert reading(player.send(Resize(*size)).frame.text).position == position


def test_the_counter_is_found_in_the_bar_with_the_clock_hidden():
    lines = [" Custom 4x2   Mines 1", "    1 2 3 4", " 1  _[1]# #", " 2  _ 1 F #"]
    assert reading(lines).position.mines == 2
