"""Drills: whole positions from real games on a small board, stopped where a pattern is the way on.

Rare patterns would take long to meet by chance. So a pattern's mines are planted in the layout,
and the game that follows shows whether play really comes to it.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import product
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.placement import Placement, place
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn.patterns import BASICS, SHAPES, cells_of, offers
from minesweeper_tui.learn.symmetry import WAYS, turned_rows
from minesweeper_tui.solver.analysis import Analysis, analyze, settled
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.playout import Playout

BARE_DRILLS = 2
"""A pattern is met bare so many times, before flags hide it."""

_GRID, _MINES = Grid(8, 8), 12
_FEWEST_SHOWN = 12
_COUNT_MINES = 15
"""The counter is needed more often on a crowded board."""
_COUNT_LEFT = 4
"""With more mines left, the counter rarely settles anything in a few words."""
_PICKY_GAMES = 25
"""After so many games, a drill with other patterns in view will do."""
_PATIENT_GAMES = 150
"""After so many, it need not be bare, or have flags, as was asked."""


class Drill(NamedTuple):
    """Any proved move is right, but only one on `cells` uses the pattern."""

    position: Position
    step: Step
    cells: frozenset[int]


def drill(pattern: str, rng: Random, *, bare: bool) -> Drill:
    """A bare pattern lies as in its lesson, with no flags to subtract. Others lie any way."""
    best: tuple[tuple[bool, bool], Drill] | None = None
    games = 0
    while best is None or (
        not all(best[0]) and games < (_PICKY_GAMES if best[0][0] else _PATIENT_GAMES)
    ):
        games += 1
        for position in _stops(pattern, rng, bare):
            analysis = analyze(position)
            if _gives_itself_away(position, analysis):
                continue
            steps = offers(position, analysis)
            if own := [step for step in steps if (step.pattern or BASICS) == pattern]:
                suits = all(bare != bool(step.known_mines) for step in own)
                merit = suits or pattern not in SHAPES, own == steps
                if best is None or merit > best[0]:
                    cells = frozenset(cell for step in own for cell in cells_of(step, analysis))
                    best = merit, Drill(position, own[0], cells)
    return best[1]


def _gives_itself_away(position: Position, analysis: Analysis) -> bool:
    """It shows little but the pattern, or a move at random would mostly be right."""
    covered = position.glyphs.count(COVERED)
    return _GRID.area - covered < _FEWEST_SHOWN or 2 * len(analysis.safe) > covered


def _stops(pattern: str, rng: Random, bare: bool) -> Iterator[Position]:
    """The positions of one game at which single clues are used up, with the mines found flagged."""
    planted = _planted(SHAPES[pattern], rng, bare) if pattern in SHAPES else None
    if planted is None and pattern in SHAPES:
        return
    layout, wanted, numbers = planted or (
        place(
            _GRID,
            _COUNT_MINES if pattern == "count" else _MINES,
            Placement.OPENING,
            _GRID.centre,
            rng,
        ),
        0,
        0,
    )
    playout = Playout(layout)
    known = playout.known
    playout.reveal(layout.start or _GRID.centre)
    if pattern == BASICS:
        known.use_single_clues(rounds=3 + _pick(rng, 4))
        # A blank opens all its neighbours at once, not a round at a time.
        while known.learn(known.bits.near(known.bits.zero(known.numbers, known.shown))):
            pass
        yield _flagged(playout)
        return
    while True:
        known.use_single_clues(rounds=_GRID.size)
        if wanted & known.unknown != wanted or not known.unknown & known.legible:
            return
        early = pattern == "count" and known.mines_left > _COUNT_LEFT
        if known.shown & numbers == numbers and not early:
            yield _flagged(playout)
        # Play goes on everywhere else, which leaves fewer other patterns in view.
        solved = copy(known)
        solved.legible = known.shown
        free = _bits(settled(solved).safe) & ~wanted
        # With no such cell left, it guesses its way to the pattern's open cells.
        if not known.learn(free or numbers):
            return


def _flagged(playout: Playout) -> Position:
    position = playout.position()
    glyphs = bytearray(position.glyphs)
    for mine in playout.known.bits.cells(playout.known.mines):
        glyphs[mine] = FLAGGED
    return Position(position.grid, position.mines, bytes(glyphs))


def _planted(shape: str, rng: Random, bare: bool) -> tuple[Layout, int, int] | None:
    """A layout with the shape and a start nearby; the shape's covered cells; and its open ones."""
    rows = turned_rows(shape.split("/"), 0 if bare else _pick(rng, len(WAYS)))
    left, top = _place(rng, _GRID.width - len(rows[0])), _place(rng, _GRID.height - len(rows))
    roles = {
        _GRID.cell(left + x, top + y): role
        for y, row in enumerate(rows, 1)
        for x, role in enumerate(row, 1)
        if role != "."
    }
    needs = {cell: int(role) for cell, role in roles.items() if role.isdigit()}
    covered = roles.keys() - needs.keys()
    mines = _meeting(roles, needs, rng)
    beside = {near for cell in needs for near in _GRID.neighbours(cell)} - roles.keys()
    if not bare:
        mines.update(sorted(sorted(beside), key=lambda _: rng.random())[: 1 + _pick(rng, 2)])
    others = [cell for cell in _GRID.cells() if cell not in roles and cell not in beside]
    others.sort(key=lambda _: rng.random())
    mines.update(others[: _MINES - len(mines)])
    layout = Layout.from_cells(_GRID, mines)
    shunned = _GRID.count_around(Layout.from_cells(_GRID, mines | covered).mask)
    starts = [c for c in _GRID.cells() if not shunned[c] and c not in mines and c not in covered]
    if not starts:
        return None
    x, y = _GRID.xy(min(needs))
    start = min(starts, key=lambda c: abs(_GRID.xy(c)[0] - x) + abs(_GRID.xy(c)[1] - y))
    # The mines beside a shape get their flags only if the cells round them are open.
    shown = set(needs) if bare else needs.keys() | (beside - mines)
    return layout.starting_at(start), _bits(covered), _bits(shown)


def _meeting(roles: dict[int, str], needs: dict[int, int], rng: Random) -> set[int]:
    """One of the ways to lay mines in a shape so that its numbers are met."""
    sure = {cell for cell, role in roles.items() if role == "m"}
    either = [cell for cell, role in roles.items() if role == "#"]
    ways = (
        sure.union(c for c, mine in zip(either, way, strict=True) if mine)
        for way in product((0, 1), repeat=len(either))
    )
    fitting = [
        mines
        for mines in ways
        if all(
            sum(at + step in mines for step in _GRID.offsets) == need for at, need in needs.items()
        )
    ]
    return fitting[_pick(rng, len(fitting))]


def _bits(cells: Iterable[int]) -> int:
    return sum(1 << 8 * cell for cell in cells)


def _place(rng: Random, room: int) -> int:
    """Half the time against an edge, which many patterns lean on."""
    return (0, room)[_pick(rng, 2)] if _pick(rng, 2) else _pick(rng, room + 1)


def _pick(rng: Random, count: int) -> int:
    """Of Random's methods only random() gives the same stream in every Python version."""
    return int(rng.random() * count)
