"""The chapter on guessing, checked against a search of every layout and every line of play."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from random import Random
from textwrap import wrap

import pytest

from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.guessing import guess_drill, scenes, why_worse
from minesweeper_tui.wording.pages import GUESS, MARK, SUPPOSED_MINE, Voice, text_of
from tests.learn.pupil import Pupil
from tests.support.boards import around
from tests.support.brute_force import clues_of, supposing

SCENES = scenes()


class Truth:
    """A drill's ways, and for each covered cell the ways that it is a mine in, and wins."""

    def __init__(self, drill):
        self.position = position = drill.position
        covered, clues = clues_of(position)
        self.flags = {cell for cell in covered if position.glyph(*cell) == "F"}
        self.cells = [cell for cell in covered if cell not in self.flags]
        self.ways = list(self.layouts(covered, [*clues.values(), (position.mines, set(covered))]))
        self.right = set(map(position.grid.xy, drill.cells))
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
def case(name):
    drill = SCENES[name] if isinstance(name, int) else guess_drill(Random(name))
    return drill, Truth(drill)


DRILLS = [f"seed {number}" for number in range(10)]
every_case = pytest.mark.parametrize("name", [*range(6), *DRILLS])


def told(name, *, spoken=False):
    drill, _ = case(name)
    return drill.argue(Voice(drill.position, spoken=spoken))


def marked(name, page, mark):
    grid = case(name)[0].position.grid
    return {grid.xy(cell) for cell, sign in told(name)[page].marks.items() if sign == mark}


def figures(pages):
    text = re.sub(r"\(\d,\d\)|50/50", "", text_of(pages))
    return list(map(int, re.findall(r"\d+", text)))


@every_case
def test_the_right_cells_are_those_that_win_most(name):
    _, truth = case(name)
    assert truth.right == {c for c in truth.cells if truth.wins[c] == max(truth.wins.values())}
    assert truth.right == marked(name, -1, GUESS)
    assert truth.flags == frozenset.intersection(*truth.ways)
    assert (0 in truth.mines.values()) == (name == 4)


@every_case
def test_pages_fit_the_panel_and_name_the_cells_that_they_mark(name):
    grid, pages = case(name)[0].position.grid, told(name)
    for page, heard in zip(pages, told(name, spoken=True), strict=True):
        move = " Your move: reveal the ? cell." if page is pages[-1] else ""
        assert len(page.title) <= 28
        assert len(wrap(text_of([page]) + move, 28)) <= 10
        named = {found[1] for each in page.paragraphs for found in MARK.finditer(" ".join(each))}
        assert named == set(page.marks.values())
        assert set(re.findall(r"\(\d,\d\)", text_of([heard]))) == set(map(grid.name, page.marks))
        assert not re.search(r"[][{}?!~]", " ".join(heard.paragraphs[0]))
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
    one, two = ([way for way in ways if len(way & marked(1, 0, "~")) == n] for n in (1, 2))
    assert two == [marked(1, 1, SUPPOSED_MINE)]
    assert set(one) == {frozenset({*marked(1, 2, SUPPOSED_MINE), c}) for c in marked(1, 2, "~")}
    for cell in truth.right:
        assert truth.wins[cell] == len(ways) - truth.mines[cell] == len(one)
    assert figures(told(1)) == [len(ways[0]), 1, 2, len(two), len(one), len(one), len(ways)]


def test_away_from_the_numbers():
    drill, truth = case(2)
    near = set().union(*(cells for _, cells in clues_of(drill.position)[1].values())) - truth.flags
    assert (near, set(truth.cells) - near) == (marked(2, 0, "~"), truth.right)
    assert truth.flags | marked(2, 1, SUPPOSED_MINE) in truth.ways
    (beside,), (away,) = (
        {Fraction(truth.mines[cell], len(truth.ways)).as_integer_ratio() for cell in cells}
        for cells in (near, truth.right)
    )
    (held,), left = {len(way & near) for way in truth.ways}, len(truth.ways[0] - truth.flags)
    assert figures(told(2)) == [left, held, *beside, len(truth.right), *away, *beside]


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
    assert figures(told(3)) == [len(one - truth.flags), len(one & pair)]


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


@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_has_a_wide_margin_and_true_figures(name):
    _, truth = case(name)
    ways, wrong = len(truth.ways), set(truth.cells) - truth.right
    ((risk, most),) = {(truth.mines[cell], truth.wins[cell]) for cell in truth.right}
    next_most = max(truth.wins[cell] for cell in wrong)
    assert len(truth.right) < len(wrong)
    assert (most - next_most) / ways >= 0.15
    left = len(truth.ways[0] - truth.flags)
    assert figures(told(name)) == [left, ways, risk, most, ways, next_most]
    assert ("riskier" in text_of(told(name))) == all(truth.mines[cell] > risk for cell in wrong)


@every_case
@pytest.mark.parametrize("spoken", [False, True])
def test_a_wrong_reveal_is_told_what_it_gives_up(name, spoken):
    drill, truth = case(name)
    voice, grid, best = Voice(drill.position, spoken=spoken), drill.position.grid, min(truth.right)
    for cell in set(truth.cells) - truth.right:
        said = " ".join(why_worse(voice, drill, grid.cell(*cell)))
        riskier = truth.mines[cell] > truth.mines[best]
        counts = [truth.mines[cell], truth.mines[best]] * riskier
        counts = [*counts, truth.wins[cell], truth.wins[best]] if truth.mines[best] else counts[:1]
        assert re.findall(r"\d+%", said) == [f"{n / len(truth.ways):.0%}" for n in counts]
        assert ("tells you less" in said) != riskier
    for flag in truth.flags:
        assert why_worse(voice, drill, grid.cell(*flag))[0].endswith("is sure to be a mine.")


def test_the_search_for_a_drill_is_bounded(monkeypatch):
    monkeypatch.setattr(guessing, "_MOST_GAMES", 20)
    monkeypatch.setattr(guessing, "_MARGIN", 1)
    assert "Sorry, no position to guess in was found." in Pupil().learn().drill("guess").prose
