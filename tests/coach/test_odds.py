"""The reason for a percentage: every figure on the page, against a count of all layouts."""

import re
from collections import Counter
from fractions import Fraction
from math import prod

from hypothesis import example, given, settings

from minesweeper_tui.coach.cells import why
from minesweeper_tui.engine import Position
from minesweeper_tui.wording.game import percent
from minesweeper_tui.wording.hints import cell_pages
from minesweeper_tui.wording.pages import Voice, text_of
from tests.support import brute_force
from tests.support.play import lattice

ROWS = ["#" * 9] * 3 + ["####1####", "###2#####"] + ["#" * 9] * 4
TWO_CASES = Position.from_text("\n".join(ROWS), 10)


def reason(position, x, y, spoken=False):
    pages = cell_pages(Voice(position, spoken=spoken), why(position, position.grid.cell(x, y)))
    return [page for page in pages if page.title.startswith("Why")]


def value(written):
    return sum(prod(map(Fraction, term.split(" x "))) for term in written.split(" + "))


def test_two_cases_are_counted_and_then_weighed():
    counted, weighed = reason(TWO_CASES, 4, 4)
    assert counted.sentences[1:] == [
        "With 2 mines there are 10 ways, and ? is a mine in 5 of them.",
        "With 3 mines there are 50 ways, and ? is a mine in none of them.",
    ]
    assert weighed.sentences[1:] == [
        "A way with 2 mines is 7.5 times as likely as one with 3.",
        "So all the ways count as 10 x 7.5 + 50 = 125.",
        "Those with a mine at ? count as 5 x 7.5 = 37.5, which is 30% of that.",
    ]
    assert Counter(weighed.marks.values()) == {"?": 1, "~": 11}
    assert "(4,4) is a mine in 5 of them" in text_of(reason(TWO_CASES, 4, 4, spoken=True))


def test_away_from_the_numbers_the_mines_left_over_are_shared_out():
    # Beside the numbers lie (2 * 75 + 3 * 50) / 125 mines.
    assert reason(TWO_CASES, 1, 1)[0].sentences[1:] == [
        "Of the board's 10 mines, 2.4 are beside numbers on average.",
        "That leaves 7.6 for 67 cells, which is 11%.",
    ]


def test_numbers_elsewhere_bear_on_the_weights():
    # The rest of the row holds 3 mines in 6 + 4 ways, and 2 mines in 4 + 1.
    text = text_of(reason(Position.from_text("#1#1##1#1#####", 4), 1, 1))
    assert "A way with 1 mine is 2 times as likely as one with 2." in text


def test_a_long_sum_is_not_shown():
    position, _ = lattice(9)
    assert "too long to show" in text_of(reason(position, 1, 9))


def check_share(text, cell, position, risks):
    _, clues = brute_force.clues_of(position)
    away = set(risks).difference(*(near for _, near in clues.values()))
    beside, left, cells = re.search(r", (\S+) \w+ beside.* leaves (\S+) for (\d+)", text).groups()
    assert cell in away
    assert int(cells) == len(away)
    assert value(beside) + value(left) == position.mines
    assert abs(value(left) - sum(risks[each] for each in away)) <= 0.0501
    return value(left) / len(away)


def check_ways(text, cell, marked, layouts):
    ways = Counter(frozenset(layout & marked) for layout in layouts)
    told = re.findall(r"With (\d+) mines? there \w+ (\d+) ways?, and \? is (.*?)\.", text)
    assert {int(mines) for mines, _, _ in told} == set(map(len, ways))
    shown = dict(re.findall(r"with (\d+) mines? is (?:about )?(\S+) times", text))
    mined = every = 0
    for mines, number, where in told:
        these = [way for way in ways if len(way) == int(mines)]
        hits = sum(cell in way for way in these)
        assert int(number) == len(these)
        alone = "a mine in it" if hits else "safe in it"
        assert where == (alone if number == "1" else f"a mine in {hits or 'none'} of them")
        weight = value(shown.get(mines, "1"))
        assert abs(weight - ways[these[0]] / min(ways.values())) <= 0.0501
        mined, every = mined + hits * weight, every + len(these) * weight
    if not shown:
        assert f"the chance is {mined} in {every}," in text
    else:
        sums = re.findall(r"count as (.*?)(?:\. |, )", text)
        assert [set(map(value, each.split(" = "))) for each in sums] == [{every}, {mined}]
    return mined / every


@settings(max_examples=60)
@given(brute_force.small_positions)
@example(Position.from_text("####\n#1##\n##2#\n####", 4))
@example(Position.from_text("#1#1##1#1#####", 4))
def test_every_figure_is_true_and_they_add_up_to_the_percentage(position):
    layouts, risks = brute_force.fitting_layouts(position), brute_force.risks(position)
    for cell in (cell for cell, risk in risks.items() if 0 < risk < 1):
        pages = reason(position, *cell)
        text, odds = text_of(pages), percent(float(risks[cell]))
        if "too long to show" in text:
            assert f"a mine in {odds} of them" in text
            continue
        if "That leaves" in text:
            total = check_share(text, cell, position, risks)
        else:
            marked = {position.grid.xy(c) for c, mark in pages[0].marks.items() if mark in "?~"}
            total = check_ways(text, cell, marked, layouts)
        assert percent(float(total)) == odds
        assert text.endswith((f"which is {odds}.", f"which is {odds} of that."))
