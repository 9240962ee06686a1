import json
import zlib
from itertools import combinations, product

import pytest

from minesweeper_tui.deal import grades
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.grades import Need, grade, stops
from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Level, Options
from minesweeper_tui.engine import Layout, deal
from tests.formats.test_samples import SAMPLES
from tests.support.boards import around, mine_set

GRADES = SAMPLES / "grades.json"


def needs(layout, start=None):
    return [stop.need for stop in stops(layout, start or layout.start)]


def dealt(name, difficulty, seed, report=lambda _: None):
    level = LEVELS.get(name) or Level.from_size(name)
    first = level.grid.centre
    found = first_deal(
        Options(level, Deal.NO_GUESS, seed=seed, difficulty=Difficulty(difficulty)), first, report
    )
    assert (found.layout.mines, found.layout.mask[first]) == (level.mines, 0)
    return found.layout.starting_at(first)


def agreed(cells, choices):
    """The cells that all these sets of mines agree on."""
    choices = list(choices)
    return {cell for cell in cells if len({cell in choice for choice in choices}) == 1}


def meeting(clues):
    """Every set of mines, among the clues' own cells, that meets them."""
    choices, seen = [set()], set()
    for number, cells in clues:
        new = sorted(cells - seen)
        choices = [
            choice | set(more)
            for choice in choices
            if number >= len(choice & cells)
            for more in combinations(new, number - len(choice & cells))
        ]
        seen |= cells
    return choices


def proved_by(clues):
    return agreed(set().union(*(cells for _, cells in clues)), meeting(clues))


def needs_by_brute_force(layout, start):
    """The definition of the stops, with no code from the solver."""
    size, mines = (layout.grid.width, layout.grid.height), mine_set(layout)
    board = set(product(range(1, size[0] + 1), range(1, size[1] + 1)))
    unknown, found = board - {start}, []
    while unknown & mines and unknown - mines:
        near = [set(around(*cell, *size)) & unknown for cell in sorted(board - unknown - mines)]
        clues = [(len(cells & mines), cells) for cells in near if cells]
        proved = set().union(*(proved_by([clue]) for clue in clues))
        if not proved and (proved := set().union(*map(proved_by, combinations(clues, 2)))):
            found.append("pair")
        if not proved:
            every = map(set, combinations(unknown, len(unknown & mines)))
            fitting = (m for m in every if all(len(m & cells) == n for n, cells in clues))
            proved = agreed(unknown, fitting)
            if not proved - mines:
                return [*found, "guess"]
            found.append("deep" if proved_by(clues) - mines else "count")
        unknown -= proved
    return found


def test_stops_agree_with_brute_force():
    seen = set()
    for seed in range(400):
        layout = deal(5, 4, 3 + seed % 3, kind="opening", first=(1, 1), seed=seed)
        expected = needs_by_brute_force(layout, (1, 1))
        assert needs(layout, layout.grid.cell(1, 1)) == expected, seed
        seen.update(expected)
    assert seen == set(Need)


@pytest.mark.skipif(not GRADES.exists(), reason="MINESWEEPER_SAMPLES names no samples")
def test_the_samples_have_their_stops_and_grades():
    for sample in json.loads(GRADES.read_text()):
        layout = Layout.from_text("\n".join(sample["layout"]))
        found = grade(layout, layout.start)
        assert (needs(layout), found and found.difficulty) == (sample["stops"], sample["grade"])


@pytest.mark.parametrize(
    ("rows", "expected", "text"),
    [
        ("S__*", [], "easy"),
        ("S_*__", [], "easy"),
        ("S__ ___ *_* ___", ["pair"], "medium"),
        ("S_*_*", ["guess"], "None"),
        ("S_ __ *_", ["guess"], "None"),
        ("S__ __* _*_", ["deep"], "hard"),
    ],
)
def test_small_boards_have_their_grades(rows, expected, text):
    layout = Layout.from_text("\n".join(rows.split()))
    assert needs(layout) == needs_by_brute_force(layout, (1, 1)) == expected
    assert str(grade(layout, layout.start)) == text


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_the_easier_grades_are_dealt_without_the_counter(level, difficulty):
    for seed in range(12):
        found = set(needs(dealt(level, difficulty, seed)))
        assert found == ({"pair"} if difficulty == "medium" else set())


@pytest.mark.parametrize(
    ("level", "difficulty", "seed", "checksum"),
    [
        ("beginner", "easy", 2, 3365391735),
        ("beginner", "hard", 1, 1193938652),
        ("intermediate", "medium", 2, 2966048460),
        ("intermediate", "evil", 1, 3319532176),
        ("expert", "easy", 1, 2683835486),
        ("expert", "medium", 3, 1946877093),
        ("expert", "hard", 1, 2265300042),
        ("expert", "evil", 1, 1555534003),
    ],
)
def test_a_seed_gives_the_same_graded_board_for_good(level, difficulty, seed, checksum):
    layout = dealt(level, difficulty, seed)
    assert grade(layout, layout.start).difficulty == difficulty
    assert zlib.crc32(str(layout).encode()) == checksum


@pytest.mark.parametrize(
    ("size", "wanted", "nearest"),
    [
        ("5x5/1", "evil", "easy"),
        ("1d", "hard", "easy"),
        ("4x4/7", "evil", None),
        ("16x16/120", "evil", None),
        ("60x60/700", "evil", None),
    ],
)
def test_a_search_ends_at_its_limit_with_the_nearest(monkeypatch, size, wanted, nearest):
    monkeypatch.setattr(grades, "_WORK", 200_000)
    progress = []
    layout = dealt(size, wanted, 1, progress.append)
    found = grade(layout, layout.start).difficulty
    assert found != wanted
    assert nearest in (None, found)
    assert progress == sorted(progress)
    assert 0.9 < progress[-2] < progress[-1] == 1
