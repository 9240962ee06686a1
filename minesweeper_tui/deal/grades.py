"""How hard a layout is from its start cell, by the places where single clues run out."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.deal.options import Difficulty, Grade
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.clues import Clue, clues_by_cell
from minesweeper_tui.solver.knowledge import Knowledge
from minesweeper_tui.solver.playout import Playout

GRADED_AREA = 10_000
"""Beyond this, grading would take seconds."""
EVIL_STOPS = 3


class Need(StrEnum):
    """What it takes to go on."""

    PAIR = "pair"
    DEEP = "deep"
    COUNT = "count"
    GUESS = "guess"


class Stop(NamedTuple):
    """A place where single clues run out. Its sets of cells are bitboards."""

    need: Need
    interior: int = 0
    """The cells that no number touched yet. Play up to here does not depend on their mines."""
    unknown: int = 0
    mines: int = 0
    """With `unknown`, what is known once the stop has been passed."""


def grade(layout: Layout, start: int | None) -> Grade | None:
    """The grade of a layout; None if it needs a guess, has no safe start, or is too large."""
    if start is None or layout.mask[start] or layout.grid.area > GRADED_AREA:
        return None
    return grade_of([stop.need for stop in stops(layout, start)])


def grade_of(needs: list[Need]) -> Grade | None:
    if Need.GUESS in needs:
        return None
    deep = needs.count(Need.DEEP)
    shallow = Difficulty.MEDIUM if Need.PAIR in needs else Difficulty.EASY
    difficulty = Difficulty.EVIL if deep >= EVIL_STOPS else Difficulty.HARD if deep else shallow
    return Grade(difficulty, Need.COUNT in needs)


def stops(layout: Layout, start: int, after: Stop | None = None) -> Iterator[Stop]:
    """The stops in playing a layout. Each decides all it can, so the order of play is moot."""
    playout = Playout(layout)
    playout.reveal(start)
    known = playout.known
    if after:
        known.unknown, known.mines = after.unknown, after.mines
    while True:
        known.use_single_clues(rounds=known.grid.size)
        if not (known.mines_left and known.unknown & known.legible):
            return
        interior = known.interior()
        need = Need.PAIR if known.learn_cells(*_by_pairs(known.clues())) else _by_counting(known)
        yield Stop(need, interior, known.unknown, known.mines)
        if need is Need.GUESS:
            return


def _by_pairs(clues: list[Clue]) -> tuple[set[int], set[int]]:
    """The safe cells and the mines that the pair rule (see `Knowledge`) finds in any two clues."""
    safe, mines = set[int](), set[int]()
    touching = clues_by_cell(clues)
    for clue in clues:
        own = set(clue.cells)
        for other in {other for cell in own for other in touching[cell]}:
            if clue.need - other.need == len(alone := own.difference(other.cells)):
                mines |= alone
                safe |= set(other.cells) - own
    return safe, mines


def _by_counting(known: Knowledge) -> Need:
    """Pass a stop that no pair can, by counting layouts, and say what that took."""
    analysis = Analysis(known, known.unknown)
    if not analysis.safe:
        return Need.GUESS
    return Need.DEEP if any(each.safe() for each in analysis.counted) else Need.COUNT
