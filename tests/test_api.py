"""The public Python API agrees with the commands, and stays light."""

import json
import subprocess
import sys

import pytest

import minesweeper_tui as ms
from minesweeper_tui.engine import deal
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper


def midgame(seed):
    game = ms.Game.on(ms.generate(16, 16, 40, seed=seed))
    for x, y in ms.analyze(game.position).safe:
        game.reveal(x, y)
    return game.position


def loaded_by(program):
    command = [sys.executable, "-c", f"import sys; {program}; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True, cwd=ROOT).split())


def test_the_solver_loads_on_first_use_and_without_curses_or_sqlite():
    assert "minesweeper_tui.solver" not in loaded_by("import minesweeper_tui")
    loaded = loaded_by(
        "from minesweeper_tui import *; layout = generate(9, 9, 10); grade(layout); "
        "explain(Game.on(read(share_code(layout)).layout).position)"
    )
    assert "minesweeper_tui.solver" in loaded
    assert not {"curses", "_curses", "sqlite3", "_sqlite3"} & loaded


def test_every_declared_name_is_there_and_in_the_manual():
    page = (ROOT / "docs" / "library.md").read_text()
    assert [name for name in ms.__all__ if not getattr(ms, name) or f"`{name}" not in page] == []
    assert set(ms.__all__) <= set(dir(ms))
    assert not hasattr(ms, "solve")


@pytest.mark.parametrize("header", ["", "16x16x40\n"])
@pytest.mark.parametrize("seed", range(3))
def test_analyze_and_explain_give_what_the_json_has(seed, header):
    text = f"{header}{midgame(seed)}\n"
    told = json.loads(minesweeper("analyze", "-", "--explain", "--json", typed=text).stdout)
    position = ms.read(text).position
    found = ms.analyze(position)
    risks = [found.risk(x, y) for y in range(1, 17) for x in range(1, 17)]
    ours = {
        **{name: getattr(found, name) for name in ("safe", "mines", "best", "exact")},
        "steps": [step._asdict() for step in ms.explain(position)],
    }
    assert json.loads(json.dumps(ours)) == {name: told[name] for name in ours}
    assert all(isinstance(cell, tuple) for cell in found.safe + found.mines)
    rows = told["probabilities"] or [[None] * 256]
    assert risks == pytest.approx([risk for row in rows for risk in row])


@pytest.mark.parametrize("difficulty", [None, "easy", "hard"])
def test_generate_gives_the_board_of_the_command(difficulty):
    layout = ms.generate(16, 16, 40, difficulty=difficulty, seed=7)
    wanted = ("--difficulty", difficulty) if difficulty else ()
    printed = minesweeper("generate", "--level", "intermediate", "--seed", 7, *wanted).stdout
    assert printed.split() == str(layout).split()
    assert (layout.width, layout.height, layout.mines) == (16, 16, 40)
    assert ms.grade(layout) == (difficulty or "easy")


def test_a_share_code_reads_back_as_text_or_bytes():
    layout = ms.generate(9, 9, 10, seed=1)
    code = ms.share_code(layout)
    assert ms.read(code).layout == ms.read(f"{code}\r\n".encode()).layout == layout


def test_what_a_text_lacks_is_none():
    assert ms.read("3x1x1\n_1#").layout is None
    assert ms.read("__*\n___").position is None


def test_a_position_without_a_total_has_0_mines():
    assert ms.read("11#\n###").position.mines == 0


def test_an_analysis_prints_what_it_found():
    found = ms.analyze(ms.read("4x1x1\n_1##").position)
    assert repr(found) == "Analysis(safe=[(4, 1)], mines=[(3, 1)], exact=True)"


def test_a_whole_count_of_mines_may_be_a_float():
    assert ms.generate(10, 10, 100 * 0.2, seed=1) == ms.generate(10, 10, 20, seed=1)


def test_bbbv_counts_openings_and_lone_numbers():
    assert ms.bbbv(ms.Layout.from_text("___*_*")) == 2
    assert ms.bbbv(ms.Layout.from_text("S__*_*")) == 2


def test_a_layout_that_needs_a_guess_has_no_grade():
    assert ms.grade(ms.Layout.from_text("S__*\n____")) is None


def test_undo_takes_back_moves_down_to_the_start_cell():
    game = ms.Game.on(ms.Layout.from_text("S_*_*_"))
    start = game.position
    game.flag(3, 1)
    game.reveal(5, 1)
    assert game.outcome is ms.Outcome.LOST
    assert game.undo()
    assert (game.outcome, game.mines_left) == (ms.Outcome.UNFINISHED, 1)
    assert game.undo()
    assert not game.undo()
    assert game.position == start


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ms.read(""), "empty"),
        (lambda: ms.analyze(ms.read("__*").position), "a Position is needed"),
        (lambda: ms.explain("1#"), "a Position is needed, not str"),
        (lambda: ms.grade(None), "a Layout is needed"),
        (lambda: ms.bbbv(None), "a Layout is needed"),
        (lambda: ms.share_code(None), "a Layout is needed"),
        (lambda: ms.analyze(ms.read("3x1x1\n2##").position), "impossible"),
        (lambda: ms.analyze(ms.read("3x1x1\n1##").position).risk(4, 1), "4"),
        (lambda: ms.generate(9, 9, 81), "mines"),
        (lambda: ms.generate(9, 9, 81 * 0.15), "whole number"),
        (lambda: deal(9, 9, 10.5), "whole number"),
        (lambda: ms.generate(9, 9, 10, difficulty=2), "evil"),
        (lambda: ms.read(ROOT / "board.txt"), "text or bytes are needed, not .*Path"),
        (lambda: ms.generate(0, 9, 1), "width"),
        (lambda: ms.generate(9, 9, 10, difficulty="brutal"), "evil"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ms.InputError, match=cause):
        call()


def test_a_piece_keeps_its_cut_when_it_is_printed_and_read_again():
    piece = ms.read("cut: top, right\n1#\n##").position
    assert str(piece) == "cut: top, right\n1#\n##"
    assert ms.read(str(piece)).position == piece
