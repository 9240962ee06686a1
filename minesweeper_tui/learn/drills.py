"""Drills: whole positions from real games on a small board, stopped where a pattern is the way on.

Rare patterns would take long to meet by chance. So a pattern's mines are planted in the layout,
and the game that follows shows whether play really comes to it.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import compress, product
from random import Random
from typing import NamedTuple, TypeVar

from minesweeper_tui.deal.grades import Need, stops
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout, Placement, place
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn.course import CHAPTER_OF, Lesson, chapter_teaching
from minesweeper_tui.learn.offers import cells_of, offers
from minesweeper_tui.learn.symmetry import WAYS, turned_rows
from minesweeper_tui.learn.what_if_bank import WHAT_IFS
from minesweeper_tui.solver.analysis import Analysis, analyze, settled
from minesweeper_tui.solver.bitboard import Bitboard
from minesweeper_tui.solver.count import decided_cells
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.knowledge import distance
from minesweeper_tui.solver.playout import Playout

T = TypeVar("T")
BARE_DRILLS = 2
"""A pattern is met bare so many times, before flags hide it."""

_GRID = Grid(8, 8)
_BITS = Bitboard(_GRID)
_FEWEST_OPEN_CELLS = 12
_GAMES_FOR_PATTERN_ALONE = 25
"""After so many games, a drill with other patterns in view will do."""
_GAMES_FOR_FLAGS_AS_ASKED = 150
"""After so many, it need not be bare, or have flags, as was asked."""
_MOST_GAMES = 3000
_MOST_DRILLS_REJECTED = 50


class NoDrillError(InputError):
    """The search for a drill reached its limit."""


class Drill(NamedTuple):
    """A position in which to find a step. `cells` are those that its pattern decides."""

    position: Position
    step: Step
    cells: frozenset[int]


def drill(lesson: Lesson, rng: Random, *, bare: bool) -> Drill:
    """Return a drill. A bare one lies as in the lesson, and has no flags to subtract."""
    for games in range(1, _MOST_GAMES + 1):
        for position in _deep_stops(lesson, rng) if lesson.find else _stops(lesson, rng, bare):
            analysis = analyze(position)
            if _gives_itself_away(position, analysis):
                continue
            steps = (lesson.find or offers)(position, analysis)
            own = [step for step in steps if lesson.find or step.pattern == lesson.pattern]
            if not own or _has_easier_move(lesson, steps, position, analysis):
                continue
            as_asked = not lesson.shape or all(bare != bool(step.known_mines) for step in own)
            alone = own == steps or games > _GAMES_FOR_PATTERN_ALONE
            if alone and (as_asked or games > _GAMES_FOR_FLAGS_AS_ASKED):
                cells = frozenset(cell for step in own for cell in cells_of(step, analysis))
                return Drill(position, own[0], cells)
    raise NoDrillError(f"no board with {lesson.phrase} was found in {_MOST_GAMES} games")


def drill_where(
    wanted: Callable[[Drill], object], lesson: Lesson, rng: Random, *, bare: bool
) -> Drill:
    """Return the first drill that passes a test."""
    for _ in range(_MOST_DRILLS_REJECTED):
        if wanted(found := drill(lesson, rng, bare=bare)):
            return found
    raise NoDrillError(f"no further board with {lesson.phrase} was found")


def _has_easier_move(
    lesson: Lesson, steps: list[Step], position: Position, analysis: Analysis
) -> bool:
    """Whether the idea of an earlier chapter decides a cell, be it only the mine counter."""
    chapter = CHAPTER_OF[lesson.name].number
    if any(chapter_teaching([step]).number < chapter for step in steps):
        return True
    safe, mines = decided_cells(analysis.counted)
    by_counter = {*analysis.safe, *analysis.mines}.difference(safe, mines)
    past_counter = chapter > CHAPTER_OF["count"].number
    return past_counter and any(position.glyphs[cell] == COVERED for cell in by_counter)


def _gives_itself_away(position: Position, analysis: Analysis) -> bool:
    """Whether it shows little but the pattern, or a move at random would mostly be right."""
    covered = position.glyphs.count(COVERED)
    return _GRID.area - covered < _FEWEST_OPEN_CELLS or 2 * len(analysis.safe) > covered


def _stops(lesson: Lesson, rng: Random, bare: bool) -> Iterator[Position]:
    """Play one game, and yield the positions that may be drills, with the mines found flagged."""
    mines, most_left = lesson.mines, lesson.most_mines_left
    if not lesson.shape:
        layout, covered, shown = place(_GRID, mines, Placement.OPENING, _GRID.centre, rng), 0, 0
    elif planted := _plant(lesson.shape, mines, rng, bare):
        layout, covered, shown = planted
    else:
        return
    playout = Playout(layout)
    known = playout.known
    playout.reveal(layout.start or _GRID.centre)
    if lesson.pattern is None:
        # One number must be enough, so stop after a few moves, before single numbers run out.
        known.deduce(rounds=pick(rng, range(3, 7)), pairs=False)
        # A blank opens all its neighbours at once, not a round at a time.
        while known.learn(known.bits.near(known.bits.zero(known.numbers, known.shown))):
            pass
        yield with_flags(playout)
        return
    while True:
        known.deduce(rounds=_GRID.size, pairs=False)
        if covered & known.unknown != covered or not known.unknown & known.legible:
            return
        too_soon = most_left is not None and known.mines_left > most_left
        if known.shown & shown == shown and not too_soon:
            yield with_flags(playout)
        # Play goes on everywhere else, which leaves fewer other patterns in view.
        solved = copy(known)
        solved.legible = known.shown
        free = _BITS.of(settled(solved).safe) & ~covered
        # With no such cell left, it guesses its way to the pattern's open cells.
        if not known.learn(free or shown):
            return


def _deep_stops(lesson: Lesson, rng: Random) -> Iterator[Position]:
    """Yield positions in which no two numbers are enough: one of the bank, or those of a game."""
    if lesson.name == "what-if":
        rows = turned_rows(pick(rng, WHAT_IFS.split()).split("/"), pick(rng, WAYS))
        yield Position.from_text(" ".join(rows), lesson.mines)
        return
    layout = place(_GRID, lesson.mines, Placement.OPENING, _GRID.centre, rng)
    playout = Playout(layout)
    playout.reveal(_GRID.centre)
    for stop in stops(layout, _GRID.centre):
        if stop.need is Need.DEEP:
            playout.known.deduce(rounds=_GRID.size, pairs=False)
            yield with_flags(playout)
        playout.known.unknown, playout.known.mines = stop.unknown, stop.mines


def with_flags(playout: Playout) -> Position:
    """Return the position of a playout, with a flag on each mine that is known."""
    return playout.position().with_glyph(FLAGGED, playout.known.bits.cells(playout.known.mines))


def _plant(shape: str, total: int, rng: Random, bare: bool) -> tuple[Layout, int, int] | None:
    """Lay `total` mines that make the shape, with a start nearby. Return None if none fits.

    With the layout come the cells that must be covered and open for the shape to show, as bits.
    """
    rows = turned_rows(shape.split("/"), 0 if bare else pick(rng, WAYS))
    left, top = _offset(rng, _GRID.width - len(rows[0])), _offset(rng, _GRID.height - len(rows))
    roles = {
        _GRID.cell(left + x, top + y): role
        for y, row in enumerate(rows, 1)
        for x, role in enumerate(row, 1)
        if role != "."
    }
    needs = {cell: int(role) for cell, role in roles.items() if role.isdigit()}
    covered = roles.keys() - needs.keys()
    mines = _mines_fitting_shape(roles, needs, rng)
    beside = {near for cell in needs for near in _GRID.neighbours(cell)} - roles.keys()
    if not bare:
        mines.update(sorted(sorted(beside), key=lambda _: rng.random())[: pick(rng, (1, 2))])
    others = [cell for cell in _GRID.cells() if cell not in roles and cell not in beside]
    others.sort(key=lambda _: rng.random())
    mines.update(others[: total - len(mines)])
    # The start must be blank, and must not open the shape's covered cells.
    spoilers = mines | covered
    starts = [c for c in _GRID.cells() if spoilers.isdisjoint([c, *_GRID.neighbours(c)])]
    if not starts:
        return None
    start = min(starts, key=lambda cell: distance(_GRID, cell, min(needs)))
    # The mines beside a shape get their flags only if the cells round them are open.
    shown = set(needs) if bare else needs.keys() | (beside - mines)
    return Layout.from_cells(_GRID, mines, start), _BITS.of(covered), _BITS.of(shown)


def _mines_fitting_shape(roles: dict[int, str], needs: dict[int, int], rng: Random) -> set[int]:
    """One of the ways to lay mines in a shape so that its numbers are met."""
    sure = {cell for cell, role in roles.items() if role == "m"}
    either = [cell for cell, role in roles.items() if role == "#"]
    ways = [sure.union(compress(either, way)) for way in product((0, 1), repeat=len(either))]
    for at, need in needs.items():
        ways = [mines for mines in ways if len(mines.intersection(_GRID.neighbours(at))) == need]
    return pick(rng, ways)


def _offset(rng: Random, room: int) -> int:
    """Return where to put a shape: half the time against an edge, which many patterns lean on."""
    return pick(rng, (0, room) if pick(rng, (False, True)) else range(room + 1))


def pick(rng: Random, choices: Sequence[T]) -> T:
    """Return one of the choices. Only random() gives the same stream in every Python."""
    return choices[int(rng.random() * len(choices))]
