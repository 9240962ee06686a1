from contextlib import closing

import pytest

from minesweeper_tui.storage.store import Store
from tests.support import commands
from tests.support.boards import SMALL
from tests.support.in_process import minesweeper


@pytest.fixture
def play(board_file):
    def run(board, *lines, options=()):
        typed = "".join(f"{line}\n" for line in lines)
        result = minesweeper("--plain", "--board", board_file(board), *options, typed=typed)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def test_it_asks_for_the_size_and_checks_every_answer():
    out = commands.minesweeper("--plain", typed="x\n0\n3\n\n1001\n2\n6\n0\n2\n").stdout
    assert out.splitlines()[:20] == [
        "** Minesweeper **",
        "Width: ",
        "Sorry, width must be a whole number, not 'x'.",
        "Width: ",
        "Sorry, width must be from 1 to 1000, not 0.",
        "Width: ",
        "Height: ",
        "Sorry, height must be a whole number, not ''.",
        "Height: ",
        "Sorry, height must be from 1 to 1000, not 1001.",
        "Height: ",
        "Mines: ",
        "Sorry, mines must be from 1 to 5 on a 3x2 board, not 6.",
        "Mines: ",
        "Sorry, mines must be from 1 to 5 on a 3x2 board, not 0.",
        "Mines: ",
        "",
        "    1  2  3",
        " 1  #  #  # ",
        " 2  #  #  # ",
    ]


@pytest.mark.parametrize("move", ["4 2 1", "f 4 2", "F 4,2", "4, 2, 1", "4\n2\n1", "f 4\n2"])
def test_ways_to_flag(play, move):
    assert " 2  #  #  #  F  #  # " in play(SMALL, move)


@pytest.mark.parametrize("move", ["3 1 0", "3 1", "3,1", "3\n1\n0", "f 3 1\n3 1"])
def test_ways_to_reveal(play, move):
    assert " 1  #  #  1  #  #  # " in play(SMALL, move)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7 1 0", "x must be from 1 to 6"),
        ("1 0 0", "y must be from 1 to 4"),
        ("-1 1", "x must be from 1 to 6"),
        ("1 1 2", "flag must be 0 (reveal) or 1 (flag)"),
        ("1 1 0 0", "a move is x y flag"),
        ("", "a move is x y flag"),
        ("\x1b[2J 1", r"not '\x1b[2J'"),
        ("9" * 9000, "too many digits"),
    ],
)
def test_a_bad_move_gets_one_reason_and_the_question_again(play, move, reason):
    *_, before, sorry, again = play(SMALL, move).splitlines()
    assert reason in sorry
    assert before == again


def test_the_classic_game_is_won_by_flagging_exactly_the_mines(play):
    moves = ["4 2 1", "1 4 1", "1 1 1", "5 4 1"]
    assert "You win" not in play(SMALL, *moves, options=["--win", "flags"])
    assert "\nYou win" in play(SMALL, *moves, "1 1 1", options=["--win", "flags"])


def test_the_one_dimensional_game(play):
    out = play("__*___*______*____*_", "10", "f 7", "3")
    assert " 1  #  #  #  #  #  #  F  1  _  _  _  _  1  #  #  #  #  #  #  # " in out
    assert "9 10 11" in out
    assert "\nYou lose. " in out


def test_help_and_quit(play):
    out = play(SMALL, "help", "quit", "1 1")
    for command in ("f x y", "look x y", "row y", "board", "odds", "explain x y", "new"):
        assert f"  {command}  " in out
    assert " _  _ " not in out


def test_pipes_fall_to_line_mode_with_a_notice():
    result = minesweeper("--level", "1d")
    assert result.stdout.startswith("** Minesweeper **\n")
    assert result.stderr == "minesweeper: input or output is not a terminal, so this is line mode\n"


@pytest.fixture
def hear(board_file):
    """The answer to each line typed, by ear."""

    def run(board, *lines):
        typed = "".join(f"{line}\n" for line in lines)
        result = minesweeper("--brief", "--board", board_file(board), typed=typed)
        assert (result.returncode, result.stderr) == (0, "")
        assert not set("#_") & set(result.stdout)
        return [each.strip() for each in result.stdout.split("Move: ")[1 : len(lines) + 1]]

    return run


def test_by_ear_a_move_is_answered_by_what_changed(hear):
    assert hear(SMALL, "1 1", "undo", "3 1", "f 4 2", "3 1", "f 4 2", "f 6 4", "6 4") == [
        "Opened 9 cells, within columns 1 to 3 and rows 1 to 3. 5 of them show a number.",
        "9 cells are covered again, within columns 1 to 3 and rows 1 to 3.",
        "(3,1) shows 1.",
        "Flagged (4,2). 2 mines left.",
        "Opened 9 cells, within columns 1 to 4 and rows 1 to 3. 5 of them show a number.",
        "Took the flag off (4,2). 3 mines left.",
        "Flagged (6,4). 2 mines left.",
        "Took the flag off (6,4). 3 mines left. (6,4) shows 1.",
    ]


