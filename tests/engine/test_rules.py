import pytest

from minesweeper_tui.engine import Game, InputError, Layout, board, deal
from minesweeper_tui.engine.game import Action, Move
from tests.support.boards import SMALL, game, rows


def test_the_bits_are_where_the_rules_say():
    assert (board.MINE, board.FLAG, board.REVEALED) == (1, 2, 4)


def test_a_blank_floods_up_to_the_numbers():
    played = game(SMALL)
    played.reveal(1, 1)
    assert played.position.rows() == rows("__1### __1### 111### ######")


def test_the_flood_leaves_flags_alone_and_does_not_pass_them():
    played = game("______*")
    played.flag(3, 1)
    played.reveal(1, 1)
    assert str(played.position) == "__F####"


def test_a_flag_protects_its_cell_and_a_revealed_cell_takes_no_flag():
    played = game(SMALL)
    played.flag(4, 2)
    assert not played.reveal(4, 2)
    played.reveal(3, 1)
    assert not played.flag(3, 1)
    assert played.position.rows()[:2] == ["##1###", "###F##"]


def test_the_counter_goes_negative():
    played = game("*___")
    for x in (2, 3, 4):
        played.flag(x, 1)
    assert played.mines_left == -2


def test_a_mine_loses_and_ends_all_play():
    played = game("*_*__")
    played.reveal(1, 1)
    assert not played.reveal(2, 1)
    assert (played.outcome, str(played.position)) == ("lost", "M####")


@pytest.mark.parametrize("flags", [[], [(4, 2), (4, 3)]])
def test_a_chord_with_the_wrong_number_of_flags_opens_nothing(flags):
    played = game(SMALL)
    played.reveal(1, 1)
    for flag in flags:
        played.flag(*flag)
    assert not played.chord(3, 3)


def test_a_chord_opens_the_other_neighbours():
    played = game(SMALL)
    played.reveal(1, 1)
    played.flag(4, 2)
    played.chord(3, 3)
    assert played.position.rows() == rows("__1### __1F## 1112## #1_1##")


def test_a_wrong_flag_makes_a_chord_lose():
    played = game(SMALL)
    played.reveal(1, 1)
    played.flag(4, 1)
    played.chord(3, 1)
    assert (played.outcome, played.position.glyph(4, 2)) == ("lost", "M")


def test_flag_around_acts_only_where_every_covered_neighbour_is_a_mine():
    played = game("*_*__*")
    played.reveal(2, 1)
    played.reveal(5, 1)
    assert not played.apply(Move(Action.FLAG_AROUND, played.grid.cell(5, 1)))
    played.apply(Move(Action.FLAG_AROUND, played.grid.cell(2, 1)))
    assert str(played.position) == "F2F#1#"


@pytest.mark.parametrize(
    ("win", "by_clearing", "by_flags"),
    [("either", "won", "won"), ("clear", "won", "unfinished"), ("flags", "unfinished", "won")],
)
def test_the_two_ways_to_win(win, by_clearing, by_flags):
    cleared, flagged = game("___*", win), game("___*", win)
    cleared.reveal(1, 1)
    flagged.flag(4, 1)
    assert (cleared.outcome, flagged.outcome) == (by_clearing, by_flags)


def test_an_extra_flag_holds_back_the_win_until_it_is_taken_off():
    played = game("___*")
    played.flag(1, 1)
    played.flag(4, 1)
    assert played.outcome == "unfinished"
    played.flag(1, 1)
    assert played.outcome == "won"


def test_a_start_cell_is_opened_on_loading():
    assert str(game("S__*_*").position) == "__1###"


def test_the_log_replays_to_the_same_position():
    played, replayed = game(SMALL), game(SMALL)
    played.reveal(1, 1)
    played.flag(4, 2)
    played.chord(3, 3)
    for move in played.log:
        replayed.apply(move)
    assert replayed.position == played.position != game(SMALL).position


def test_the_largest_board_floods_without_recursion():
    played = Game.on(deal(1000, 1000, 1, kind="opening", first=(1, 1), seed=1))
    played.reveal(1, 1)
    assert played.outcome == "won"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("*", "at least 2 cells"),
        ("___", "mines must be from 1 to 2"),
        ("**", "mines must be from 1 to 1"),
        ("*__ __", "row 2 has 2 cells, but row 1 has 3"),
        ("*_x", "row 1, column 3: 'x'"),
        ("*_\x07", r"'\\x07'"),
        ("S*S", "at most one start"),
        ("*" + "_" * 1000, "width must be from 1 to 1000"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Layout.from_text(text)


def test_a_move_off_the_board_is_refused():
    with pytest.raises(InputError, match=r"\(7,1\) is off the board"):
        game(SMALL).reveal(7, 1)
