"""The chapter on guessing, checked against a search of every layout and every line of play."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from random import Random
from textwrap import dedent, wrap

import pytest

from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.guessing import IDEAS, FindGuess, GuidedGuess, endgame_for
from minesweeper_tui.learn.symmetry import WAYS, turned_rows
from minesweeper_tui.learn.tutor import TYPED
from minesweeper_tui.wording.pages import GUESS, MARK, SUPPOSED_MINE, text_of
from tests.learn.pupil import Pupil
from tests.support.boards import around
from tests.support.brute_force import clues_of, supposing

SHOWN = TYPED._replace(reveal="Space", spoken=False)


class Truth:
    """An exercise's ways, and for each covered cell the ways that it is a mine in, and wins."""

    def __init__(self, exercise):
        self.position = position = exercise.posed
        covered, clues = clues_of(position)
        self.flags = {cell for cell in covered if position.glyph(*cell) == "F"}
        self.cells = [cell for cell in covered if cell not in self.flags]
        self.ways = list(self.layouts(covered, [*clues.values(), (position.mines, set(covered))]))
        self.right = set(map(position.grid.xy, exercise.cells))
        self.near = set().union(*(cells for _, cells in clues.values())) - self.flags
        self.mines = {cell: sum(cell in way for way in self.ways) for cell in self.cells}
        self.worth = cache(self.worth)
        self.wins = {cell: self.after(self.ways, cell) for cell in self.cells}

    def layouts(self, cells, clues):
        if all(0 <= number <= len(among) for number, among in clues):
            if not cells:
                yield frozenset()
                return
            for mine in (0, 1):
                for rest in self.layouts(cells[1:], supposing(clues, cells[0], mine)):
                    yield rest.union(cells[:mine])

    def shows(self, cell, way):
        return len(way.intersection(around(*cell, self.position.width, self.position.height)))

    def after(self, ways, cell):
        return sum(map(self.worth, self.split(ways, cell)))

    def split(self, ways, cell):
        parts = defaultdict(set)
        for way in ways:
            if cell not in way:
                parts[self.shows(cell, way)].add(way)
        return list(map(frozenset, parts.values()))

    def worth(self, ways):
        useful = [cell for cell in self.cells if self.split(ways, cell) not in ([], [ways])]
        return max((self.after(ways, cell) for cell in useful), default=1)


@cache
def endgame(idea, seed):
    return endgame_for(IDEAS[idea], Random(seed))


def posed(name, keys=SHOWN, seed=0):
    """A fresh exercise: the scene of an idea, or for an idea and a seed, what follows it."""
    rng = Random(seed)
    scene = isinstance(name, int)
    exercise = GuidedGuess(IDEAS[name], rng) if scene else FindGuess(endgame(*name), [], rng)
    exercise.keys = keys
    return exercise


@cache
def case(name):
    return (exercise := posed(name)), Truth(exercise)


FOUND = [(idea, seed) for idea in range(6) for seed in range(4)]
every_case = pytest.mark.parametrize("name", [*range(6), *FOUND], ids=str)
every_exercise = pytest.mark.parametrize("name", FOUND, ids=str)


def told(name, *, spoken=False):
    exercise = posed(name, TYPED if spoken else SHOWN)
    return exercise.task() if isinstance(name, int) else exercise.hint(0)


def marked(name, page, mark):
    grid = case(name)[0].posed.grid
    return {grid.xy(cell) for cell, sign in told(name)[page].marks.items() if sign == mark}


def figures(pages):
    text = re.sub(r"\(\d,\d\)|50/50|\(type \d \d\)", "", text_of(pages))
    return list(map(int, re.findall(r"\d+", text)))


@every_case
def test_the_right_cells_are_those_that_win_most(name):
    _, truth = case(name)
    assert truth.right == {c for c in truth.cells if truth.wins[c] == max(truth.wins.values())}
    assert truth.right == marked(name, -1, GUESS)
    assert truth.flags == frozenset.intersection(*truth.ways)
    assert (0 in truth.mines.values()) == (name in (4, *((4, seed) for seed in range(4))))


