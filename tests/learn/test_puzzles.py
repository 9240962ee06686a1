"""Playing puzzles: on the screen, by line and on paper."""

import json
from calendar import timegm

import pytest

from minesweeper_tui.engine.game import Action, Game, Move
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.learn.kinds import ClearBoard
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.series import Wanted, daily
from minesweeper_tui.ui.screens.exercise import open_puzzles
from minesweeper_tui.wording.pages import text_of
from tests.learn.answers import covered, sure_action
from tests.learn.pupil import Pupil
from tests.support.in_process import minesweeper, refusal


def at_puzzle(level=None, seed=1, **options):
    pupil = Pupil(**options)
    open_puzzles(pupil.model, level and Wanted(level, seed))
    return pupil.wait(0)


def lucky_cell(game):
    """A safe cell that nothing proves safe."""
    safe = (cell for cell in covered(game.position) if not game.layout.mask[cell])
    return next(cell for cell in safe if sure_action(game.position, cell) is None)


def test_a_lucky_guess_is_stopped_and_costs_the_clean_solve_but_not_the_puzzle():
    pupil = at_puzzle()
    for _ in range(3):
        pupil.solve().onwards()
    game = pupil.exercise.game
    before = game.position
    assert pupil.play(lucky_cell(game)).panel.startswith("Stopped")
    assert (game.position, bool(pupil.screen.reader.page.marks)) == (before, True)
    assert "your puzzle level does not rise. It is 1." in pupil.solve().panel
    assert "level 1" in pupil.onwards().text
    assert "In a puzzle, you guessed here" in pupil.press("esc").learn().choose("Today").panel
    assert (pupil.shown, "the number marked A" in pupil.panel) == (before, True)
    assert pupil.store.history.statistics(0).played == 0


def test_three_clean_solves_go_up_a_level_and_a_hinted_one_changes_nothing():
    pupil = at_puzzle()
    assert "1 in a row" in pupil.solve().panel
    assert "You used a hint" in pupil.onwards().press("i").solve().panel
    assert "2 in a row" in pupil.onwards().solve().panel
    assert "Your puzzle level is now 2" in pupil.onwards().solve().panel
    assert "Puzzle, level 2" in at_puzzle(store=pupil.store).text


def test_a_flag_is_never_judged():
    pupil = at_puzzle(2)
    game = pupil.exercise.game
    mine, safe = game.layout.mine_cells()[0], lucky_cell(game)
    assert pupil.play(mine, Action.FLAG).panel == pupil.play(safe, Action.FLAG).panel
    assert pupil.cells.count("F") == 2
    assert "No hint and no guess" in pupil.play(safe, Action.FLAG).solve().panel


def test_an_unfinished_puzzle_comes_back_with_its_miss_also_after_the_daily_one():
    pupil = at_puzzle().press("+", "+", "c")
    game = pupil.exercise.game
    pupil.play(lucky := lucky_cell(game)).play(lucky, Action.FLAG).press("esc")
    assert "Daily puzzle" in pupil.press("m", "down", "down", "left", "space").text
    again = at_puzzle(store=pupil.store, seed=9)
    assert again.shown == game.position
    again.play(lucky, Action.FLAG)
    assert "One guess was stopped" in again.solve().panel


def test_a_begun_puzzle_is_given_up_only_after_a_question():
    pupil = at_puzzle(2)
    pupil.play(lucky_cell(pupil.exercise.game), Action.FLAG)
    assert "Give this one up for puzzle level 3?" in pupil.press("+").panel
    assert "level 2" in pupil.press("j").frame.text[0]
    assert "level 3" in pupil.press("+", "y").frame.text[0]


def test_one_key_plays_single_numbers_from_level_3_and_stops_where_thought_begins():
    assert "from puzzle level 3 up" in at_puzzle(2).press("E").panel
    pupil = at_puzzle(3)
    game = pupil.exercise.game
    while not pupil.press("E").exercise.game.over:
        position = game.position
        for cell in filter(position.number, position.grid.cells()):
            need = position.number(cell) - len(position.around(cell, b"F"))
            assert (free := len(position.around(cell, b"#"))) == 0 or 0 < need < free
        pupil.play(*next((c, a) for c in covered(position) if (a := sure_action(position, c))))
    assert "No hint and no guess" in pupil.panel


def test_the_first_hint_only_letters_numbers_and_scratch_marks_are_wiped_by_one_key():
    pupil = at_puzzle(5)
    assert set(pupil.press("i").screen.reader.page.marks.values()) <= set("ABCDEGH")
    first, second, *_ = covered(pupil.exercise.game.position)
    pupil.screen.pane.cursor = first
    pupil.press("!").screen.pane.cursor = second
    cells = pupil.press("!", "!").cells
    assert (cells.count("!#"), cells.count("-#")) == (1, 1)
    assert pupil.press("x").cells == cells
    assert not set(pupil.press("u").cells) & set("!-")


