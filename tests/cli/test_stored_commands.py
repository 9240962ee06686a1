import json

import pytest

from tests.support.boards import SMALL
from tests.support.commands import minesweeper, refusal


def answer(*arguments):
    return json.loads(minesweeper(*arguments, "--json").stdout)


def test_line_mode_records_its_games_and_always_starts_a_new_one(board_file):
    board = ("--plain", "--board", board_file(SMALL))
    minesweeper(*board, typed="1 1\n")
    assert " _ " not in minesweeper(*board).stdout
    minesweeper(*board, typed="1 1\nf 4 2\nundo\nredo\n3 3\n1 4\n")
    assert [line.split()[5] for line in minesweeper("history").stdout.splitlines()] == [
        "lost",
        "unfinished",
    ]
    assert answer("stats").items() >= {"played": 1, "won": 0}.items()
    expected = {
        "width": 6,
        "height": 4,
        "mines": 3,
        "outcome": "lost",
        "bbbv": 5,
        "solved_bbbv": 2,
        "openings": 3,
        "clicks": 4,
    }
    assert {name: answer("replay")[name] for name in expected} == expected
    assert answer("replay", "1")["outcome"] == "unfinished"
    kinds = [reveal["kind"] for reveal in answer("replay", "last")["review"]["reveals"]]
    assert kinds == ["first", "needless guess", "needless guess"]
    assert "A needless guess" in minesweeper("replay").stdout


def test_line_mode_can_undo_a_loss_where_the_mines_stay_hidden(home, board_file):
    home.mkdir()
    (home / "settings.toml").write_text("show_mines = false")
    out = minesweeper("--plain", "--board", board_file("___*"), typed="4\nundo\n1\n").stdout
    assert out.index("You lose") < out.index("You win")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay", "no game in the history yet"),
        ("replay 7", "no game 7"),
        ("--daily --seed 1", "--seed"),
        ("--theme pink", "dark, light"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_the_daily_board_is_the_same_for_everyone():
    assert (
        len({minesweeper("generate", "--daily", "--level", "expert").stdout for _ in range(3)}) < 3
    )
