"""What the pages of the first six chapters claim, checked by brute force."""

from copy import deepcopy
from itertools import combinations
from random import Random

import pytest

from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.course import CHAPTERS, LESSONS, chapter_teaching
from minesweeper_tui.learn.kinds import ClearBoard, FindMove, FindRow, Guided, LargeBoard
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.runs import drill_of, pages_of
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.learn.what_if_bank import WHAT_IFS
from minesweeper_tui.play.clicks import next_single
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.wording.pages import text_of
from tests.learn.answers import covered, right_move, sure_action
from tests.learn.pupil import Pupil
from tests.support.brute_force import can_be_met, clues_of, supposing

TAUGHT = [name for name in CHAPTERS if name != "guess"]


def needs_of(position):
    """What each number still needs and where, and the same for the mine counter."""
    cells, clues = clues_of(position)
    flags = {cell for cell in cells if position.glyph(*cell) == "F"}
    needs = [(n - len(c & flags), c - flags) for n, c in clues.values() if c - flags]
    return needs, (position.mines - len(flags), set(cells) - flags)


def decided(clues):
    cells = set().union(*(cells for _, cells in clues))
    return {c for c in cells for mine in (0, 1) if not can_be_met(supposing(clues, c, mine))}


def fewest_numbers(needs, most=4):
    """The size of the smallest group that decides a cell. One with a stray number is not it."""
    for size in range(1, most + 1):
        for group in combinations(needs, size):
            strays = (a for a in group if not any(a[1] & b[1] for b in group if b is not a))
            if (size == 1 or not any(strays)) and decided(group):
                return size
    return None


def one_inside_another(needs):
    """Whether a number has all the cells of another, and either no mine more or one cell more."""
    pairs = ((a, b) for a in needs for b in needs if a[1] < b[1])
    return any(a[0] == b[0] or len(b[1] - a[1]) == 1 for a, b in pairs)


def counter_adds_nothing(needs, counter):
    beside = set().union(*(cells for _, cells in needs))
    return decided([*needs, counter]) & beside == decided(needs)


def check_claim(chapter, position):
    needs, counter = needs_of(position)
    if chapter == "count":
        assert fewest_numbers(needs, 2) is None
        assert decided([*needs, counter]) > decided(needs)
        return
    wanted = {"basics": [1], "inside": [2], "overlap": [2], "together": [3, 4], "what-if": [4]}
    assert fewest_numbers(needs) in wanted[chapter]
    assert chapter == "basics" or one_inside_another(needs) == (chapter == "inside")
    if chapter == "what-if":
        assert counter_adds_nothing(needs, counter)


def first_exercises(name, seed=1):
    rng = Random(seed)
    return [next(page(Learning([], []), 0, rng)) for page in pages_of(CHAPTERS[name])]


@pytest.mark.parametrize("name", TAUGHT)
def test_every_board_needs_its_chapters_idea_and_nothing_easier_gives_a_move(name):
    rng, lessons = Random(3), CHAPTERS[name].lessons
    found = [each for each in first_exercises(name) if isinstance(each, FindMove)]
    found += [drill_of(lesson, name, Learning([], []), rng) for lesson in lessons * 2]
    for exercise in found:
        check_claim(name, exercise.posed)
        assert not exercise.task()[0].marks


def test_no_three_numbers_decide_a_cell_in_any_position_of_the_bank():
    for rows in WHAT_IFS.split():
        position = Position.from_text(rows.replace("/", " "), LESSONS["what-if"].mines)
        assert fewest_numbers(needs_of(position)[0], 3) is None


@pytest.mark.parametrize("name", TAUGHT[1:])
def test_a_page_that_shows_a_move_is_right_and_is_soon_followed_by_one_to_find(name):
    pages = first_exercises(name)
    for page in pages:
        if isinstance(page, Guided):
            assert all(sure_action(page.posed, cell) for cell in page.cells)
            if name in ("together", "what-if"):
                check_claim(name, page.posed)
    kinds = "".join("s" if isinstance(page, Guided) else "f" for page in pages)
    assert kinds.startswith("s")
    assert "sss" not in kinds


def test_the_patterns_along_a_wall_are_asked_for_whole():
    rows = [each for each in first_exercises("overlap") if isinstance(each, FindRow)]
    assert [each.step.pattern for each in rows] == ["1-2-1", "1-2-2-1"]
    for row in rows:
        assert [row.move(*right_move(row)).right for _ in range(2)] == [None, True]


@pytest.mark.parametrize("name", [name for name in TAUGHT if CHAPTERS[name].puzzle_seeds])
def test_the_hints_of_a_chapters_puzzle_reach_its_idea_and_no_later_one(name):
    chapter, rng = CHAPTERS[name], Random(1)
    for seed in chapter.puzzle_seeds:
        found, used = puzzle(chapter.puzzle_level, seed), []
        board = ClearBoard(session_at(found.position, found.layout).game)
        while not board.game.over:
            position = board.game.position
            if name == "inside" and fewest_numbers(needs := needs_of(position)[0], 1) is None:
                assert one_inside_another(needs)
            steps = [page.step for page in board.hint(rng.choice(covered(position))) if page.step]
            used += steps
            for step in steps:
                for cell in set(step.mines + step.safe) & set(covered(board.game.position)):
                    action = Action.FLAG if cell in step.mines else Action.REVEAL
                    board.game.apply(Move(action, cell))
        assert chapter_teaching(used) is chapter


def test_the_large_board_gives_each_tip_once_and_only_when_it_is_true():
    (board,) = (each for each in first_exercises("count") if isinstance(each, LargeBoard))
    told = []
    while not board.game.over:
        pages = board.move(*(next_single(board.game) or right_move(board))).pages
        told += [page.title for page in pages]
        if pages and not board.game.over:
            needs = needs_of(board.game.position)[0]
            assert (fewest_numbers(needs, 1) is None) == (told[-1] == "Two numbers")
            assert "Chord" not in told[-1] or any(need == 0 for need, _ in needs)
    assert len(told) == len(set(told)) == 6
    assert all(word in text_of(pages) for word in ("easy", "medium", "hard"))


def test_a_what_if_takes_pencil_marks_and_any_proved_move_is_right():
    pupil = Pupil().lesson("what-if").solve().onwards()
    assert "press ! on a cell" in pupil.panel
    exercise = pupil.exercise
    pupil.screen.pane.cursor = covered(exercise.posed)[0]
    assert pupil.press("!").cells.count("!#") == 1
    for cell in covered(exercise.posed):
        if action := sure_action(exercise.posed, cell):
            assert deepcopy(exercise).move(cell, action).right
