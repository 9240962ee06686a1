from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Done, Key, Working
from minesweeper_tui.wording.pages import (
    ASKED,
    GROUPS,
    GUESS,
    MINE,
    SAFE,
    SUPPOSED_MINE,
    SUPPOSED_SAFE,
)
from tests.support.player import Player

ROW = "S_*__*__*_"


def test_each_press_gives_one_more_step():
    player = Player(ROW).at(4, 1).press("space", "home", "i")
    assert player.panel == "Hint There is a safe move."
    assert "i read on" in player.frame.text[-1]
    assert "A1" not in player.cells
    assert "A1 # B1" in player.press("i").cells
    assert "A1 *#" in player.press("i").cells
    assert "1 +#" in player.at(3, 1).press("f").cells
    assert "safe" not in player.at(5, 1).press("space").text


def test_the_key_line_says_read_on_for_as_long_as_there_is_more():
    player = Player("*__").at(2, 1).press("space", "i")
    assert "you have to guess." in player.panel
    assert "i read on" in player.frame.text[-1]
    assert "i hint" in player.press("i").frame.text[-1]


def test_e_asks_anew_and_only_i_reads_on():
    player = Player("*__").at(2, 1).press("space", "left", "e")
    answer = player.panel
    assert player.press("e").panel == answer
    assert player.press("i").panel.endswith("the chance is 1 in 2, which is 50%.")
    assert player.press("i").panel.startswith("In doubt: it could be a mine")


def test_a_hint_scrolls_to_its_clues():
    player = (
        Player(level=Level(Grid(100, 60), 900)).at(1, 1).press("space", "end", "pgdn", "i", "i")
    )
    assert "A" in player.cells


def test_odds_show_on_the_cells_and_in_the_panel():
    player = Player(ROW).at(4, 1).press("space", "o", "end")
    assert player.cells == "_ 1 *# 1 +# # # # # [#]"
    assert "here: 40.0%" in player.panel
    assert "Away from the numbers: 25.0%" in player.at(5, 1).press("space", "end").panel
    assert "*" not in player.press("o").text


def test_two_layouts_that_look_alike_give_the_same_hints_and_odds():
    one, other = (Player(board).press(*"oii").frame for board in ("S_*_*__", "S_*___*"))
    assert (one.text, one.styles) == (other.text, other.styles)


def test_the_fallback_is_announced():
    player = Player(level=Level(Grid(8, 8), 62)).press("space")
    assert "No no-guess board was found, so the deal is fair" in player.panel
    assert "fair" in player.frame.text[0]


def test_keys_typed_during_a_deal_wait_for_it():
    player = Player()
    for key in ("space", "left"):
        program.update(player.model, Key(key))
    assert player.cursor == (5, 5)
    player.send(Done(player.model.task.work(lambda done: None)))
    assert (player.cursor, player.game.position.glyph(5, 5)) == ((4, 5), "_")


def test_a_slow_deal_shows_progress_and_can_be_cancelled():
    player = Player()
    for event in (Key("space"), Working(0.5)):
        program.update(player.model, event)
    assert "Dealing [==========          ] 50%   esc cancel" in player.text
    assert "Cancelled." in player.press("esc").text
    assert player.game.log == []


def test_help_lists_each_sign_of_a_page_once():
    signs = [SAFE, MINE, GUESS, ASKED, SUPPOSED_MINE, SUPPOSED_SAFE]
    assert len({*signs, *GROUPS}) == len(signs) + len(GROUPS)
    shown = Player().press("?", "i").text.partition("Marks on the board")[2].split()
    assert [shown.count(mark) for mark in (GROUPS, *(f"{sign}#" for sign in signs))] == [1] * 7
