"""Puzzles meet their levels, by a brute-force checker that shares nothing with their maker."""

from functools import cache
from itertools import combinations, product

import pytest

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.puzzles import LEVELS, puzzle

# Side, mines, the largest stop, and the least number of stops of that size.
ROWS = {
    1: (5, 8, 0, 0),
    2: (5, 9, 2, 1),
    3: (6, 13, 2, 3),
    4: (7, 18, 2, 5),
    5: (5, 10, 3, 1),
    6: (6, 14, 3, 2),
    7: (6, 14, 4, 1),
    8: (7, 19, 3, 3),
    9: (7, 19, 4, 2),
    10: (7, 19, 5, 1),
}
# Level, seed, layout and position. Players share these by level and seed, so they never change.
PINNED = [
    (1, 11, "**___ __**_ _____ _**_* ____*", "##### #3### #344# ###3# #####"),
    (2, 3, "___** _**__ _*___ __*_* *___*", "##3## ###3# ##43# ##### ##1##"),
    (
        3,
        6,
        "*__*__ ___*** ______ *__**_ *____* ***___",
        "##2#42 ###### ##2### ###### ##3### ######",
    ),
    (
        4,
        5,
        "_*****_ __*_**_ _*_____ **_____ __**__* _**___* ____*__",
        "1#####2 ###5### ###2##1 ####### ####### 1###### ##2###1",
    ),
    (5, 2, "*__** ___*_ __**_ _***_ ____*", "##### ####4 ##### 1###3 12#3#"),
    (
        6,
        2,
        "_*_*__ *____* __**__ _**_** *__**_ ____*_",
        "##2### #3#3## ###### ###6## ###### 11#3#2",
    ),
    (
        7,
        7,
        "_***_* __**__ _*____ _____* __*___ *****_",
        "1###3# #4##3# ###### 1##1## ###### ######",
    ),
    (
        8,
        0,
        "_____*_ _**____ **____* *****_* _______ _***__* __**_*_",
        "12##### ###1### ####### ####### ##6#### 1###### #######",
    ),
    (
        9,
        4,
        "*___*** _**____ **_***_ _____** ___*___ _*____* _*__*_*",
        "####### 4###5## ######3 ####### ####### #####3# #####3#",
    ),
    (
        10,
        11,
        "___*___ *_**_** *__**__ _*_____ _____*_ ***___* __**_**",
        "####### #3##### #4##### 2#2#### ##3#### ####### 2###2##",
    ),
]
made = cache(puzzle)


def cells_of(board, glyphs):
    rows = enumerate(str(board).split(), 1)
    return {(x, y) for y, row in rows for x, glyph in enumerate(row, 1) if glyph in glyphs}


def near(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)} - {cell}


def proved_by(clues):
    """The cells that are alike in every way to lay mines for these clues."""
    ways, seen = [frozenset()], frozenset()
    for cells, needs in clues:
        ways = [
            way.union(more)
            for way in ways
            if (left := needs - len(way & cells)) >= 0
            for more in combinations(cells - seen, left)
        ]
        seen |= cells
    return (seen - frozenset.union(*ways)) | frozenset.intersection(*ways)


def connected(clues):
    reached = set(clues[0][0])
    for _ in clues:
        reached.update(*(cells for cells, _ in clues if cells & reached))
    return all(cells <= reached for cells, _ in clues)


def stops_of(posed):
    """Each stop's size, the cells known there, and the cells that it proves."""
    mines, safe = cells_of(posed.layout, "*"), cells_of(posed.layout, "_")
    known = cells_of(posed.position, "12345678")
    while safe - known:
        groups = {frozenset(near(cell) & (mines | safe) - known) for cell in known & safe}
        clues = [(cells, len(cells & mines)) for cells in groups if cells]
        for size in range(1, 6):
            proofs = filter(connected, combinations(clues, size))
            if proved := set().union(*map(proved_by, proofs)):
                break
        assert proved
        if size > 1:
            yield size, known, proved
        known = known | proved


@pytest.mark.parametrize(("level", "seed", "layout", "position"), PINNED)
def test_a_level_and_a_seed_give_the_same_puzzle_for_good(level, seed, layout, position):
    posed = made(level, seed)
    assert str(posed.layout).split() == layout.split()
    assert posed.position.rows() == position.split()


@pytest.mark.parametrize(
    ("level", "seed"), [*(pin[:2] for pin in PINNED), *product(range(1, 6), (-1, 10**30))]
)
def test_a_puzzle_meets_its_level(level, seed):
    side, total, largest, at_least = ROWS[level]
    posed = made(level, seed)
    mines, opened = cells_of(posed.layout, "*"), cells_of(posed.position, "12345678")
    assert (posed.layout.width, posed.layout.height, posed.layout.start) == (side, side, None)
    assert len(mines) == posed.position.mines == total
    assert 5 <= len(opened) == side * side - len(cells_of(posed.position, "#")) <= 8
    assert not opened & mines
    assert all(posed.position.glyph(*cell) == str(len(near(cell) & mines)) for cell in opened)
    assert all(near(cell) & mines for cell in cells_of(posed.layout, "_"))

    stops = list(stops_of(posed))
    assert posed.stops == tuple(size for size, _, _ in stops)
    assert max(posed.stops, default=0) == largest
    assert posed.stops.count(largest) >= at_least


def test_every_level_is_pinned():
    assert [pin[0] for pin in PINNED] == list(LEVELS) == list(ROWS)


def test_any_whole_number_is_a_seed_of_its_own():
    assert len({puzzle(2, seed).layout for seed in (0, 1, -1, 10**5000)}) == 4


def test_a_report_can_cancel_the_search():
    def cancel(share):
        assert 0 <= share < 1
        if share > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        puzzle(10, 0, cancel)


@pytest.mark.parametrize("level", [0, 11])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(InputError, match=f"from 1 to 10, not {level}"):
        puzzle(level, 0)
