"""The time before each move of a game, put down to the easiest idea that proved the move."""

from collections.abc import Iterator, Sequence
from statistics import StatisticsError, linear_regression, median
from typing import NamedTuple

from minesweeper_tui.coach.cells import proof
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.learn.chapters import CHAPTER_OF, lesson_teaching
from minesweeper_tui.play.clicks import follow_single_numbers
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze

ROUTINE = CHAPTER_OF["basics"].name
"""The idea of the moves that single numbers give."""
_LARGEST_AREA = 2500
_BREAK = 40
"""A wait of more than so many of the player's usual moves is a break, and counts only as that."""

Times = dict[str, tuple[int, int]]
"""For each idea in a game, its moves and their milliseconds, without the cursor's travel."""


class _Timed(NamedTuple):
    idea: str
    ms: int
    travel: int


def times_of(session: Session, report: Report) -> Times:
    """Time the proved moves of a game. Guesses, and moves made with help, are left out."""
    moves = list(_timed_moves(session, report)) if session.grid.area <= _LARGEST_AREA else []
    routine = [move for move in moves if move.idea == ROUTINE]
    times = {ROUTINE: (0, 0)}
    if routine:
        step, longest = _ms_a_cell(routine), _BREAK * median(move.ms for move in routine)
        for idea, ms, travel in moves:
            count, total = times.get(idea, (0, 0))
            times[idea] = count + 1, total + round(max(0, min(ms - step * travel, longest)))
    return times


def _ms_a_cell(routine: Sequence[_Timed]) -> float:
    """What one cell of travel costs this player, judged by all but the slowest routine moves."""
    usual = sorted(routine, key=lambda move: move.ms)[: 1 + len(routine) * 19 // 20]
    try:
        return max(0, linear_regression([m.travel for m in usual], [m.ms for m in usual]).slope)
    except StatisticsError:  # too few moves, or all equally far
        return 0


def _timed_moves(session: Session, report: Report) -> Iterator[_Timed]:
    log, grid = session.game.log, session.grid
    game, known = Game(grid, session.game.mines, session.game.win), dict[int, bool]()
    for index, move in enumerate(log):
        report(index / len(log))
        if game.over or move.action is Action.UNDO:
            return
        targets = game.targets(move.action, move.cell) if game.started else []
        if targets and game.position.glyphs[targets[0]] != FLAGGED:
            idea = _idea(game.position, known, targets, mine=move.action not in OPENING_ACTIONS)
            if idea and index not in session.helped:
                before = log[index - 1]
                (x, y), (from_x, from_y) = grid.xy(move.cell), grid.xy(before.cell)
                yield _Timed(idea, move.ms - before.ms, abs(x - from_x) + abs(y - from_y))
        game.apply(move)


def _idea(
    position: Position, known: dict[int, bool], cells: list[int], *, mine: bool
) -> str | None:
    """The idea that proves a move, if any does. What it shows is `known` from then on.

    So a mine that was found, though never flagged, is not paid for again.
    """
    if not all(cell in known for cell in cells):
        follow_single_numbers(position, known)
    steps = []
    for cell in cells:
        if cell not in known:
            glyphs = bytes(FLAGGED if known.get(at) else g for at, g in enumerate(position.glyphs))
            flagged = Position(position.grid, position.mines, glyphs)
            if (proved := proof(flagged, analyze(flagged), cell)) is None:
                return None
            steps += proved.steps
            for step in proved.steps:
                known |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
        if known.get(cell) != mine:
            return None
    return CHAPTER_OF[lesson_teaching(steps)].name if steps else ROUTINE
