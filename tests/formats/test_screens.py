"""Real games are drawn at many sizes, and read back."""

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine import InputError, Layout
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.ui.events import Resize
from minesweeper_tui.wording.game import TO_ASCII
from tests.support.boards import SMALL
from tests.support.player import Player

WINDOWS = [(66, 24), (80, 24), (100, 26), (120, 35), (160, 45), (200, 50), (250, 70)]
LEVELS = ["beginner", "intermediate", "expert", "1d", Level(Grid(5, 5), 4)]


def copies(player):
    """The screen's lines in each window, as solid tiles, boxes and ASCII boxes."""
    for size in WINDOWS:
        yield player.on_terminal(256).send(Resize(*size)).frame.text
        yield player.on_terminal(8).frame.text
        yield [line.translate(TO_ASCII) for line in player.frame.text]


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
    odds, position = player.model.screen.moves.advice.odds.analysis, player.game.position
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