@every_case
def test_pages_fit_the_panel_and_name_the_cells_that_they_mark(name):
    grid, pages = case(name)[0].posed.grid, told(name)
    for page, heard in zip(pages, told(name, spoken=True), strict=True):
        assert len(page.title) <= 28
        assert len(wrap(text_of([page]), 28)) <= 10
        named = {found[1] for each in page.paragraphs for found in MARK.finditer(" ".join(each))}
        assert named == set(page.marks.values())
        assert set(re.findall(r"\(\d,\d\)", text_of([heard]))) == set(map(grid.name, page.marks))
        assert not re.search(r"[][{}@!~]", " ".join(heard.paragraphs[0]))
        assert figures([heard]) == figures([page])


def test_count_the_ways():
    _, truth = case(0)
    shown = [truth.flags | marked(0, page, SUPPOSED_MINE) for page in (1, 2, 3)]
    assert sorted(map(sorted, shown)) == sorted(map(sorted, truth.ways))
    (other,) = {truth.mines[cell] for cell in truth.cells if cell not in truth.right}
    ways, left = len(truth.ways), len(truth.ways[0] - truth.flags)
    assert figures(told(0)) == [left, ways, truth.mines[4, 1], ways, other, ways]


def test_fewer_mines_is_likelier():
    _, truth = case(1)
    ways = [way - truth.flags for way in truth.ways]
    one, two = ([way for way in ways if len(way & truth.near) == n] for n in (1, 2))
    assert set(two) == {frozenset(marked(1, page, SUPPOSED_MINE)) for page in (1, 2)}
    (shared,), (best,) = marked(1, 3, SUPPOSED_MINE), truth.right
    assert {shared} == marked(1, 0, "~") == marked(1, 4, "~")
    assert set(one) == {frozenset({shared, cell}) for cell in marked(1, 3, "~")}
    # The cells away from the numbers reverse the order of the two cases.
    assert len({way & truth.near for way in one}) < len(two) < len(one)
    counts = [len(two), 1, len(one), truth.mines[best], len(ways)]
    assert figures(told(1)) == [len(ways[0]), 3, 1, *counts]


def test_away_from_the_numbers():
    _, truth = case(2)
    near = truth.near
    assert (near, set(truth.cells) - near) == (marked(2, 0, "~"), truth.right)
    assert truth.flags | marked(2, 1, SUPPOSED_MINE) in truth.ways
    (beside,), (away,) = (
        {Fraction(truth.mines[cell], len(truth.ways)).as_integer_ratio() for cell in cells}
        for cells in (near, truth.right)
    )
    assert {len(way & near) for way in truth.ways} == {1}
    left = len(truth.ways[0] - truth.flags)
    assert figures(told(2)) == [left, *beside, len(truth.right), *away, *beside]


def test_a_true_fifty_fifty():
    _, truth = case(3)
    pair = truth.right
    assert pair == marked(3, 0, "~") == marked(3, 3, "~")
    one, other = (truth.flags | marked(3, page, SUPPOSED_MINE) for page in (1, 2))
    assert one in truth.ways
    assert one ^ other == pair
    for way in truth.ways:
        assert way ^ pair in truth.ways
        rest = set(truth.cells) - pair - way
        assert all(truth.shows(cell, way) == truth.shows(cell, way ^ pair) for cell in rest)
    assert all(2 * truth.wins[cell] == len(truth.ways) for cell in pair)
    assert figures(told(3)) == [len(one - truth.flags)]


def test_a_false_fifty_fifty():
    _, truth = case(4)
    ways = [truth.flags | marked(4, page, SUPPOSED_MINE) for page in (1, 2)]
    assert set(map(frozenset, ways)) == set(truth.ways)
    (safe,) = truth.right
    assert marked(4, 1, "+") == marked(4, 2, "+") == {safe}
    shown = [truth.shows(safe, way) for way in ways]
    assert figures(told(4)) == [len(ways[0] - truth.flags), *shown]


def test_a_guess_that_tells_you_more():
    _, truth = case(5)
    ways = [truth.flags | marked(5, page, SUPPOSED_MINE) for page in (1, 2, 3)]
    assert set(map(frozenset, ways)) == set(truth.ways)
    (middle,), (again,), (end,) = (marked(5, page, "-") for page in (1, 2, 3))
    (risk,) = set(truth.mines.values())
    shown = map(truth.shows, (middle, again, end, end), (*ways, ways[1]))
    wins = [truth.wins[end], len(ways), truth.wins[middle], len(ways)]
    assert figures(told(5)) == [len(ways[0] - truth.flags), risk, len(ways), *shown, *wins]