def test_by_ear_a_game_ends_at_its_result_without_a_board(hear):
    (won,) = hear("\n".join(["_" * 60] * 59 + ["_" * 59 + "*"]), "1 1")
    assert [line.split()[0] for line in won.splitlines()] == ["Opened", "Time:", "You"]
    first, *verdict, last = hear(SMALL, "1 1", "4 2")[1].splitlines()
    assert (first, last) == ("(4,2) is a mine.", "You lose. You hit a mine at (4,2).")
    assert len(verdict) > 2
    assert max(map(len, verdict)) < 120


def test_look_and_row(hear):
    assert hear(SMALL, "1 1", "f 4 2", "LOOK 3,1", "row 2", "look 6 1")[2:] == [
        "(3,1) shows 1.\n1 covered neighbour: (4,1).\n1 flagged neighbour: (4,2).\n"
        "2 blank neighbours: (2,1) and (2,2).\nNext to it, (3,2) shows 1.",
        "Row 2: columns 1 and 2 are blank; 3 shows 1; 4 is flagged; 5 and 6 are covered.",
        "(6,1) is covered.\nAll 3 neighbours are covered.",
    ]


def test_the_questions_on_a_board_of_one_row(hear):
    look, row, odds, why = hear("__*___*_", "1", "look 7", "row", "odds", "why 3")[1:]
    assert look == "Cell 7 is covered.\n2 covered neighbours: cells 6 and 8."
    assert row == "Row 1: cell 1 is blank; 2 shows 1; 3 to 8 are covered."
    assert odds.splitlines() == [
        "No cell is sure to be safe.",
        "Mines with no flag yet: cell 3.",
        "20% chance of a mine: each cell that touches no number.",
    ]
    assert "cell 3" in why.lower()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("look", "look takes x and y"),
        ("why 3", "explain takes x and y"),
        ("look 7 1", "x must be from 1 to 6"),
        ("why 1 b", "y must be a whole number"),
        ("row", "row takes one number"),
        ("row 5", "y must be from 1 to 4"),
        ("new 3", "type new with nothing after it"),
    ],
)
def test_a_bad_question_is_refused(hear, line, reason):
    assert reason in hear(SMALL, line)[0]


@pytest.mark.parametrize(
    ("line", "assists"),
    [("odds", {"odds"}), ("why 1 1", {"hint"}), ("look 1 1\nrow 1\nboard", set())],
)
def test_odds_and_why_are_assists(home, line, assists):
    minesweeper("--plain", "--level", "expert", "--seed", 1, typed=f"9 9\n{line}\n")
    with closing(Store(str(home))) as store:
        assert store.load(1).assists == assists


def test_new_deals_another_board_and_keeps_the_game_left(home):
    out = minesweeper("--brief", "--level", "expert", typed="9 9\nnew\nboard\n9 9\n").stdout
    assert out.count("#") == 480
    with closing(Store(str(home))) as store:
        first, second = store.load(1), store.load(2)
    assert first.game.layout != second.game.layout
    assert (second.options.level, second.assists) == (first.options.level, set())


def test_the_classic_game_keeps_its_words_for_a_chord_that_cannot_act(play):
    assert "This 1 needs 1 more flag before it can open its cells." in play(SMALL, "3 1", "3 1")


def test_a_cell_may_be_typed_as_the_game_prints_it(play):
    typed = play(SMALL, "(3,1)", "look (1,1)", "f (1, 1)", options=["--brief"])
    assert typed == play(SMALL, "3 1", "look 1 1", "f 1 1", options=["--brief"])
    assert "Flagged (1,1)" in typed


@pytest.mark.parametrize("advice", ["odds", "why 3", "why 2", "4\nhint\nhint\nhint"])
def test_a_cell_that_was_called_a_mine_takes_a_second_try(play, advice):
    lines = "1", advice, "3"
    warned = play("__*__*__*_", *lines)
    assert ("That would open a mine." in warned, "You lose" in warned) == (True, False)
    assert "You lose" in play("__*__*__*_", *lines, "3")


def test_the_guard_stops_a_needless_guess_once(hear, home):
    # The 1 at (2,1) and the 1 at (1,1) prove (3,1) and (3,2) safe, so (5,2) is a needless guess.
    board, moves = "______\n*___*_", ("1 1", "2 1", "5 2")
    assert "You lose" in hear(board, *moves)[-1]
    (home / "settings.toml").write_text("guard = true")
    *_, first, second = hear(board, *moves, "5 2")
    assert first == "There is a sure move. Type it again to guess anyway."
    assert "You lose" in second
