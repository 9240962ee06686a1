"""Checking proofs by trying everything, with no code from the solver."""

from itertools import combinations, product
from random import Random

from minesweeper_tui.engine import Game, Position, deal
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import COUNTER, Chain, Supposition
from tests.support.brute_force import can_be_met, clues_of, supposing

FLAGS = ("right", "wrong", "some", "none")
CHAINS = [
    ("1###1# #4#43# ###### ####5# #3#### ##111#", 13, (6, 6)),
    ("#32### ###3## ###32# ####2# 4#32## #####1", 13, (6, 5)),
    *(("###3## ####3# ###### ##222# ##2#3# 2#2##1", 13, at) for at in ((6, 3), (3, 3), (5, 6))),
]
"""Positions, each with its mine total and a cell that a chain decides."""
_SMALL_PROOF = 4


def flagged(position, mines, flags, rng):
    """The position with all, some or none of these mines flagged; or some, and two other cells."""
    glyphs = bytearray(position.glyphs)
    cells = {"right": mines, "none": []}.get(flags, [m for m in mines if rng.random() < 0.5])
    if flags == "wrong":
        others = [c for c, glyph in enumerate(glyphs) if glyph == ord("#") and c not in mines]
        beside = [cell for cell in others if position.around(cell, b"12345678")]
        cells = cells + rng.sample(beside, min(2, len(beside)))
    for cell in cells:
        glyphs[cell] = ord("F")
    return Position(position.grid, position.mines, bytes(glyphs))


def real_positions(board, seed, flags):
    """A game in which each move reveals every safe cell, or else a lucky one."""
    first = min(4, board[0]), min(4, board[1])
    layout, rng = deal(*board, kind="opening", first=first, seed=seed), Random(seed)
    game = Game.on(layout, "clear")
    game.reveal(*first)
    while not game.over:
        analysis = analyze(game.position)
        yield flagged(game.position, analysis.mines, flags, rng)
        lucky = (c for c in layout.grid.cells() if analysis.risk(c) and not layout.mask[c])
        for cell in analysis.safe or [min(lucky, key=analysis.risk)]:
            game.apply(Move(Action.REVEAL, cell))


def given(clues, known):
    return [
        (number - sum(known.get(cell, 0) for cell in cells), cells - known.keys())
        for number, cells in clues
    ]


def fits(clues):
    """As `can_be_met`, but cells that only the widest clue touches are counted, and not tried."""
    if not clues:
        return True
    *others, (number, cells) = sorted(clues, key=lambda clue: len(clue[1]))
    shared = cells & set().union(*(clue[1] for clue in others))
    if len(cells) <= 8:
        return can_be_met(clues)
    needs = range(max(0, number - len(cells - shared)), min(number, len(shared)) + 1)
    return any(can_be_met([*others, (need, shared)]) for need in needs)


def follows(clues, claims):
    """Whether the clues force each of these cells, which are 1 for a mine and 0 if safe."""
    # Cells that touch the same clues are interchangeable, so one stands for all.
    kinds = {(mine, *(cell in c[1] for c in clues)): cell for cell, mine in claims.items()}
    return not any(fits(supposing(clues, cell, 1 - claims[cell])) for cell in kinds.values())


def claims_of(argument, xy):
    return dict.fromkeys(map(xy, argument.safe), 0) | dict.fromkeys(map(xy, argument.mines), 1)


def check_proof(position, mines, steps, goals=()):
    """Each step follows from its clues, the right flags and the steps before, and needs them all.

    `mines` are the certain mines. A flag on one of the `goals` is not taken for granted.
    """
    xy, (covered, numbers) = position.grid.xy, clues_of(position)
    board = numbers | {xy(COUNTER): (position.mines, set(covered))}
    known = {xy(m): 1 for m in mines if position.glyph(*xy(m)) == "F" and m not in goals}
    for step in steps:
        places = [xy(at) for at, _, _ in step.argument.clues]
        clues, claims = given([board[at] for at in places], known), claims_of(step, xy)
        assert claims
        assert claims.keys().isdisjoint(known), "a cell is proved twice"
        assert clues == [(need, set(map(xy, cells))) for _, need, cells in step.argument.clues]
        assert fits(clues)
        assert follows(clues, claims), "the step does not follow"
        for spare in range(len(step.places) + step.counter):
            assert not follows(clues[:spare] + clues[spare + 1 :], claims), "a clue can be dropped"
        if len(step.places) == 2:
            assert step.pattern
        if isinstance(step.argument, Supposition):
            _check_supposition(step.argument, dict(zip(places, clues, strict=True)), {}, xy)
        if isinstance(step.argument, Chain):
            _check_link(step.argument.last, dict(zip(places, clues, strict=True)), xy)
        known |= claims