@every_exercise
def test_what_a_task_claims_is_true_and_finds_the_right_cells(name):
    _, truth = case(name)
    mines, right, away = truth.mines, truth.right, set(truth.cells) - truth.near
    safest = {cell for cell in mines if mines[cell] == min(mines.values())}
    assert right < set(truth.cells)
    match name[0]:
        case 0:
            assert (right, away) == (safest, set())
        case 1:
            assert right == safest - away
            cases = {way & truth.near for way in truth.ways}
            seems = {cell: sum(cell in case for case in cases) for cell in truth.near}
            assert min(seems[cell] for cell in truth.near - right) <= seems[min(right, key=yx)]
        case 2:
            assert right == safest == away
        case 3:
            assert len(right) == 2
            for way in truth.ways:
                assert way ^ right in truth.ways
                rest = set(truth.cells) - right - way
                assert all(truth.shows(c, way) == truth.shows(c, way ^ right) for c in rest)
        case 4:
            assert right == safest
            assert set(mines.values()) == {0, len(truth.ways) / 2}
            assert all(truth.wins[cell] == len(truth.ways) for cell in right)
        case 5:
            assert right < safest


def yx(cell):
    return cell[::-1]


@every_exercise
def test_the_figures_of_a_hint_are_true(name):
    _, truth = case(name)
    ((risk, most),) = {(truth.mines[cell], truth.wins[cell]) for cell in truth.right}
    assert figures(told(name)) == [len(truth.ways), *filter(None, [risk]), most]


@every_exercise
def test_a_guess_is_opened_and_judged_by_its_chance_whatever_was_under_it(name):
    _, truth = case(name)
    for seed, cell in enumerate(truth.cells * 3):
        exercise = posed(name, seed=seed)
        assert not exercise.task()[0].marks
        at = exercise.posed.grid.cell(*cell)
        mine = bool(exercise.game.layout.mask[at])
        reply = exercise.move(at, Action.REVEAL)
        assert reply.right == (cell in truth.right)
        assert exercise.game.over if mine else exercise.game.position.number(at) is not None
        said = reply.remark or text_of(reply.pages[:1])
        assert ("was a mine" in said, "was safe" in said) == (mine, not mine)
        counts = [len(truth.ways), *filter(None, [truth.mines[cell]]), truth.wins[cell]]
        assert figures(reply.pages[:1]) == counts


def test_each_scene_is_followed_by_an_exercise_until_it_is_right():
    pupil = Pupil().lesson("guess")
    for idea in IDEAS:
        assert idea.script.startswith(pupil.screen.reader.page.title)
        pupil.solve().onwards()
        wrong = min(pupil.exercise.odds.mines.keys() - pupil.exercise.cells)
        assert "Not quite" in pupil.play(wrong).panel
        assert text_of(pupil.onwards().screen.reader.pages) == idea.task
        pupil.solve().onwards()
    assert "Find the best guess" in text_of(pupil.screen.reader.pages)


def test_a_right_guess_is_never_called_proved():
    pupil = Pupil().learn().drill("guess").pass_round().onwards().solve()
    assert text_of(pupil.screen.reader.pages[:1]) == "No other guess wins more often."


def shape(position):
    """The covered cells alone, the same wherever they lie and however they are turned."""
    rows = [re.sub("[^#]", " ", row) for row in position.rows()]
    turned = (dedent("\n".join(map(str.rstrip, turned_rows(rows, way)))) for way in WAYS)
    return min(each.strip("\n") for each in turned)


def test_practice_has_many_shapes_and_no_safe_cell():
    exercises = [guessing.practice(None, Random(seed)) for seed in range(12)]
    assert len({shape(each.posed) for each in exercises}) >= 9
    assert all(all(Truth(each).mines.values()) for each in exercises)


def test_the_search_for_a_drill_is_bounded(monkeypatch):
    monkeypatch.setattr(guessing, "_MOST_GAMES", 20)
    monkeypatch.setattr(guessing, "_CELLS", ())
    assert "Sorry, no position to guess in was found." in Pupil().learn().drill("guess").prose
