import json
import shutil
from contextlib import closing

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.events import Tick
from minesweeper_tui.ui.screens.replay import watch_again
from tests.support.boards import SMALL
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player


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


def test_the_columns_of_stats_line_up_beside_a_long_name(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-3.db", home / "games.db")
    table = minesweeper("stats").stdout.split("\n\n")[1].splitlines()
    heading, *rows = (line for line in table if "recent times" not in line)
    assert "no-guess+quick" in "".join(rows)
    assert {row.index("%") + 1 for row in rows} == {heading.index("Rate") + len("Rate")}
    assert max(map(len, rows)) == len(heading) <= 80


@pytest.mark.parametrize(
    ("action", "x", "subject", "other"),
    [("reveal", 7, 7, 3), ("flag", 3, 3, 7), ("flag-around", 2, 3, 7), ("chord", 6, 7, 3)],
)
def test_a_pause_explains_the_move_that_ended_it(home, action, x, subject, other):
    layout = Layout.from_text("__*_*___*__*_")
    session = Session(Options().on(layout))
    # This leaves two things to see: cell 3 is a mine, and cell 7 is safe.
    opening = [(Action.REVEAL, 1), (Action.REVEAL, 4), (Action.REVEAL, 6), (Action.FLAG, 5)]
    for each, at in opening:
        session.deal_and_play(each, layout.grid.cell(at, 1), unwatched)
    session.clock.seconds = 7
    session.play(Action(action), layout.grid.cell(x, 1))
    with closing(Store(str(home))) as store:
        store.leave(session)
    (pause,) = answer("replay")["review"]["pauses"]
    assert (pause["action"], pause["cell"], pause["pause_seconds"]) == (action, [x, 1], 7)
    assert f"cell {subject}" in pause["text"].split(". ")[1].lower()
    assert f"cell {other}" not in pause["text"].split(". ")[1].lower()
    assert pause["text"] in " ".join(minesweeper("replay").stdout.split())


@pytest.mark.parametrize(("keys", "pauses"), [((), 1), (("i",), 0), (("e",), 0), (("o",), 0)])
def test_reading_help_is_no_pause_in_a_stored_game(home, keys, pauses):
    with closing(Store(str(home))) as store:
        Player("__*_*__", store=store).press("space", *keys).wait(7).press("end", "f")
    assert len(answer("replay")["review"]["pauses"]) == pauses
    assert minesweeper("replay").stdout.count("A pause") == pauses


def test_only_a_resumed_game_is_greeted_as_left(home):
    with closing(Store(str(home))) as store:
        Player("__*_*__", store=store).press("space", "end", "f")
    with closing(Store(str(home))) as store:
        player, session = Player(store=store), store.resume()
        player.model.begin(session)
        assert "as you left it" in player.send(Tick(0)).text
        watch_again(player.model, session=session)
        player.send(Tick(0)).press("end", "b")
        assert player.model.session is not session
        assert player.model.session.in_progress
        assert "as you left it" not in player.text
