"""Judging each reveal of a game by what could be seen at the time."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.coach.cells import Proved, proof, proof_by_number
from minesweeper_tui.coach.verdict import Guess, judge_guess
from minesweeper_tui.deal.options import Deal, Report
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.budget import Budget, OutOfSteps

_REVIEW_STEPS = 20_000_000
"""The work limit for a whole review. Only huge or contrived games reach it."""
_EXPLAINING_STEPS, _GUESSING_STEPS = 10_000, 50_000
_UNDOING = Action.UNDO, Action.REDO
_PAUSES, _SHORTEST_PAUSE_MS = 3, 500


class Kind(StrEnum):
    """How a reveal is judged. The values are those of `replay --json`."""

    FIRST = "first"
    PROVED = "proved"
    FORCED = "forced guess"
    NEEDLESS = "needless guess"
    UNJUDGED = "not judged"


class Reveal(NamedTuple):
    """One reveal or chord. A guess comes with the position in which it was made."""

    kind: Kind
    guess: Guess | None = None
    position: Position | None = None
    chord: bool = False
    spared: bool = False
    """The fair deal kept this guess safe."""


class Pause(NamedTuple):
    """A long wait, and the proof of the move that ended it, if that move had one."""

    ms: int
    position: Position
    proved: Proved | None
    on_number: bool = False
    """The move was made on a number, and acted on the cells around it."""


class Review(NamedTuple):
    """The judged reveals and the longest pauses of a game, by the move's place in the log."""

    reveals: dict[int, Reveal]
    pauses: dict[int, Pause]

    @property
    def kinds(self) -> Counter[Kind]:
        return Counter(reveal.kind for reveal in self.reveals.values())

    @property
    def moments(self) -> list[int]:
        return sorted(
            {*self.pauses, *(index for index, each in self.reveals.items() if each.guess)}
        )


def review(
    session: Session, report: Report, watch: Callable[[int, Game, list[int]], None] | None = None
) -> Review:
    """Play a game again, judging each reveal and finding the longest pauses.

    Before each later move that acts on cells, `watch` gets its place, the game and those cells.
    """
    log = session.game.log
    game = Game(session.grid, session.game.mines, session.game.win)
    judge, reveals = _Judge(fair=session.deal is Deal.FAIR), {}
    waits: list[_Wait] = []
    for index, move in enumerate(log):
        report(index / len(log))
        targets = [] if move.action in _UNDOING else game.targets(move.action, move.cell)
        if watch and targets and game.started:
            watch(index, game, targets)
        # Reading a hint is no pause.
        if targets and game.started and index not in session.helped:
            ms = move.ms - log[index - 1].ms
            if ms >= _SHORTEST_PAUSE_MS and (len(waits) < _PAUSES or ms > waits[-1].ms):
                waits.append(_Wait(ms, index, game.position, targets))
                waits = sorted(waits, key=lambda wait: -wait.ms)[:_PAUSES]
        if move.action is Action.UNDO:
            judge.safe.clear()
        elif move.action in OPENING_ACTIONS and targets:
            reveals[index] = judge.reveal(game, move, targets)
        game.apply(move)
    pauses = {
        wait.place: _pause(wait, log[wait.place])
        for wait in sorted(waits, key=lambda wait: wait.place)
    }
    report(1)
    return Review(reveals, pauses)


class _Wait(NamedTuple):
    """The time before the move at a place in the log, and the cells that the move acted on."""

    ms: int
    place: int
    position: Position
    targets: list[int]


def _pause(wait: _Wait, move: Move) -> Pause:
    """A wait, with the proof of the least sure cell of the move that ended it.

    A move on a number is proved from that number, where it can be.
    """
    analysis = analyze(wait.position)
    least_sure = max if move.action in OPENING_ACTIONS else min
    cell = least_sure(wait.targets, key=lambda cell: analysis.risk(cell) or 0)
    on_number = move.cell not in wait.targets
    proved = proof_by_number(wait.position, analysis, move.cell, cell) if on_number else None
    return Pause(wait.ms, wait.position, proved or proof(wait.position, analysis, cell), on_number)


class _Judge:
    """Judges the reveals of one game in order, within one work limit."""

    def __init__(self, *, fair: bool) -> None:
        self._fair = fair
        self.safe: set[int] = set()
        """What was proved earlier stays proved, which saves most analyses."""
        self._budget = Budget(_REVIEW_STEPS)

    def reveal(self, game: Game, move: Move, targets: list[int]) -> Reveal:
        if not game.started:
            return Reveal(Kind.FIRST)
        if self.safe.issuperset(targets):
            return Reveal(Kind.PROVED)
        try:
            return self._analyzed(game, move, targets)
        except OutOfSteps:
            return Reveal(Kind.UNJUDGED)

    def _analyzed(self, game: Game, move: Move, targets: list[int]) -> Reveal:
        self._budget.spend(game.grid.size // 4)
        position, analysis = game.position, analyze(game.position)
        self.safe.update(analysis.safe)
        self._budget.spend(analysis.steps)
        if self.safe.issuperset(targets):
            return Reveal(Kind.PROVED)
        if not analysis.exact:
            return Reveal(Kind.UNJUDGED)
        self._budget.spend(_EXPLAINING_STEPS if analysis.safe else _GUESSING_STEPS)
        riskiest = max(targets, key=lambda cell: analysis.risk(cell) or 0)
        guess = judge_guess(position, analysis, riskiest, targets, fair=self._fair)
        kind, layout = Kind.FORCED if guess.forced else Kind.NEEDLESS, move.layout or game.layout
        spared = self._fair and guess.forced and layout is not None and not layout.mask[move.cell]
        return Reveal(kind, guess, position, move.action is Action.CHORD, spared)