def test_c_only_chords_as_in_a_game():
    pupil = at_puzzle(3)
    before = pupil.exercise.game.position
    assert "needs 3 more flags" in pupil.press("c").panel
    pupil.screen.pane.cursor = next(iter(covered(before)))
    assert pupil.press("c").exercise.game.position == before
    assert not pupil.exercise.missed


def test_the_end_names_the_ideas_the_command_and_offers_the_hardest_step():
    pupil = at_puzzle(5, 7).solve()
    assert "minesweeper puzzle --level 5 --seed 7" in pupil.text
    assert "three or more numbers together" in pupil.panel or "what-if" in pupil.panel
    assert pupil.press("i").panel.startswith("Hardest step")
    assert len(pupil.screen.reader.pages[-1].step.places) >= 3
    assert "#" in pupil.cells


def test_a_solved_puzzle_leads_to_the_next():
    assert "Your puzzle" in at_puzzle().solve().onwards().panel


def test_the_daily_puzzle_rises_from_monday_to_sunday():
    monday = timegm((2026, 12, 21, 0, 0, 0)) // 86_400
    assert [daily(monday + n).level for n in range(7)] == [2, 3, 4, 5, 6, 8, 10]


@pytest.mark.parametrize("mode", ["--plain", "--brief"])
def test_a_puzzle_is_solved_by_line_and_kept_between_runs(mode):
    pupil, moves = at_puzzle(2, 4, store=None), []
    game = pupil.exercise.game
    while not game.over:
        cell = next(
            c for c in covered(game.position) if sure_action(game.position, c) is Action.REVEAL
        )
        moves.append("{} {}".format(*game.grid.xy(cell)))
        game.reveal(*game.grid.xy(cell))
    command = "puzzle", "--level", 2, "--seed", 4, mode
    assert "Solved" not in minesweeper(*command, typed=f"{moves[0]}\nlevel 99\nodd\n").stdout
    said = minesweeper(*command, typed="\n".join([*moves[1:], "hint"]) + "\n").stdout
    assert "No hint and no guess" in said
    assert "minesweeper puzzle --level 2 --seed 4" in said
    assert "Hardest step" in said


def test_the_json_and_the_sheet_hold_the_same_puzzles_as_their_seeds():
    options = "puzzle", "--level", 2, "--seed", 5, "--count", 2
    found = json.loads(minesweeper(*options, "--json").stdout)["puzzles"]
    assert [each["layout"] for each in found] == [str(puzzle(2, s).layout).split() for s in (5, 6)]
    answer = json.loads(minesweeper("analyze", "-", "--json", typed=found[0]["position"]).stdout)
    assert answer["safe"]
    assert all(found[0]["layout"][y - 1][x - 1] == "_" for x, y in answer["safe"])
    sheet, key = minesweeper(*options, "--print").stdout.split("Answer key (* is a mine)")
    assert ("Puzzle 2: level 2, 9 mines" in sheet, "*" in sheet, key.count("*")) == (
        True,
        False,
        18,
    )


@pytest.mark.parametrize(
    "options", ["--level 11", "--count 2", "--daily --seed 1", "--count 1001 --json"]
)
def test_options_that_cannot_be_met_are_refused(options):
    assert options.split()[0].strip("-") in refusal("puzzle", *options.split())


def clearing(layout, *opened):
    layout = Layout.from_text(layout)
    game = Game(layout.grid, layout.mines)
    for index, at in enumerate(opened):
        game.apply(Move(Action.REVEAL, layout.grid.cell(*at), 0, None if index else layout))
    return ClearBoard(game), layout.grid


def test_a_stopped_reveal_of_a_sure_mine_says_that_it_is_one():
    referee, grid = clearing("_*_\n**_\n___", (1, 1))
    assert "must be a mine" in text_of(referee.move(grid.cell(2, 2), Action.REVEAL).pages)


def test_a_hint_asks_no_more_than_one_number_where_one_is_enough():
    opened = (1, 1), (4, 1), (1, 2), (4, 2), (5, 2), *((x, 3) for x in range(1, 6)), (2, 4)
    referee, grid = clearing("_**_*\n_**__\n_____\n*__*_\n*____", *opened)
    assert [page.title for page in referee.hint(grid.cell(1, 1))] == ["Hint", "Hint: find a mine"]