def _check_link(link, board, xy):
    """A link's limits follow from its own clue and the limits of the groups that it takes."""
    need, cells = board[xy(link.clue.at)]
    groups = [(set(map(xy, group.cells)), group.least, group.most) for group in link.taken]
    left = cells.difference(*(group for group, _, _ in groups))
    assert left == set(map(xy, link.cells))
    shared = [group & cells for group, _, _ in groups]
    assert sum(map(len, shared)) == len(cells - left), "a mine is counted twice"
    gifts = [
        {
            n
            for n in range(len(part) + 1)
            for out in range(len(group - part) + 1)
            if least <= n + out <= most
        }
        for part, (group, least, most) in zip(shared, groups, strict=True)
    ]
    held = {need - sum(gift) for gift in product(*gifts)} & set(range(len(left) + 1))
    assert link.least <= min(held) <= max(held) <= link.most, "the link does not follow"
    for group in link.taken:
        _check_link(group, board, xy)


def _check_supposition(supposition, board, supposed, xy):
    """Each link follows from its own clues and the links before, and the last cannot be met."""
    assert supposition.links, "the supposition has no argument"
    supposed = supposed | {xy(supposition.cell): int(supposition.mine)}
    for link in supposition.links:
        clues = given([board[xy(at)] for at, _, _ in link.clues], supposed)
        assert link.broken == (link is supposition.links[-1])
        if isinstance(link, Supposition):
            _check_supposition(link, board, supposed, xy)
        else:
            assert clues == [(need, set(map(xy, cells))) for _, need, cells in link.clues]
            assert not fits(clues) if link.broken else follows(clues, claims_of(link, xy))
        supposed = supposed | claims_of(link, xy)


def check_smallest(position, mines, steps, goals):
    """No fewer numbers than the whole proof uses would decide any of the goals."""
    size = len({at for step in steps for at in step.places})
    if size > _SMALL_PROOF or steps[-1].counter:
        return
    xy, (_, numbers) = position.grid.xy, clues_of(position)
    known = {xy(m): 1 for m in mines if position.glyph(*xy(m)) == "F" and m not in goals}
    clues = [clue for clue in given(numbers.values(), known) if clue[1]]
    for cell, mine in ((xy(goal), int(goal in mines)) for goal in goals):
        # A set that needs all its clues is connected, and touches the cell.
        near, reached = [], {cell}
        for _ in range(size - 1):
            near = [clue for clue in clues if clue[1] & reached]
            reached = reached.union(*(cells for _, cells in near))
        for fewer in combinations(near, min(size - 1, len(near))):
            if any(cell in cells for _, cells in fewer):
                assert not follows(list(fewer), {cell: mine}), "fewer clues would do"


def easiest_move(position):
    """The fewest numbers that decide any cell, and if two, whether no pair has one inside."""
    covered, numbers = clues_of(position)
    flags = {cell: 1 for cell in covered if position.glyph(*cell) == "F"}
    clues = [clue for clue in given(numbers.values(), flags) if clue[1]]
    for size in range(1, len(clues) + 1):
        deciding = [some for some in combinations(clues, size) if _decides(list(some))]
        if deciding and size == 2:
            pairs = (pair for some in deciding for pair in (some, some[::-1]))
            return 2, not any(a < b and n - m <= 1 for (m, a), (n, b) in pairs)
        if deciding:
            return size, False
    return None


def _decides(clues):
    cells = set().union(*(cells for _, cells in clues))
    return any(follows(clues, {cell: mine}) for cell in cells for mine in (0, 1))
