"""Resuming in line mode, and the words that tell where a game stands."""

import re

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper, refusal

BOARD = "*__\n___\n__*\n"


def said(*arguments, typed=""):
    result = minesweeper(*arguments, typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


@pytest.fixture
def play(board_file):
    return lambda typed, board=BOARD: said("--brief", "--board", board_file(board), typed=typed)


@pytest.mark.parametrize("mode", ["--plain", "--brief"])
def test_a_game_is_resumed_and_counted_once(play, mode):
    assert play("3 1\nf 1 1\nquit\n")[-1].endswith("minesweeper --brief --resume")
    lines = said(mode, "--resume", typed="1 3\n")
    assert "1 mine left. 1 flag, and 4 covered cells." in lines
    assert lines[-2].startswith("I won " if mode == "--plain" else "Time: ")
    assert lines[-1].startswith("You win")
    (game,) = said("history", "--brief")
    words = r"Game 1, started .*: 3 by 3 with 2 mines, won in [\d.]+ seconds, assisted\."
    assert re.fullmatch(words, game)


def test_the_clock_runs_from_the_opened_board_and_goes_on_from_where_it_was_left(monkeypatch):
    now = [0]

    def slow_typist(_):
        now[0] += 100
        return next(typed)

    monkeypatch.setattr("minesweeper_tui.cli.lines._now", lambda: now[0])
    monkeypatch.setattr(
        "minesweeper_tui.plain.commands.Dialogue.answer", lambda _, q: slow_typist(q)
    )
    typed = iter(["status", "quit", "status", "quit"])
    lines = [*said("--brief", "--daily"), *said("--brief", "--resume")]
    times = [line for line in lines if line.startswith("Time")]
    assert times == [f"Time: {seconds} seconds." for seconds in (100, 200, 300)]


def test_only_quitting_a_game_in_progress_tells_how_to_resume(play):
    assert "--resume" not in "".join(play("quit\n") + play("3 1\n"))


def test_with_no_game_to_resume_it_says_so():
    result = minesweeper("--plain", "--resume")
    assert "no game to resume" in result.stderr
    assert "Width: " in result.stdout


@pytest.mark.parametrize("option", [["--level", "expert"], ["--daily"], ["--seed", "0"]])
def test_resume_takes_no_board(option):
    assert f"takes no {option[0]}" in refusal("--plain", "--resume", *option)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("column 3", "Column 3: row 1 is blank; 2 shows 1; 3 is covered."),
        ("column 4", "Sorry, that is off the board: x must be from 1 to 3, not 4."),
        ("column", "Sorry, column takes one number, such as column 1."),
        ("numbers", "The 2 at (2,2) needs 2 mines among 5 covered cells."),
        ("f 1 1\nnumbers", "The 1 at (2,1) needs no more mines among 1 covered cell."),
        ("f 2 3\nf 1 1\nf 1 2\nnumbers", "The 2 at (2,2) has 1 flag too many."),
        ("numbers 1 3", "No number from (1,3) on has a covered neighbour."),
        ("dig 1 1", "Sorry, type a move or a command, not 'dig'; help lists them."),
    ],
)
def test_words_about_the_board(play, typed, answer):
    assert answer in play(f"3 1\n{typed}\n")


def test_a_long_list_of_numbers_comes_in_parts(play):
    board = "\n".join(glyph * 40 for glyph in "__*")
    lines = play("1 1\nnumbers\nnumbers 31 2\n", f"{board}\n{'_' * 40}")
    assert "For more, type numbers 31 2." in lines
    assert sum(" needs " in line for line in lines) == 40


def test_the_first_question_takes_a_level():
    lines = said("--brief", typed="Expert\nstatus\n")
    assert "30 columns and 16 rows, with 99 mines." in lines


def test_a_question_mark_from_the_full_screen_is_heard_as_a_covered_cell(monkeypatch):
    def heard(*marked):
        session = Session(Options().on(Layout.from_text(BOARD)))
        session.deal_and_play(Action.REVEAL, session.grid.cell(3, 1), unwatched)
        for cell in marked * 2:  # a flag, and then a question mark
            session.deal_and_play(Action.MARK, session.grid.cell(*cell), unwatched)
        assert session.game.position.glyphs.count(b"?") == len(marked)
        monkeypatch.setattr(Store, "resume", lambda _: session)
        lines = said("--brief", "--resume", typed="look 1 2\nlook 2 2\nrow 3\ncolumn 1\nnumbers\n")
        return [line for line in lines if not line.startswith("Time")]

    assert heard((1, 2), (2, 3)) == heard()
