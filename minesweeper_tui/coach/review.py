"""Judging a guess, the move that lost, and a whole game, by what could be seen at the time."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from heapq import nlargest
from typing import NamedTuple

from minesweeper_tui.coach.cells import Proved, nearest_safe, proof, proof_by_number
from minesweeper_tui.coach.hints import BestGuess, best_guess
from minesweeper_tui.deal.options import Deal, Report
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import UNFLAGGED, Position
from minesweeper_tui.play.guard import unavoidable
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.budget import Budget, OutOfSteps
from minesweeper_tui.solver.guess.choice import Guesser

_WORTH_SAYING = 0.02
"""A guess is corrected only if another was better by this much, in risk or in games won."""
_REVIEW_STEPS = 20_000_000
"""The work limit for a whole review. Only huge or contrived games reach it."""
_EXPLAINING_STEPS, _GUESSING_STEPS = 10_000, 50_000
_UNDOING = Action.UNDO, Action.REDO
_PAUSES, _SHORTEST_PAUSE_MS = 3, 500


class Cause(StrEnum):
    """Why a game was lost. The values are stored."""

    MINE = "sure mine"
    NEEDLESS = "needless guess"
    WRONG_FLAG = "wrong flag"
    FORCED = "forced guess"


class Guess(NamedTuple):
    """The reveal of a cell that was not provably safe, beside the best move there was."""

    cell: int
    risk: float
    exact: bool
    why: Proved | None
    """That the cell was a mine, if that could be known."""
    instead: Proved | None
    """The nearest safe cell, if there was one and the guess could wait."""
    best: int | None = None
    best_risk: float | None = None
    better: BestGuess | None = None
    """With no safe cell, a guess that was clearly better."""
    wins: float | None = None
    fifty_fifty: tuple[int, ...] = ()
    """The cells of the true 50/50 that it took, which is good play at any time."""

    @property
    def forced(self) -> bool:
        return not (self.why or self.instead)


class Verdict(NamedTuple):
    """The fatal reveal. If a chord made it, the flag that the chord should not have trusted."""

    guess: Guess
    wrong_flag: int | None = None
    flag_proof: Proved | None = None


def judge_guess(
    position: Position,
    analysis: Analysis,
    cell: int,
    opened: Collection[int] = (),
    *,
    fair: bool = False,
) -> Guess:
    """Compare the reveal of a cell that was not provably safe with the best move there was.

    `opened` are all the cells that the move revealed, if it was a chord.
    """
    risk = analysis.risk(cell) or 0
    if toss := unavoidable(analysis, [cell, *opened], fair=fair):
        return Guess(cell, risk, True, None, None, cell, risk, fifty_fifty=tuple(toss))
    instead = nearest_safe(position, analysis, cell)
    guess = Guess(cell, risk, analysis.exact, proof(position, analysis, cell), instead)
    if instead:
        return guess._replace(best=instead.cell, best_risk=0)
    if not analysis.known.unknown:
        return guess
    guesser = Guesser(analysis)
    best = best_guess(guesser)
    guess = guess._replace(best=best.cell, best_risk=best.risk)
    if risk == 1:
        return guess._replace(better=best)
    wins = guesser.winning_chance(cell)
    gain = risk - best.risk if wins is None or best.wins is None else best.wins - wins
    clear = gain >= _WORTH_SAYING and not guesser.as_good(cell)
    return guess._replace(better=best, wins=wins) if clear else guess


def verdict(before: Position, move: Move, layout: Layout, *, fair: bool = False) -> Verdict:
    """Judge the fatal move by what could be seen before it. The layout only says what was hit."""
    analysis = analyze(before)
    if move.action is not Action.CHORD:
        return Verdict(judge_guess(before, analysis, move.cell, fair=fair))
    opened = before.around(move.cell, UNFLAGGED)
    mine = next(cell for cell in opened if layout.mask[cell])
    wrong = (cell for cell in before.around(move.cell, b"F") if not layout.mask[cell])
    flag = min(wrong, key=lambda cell: analysis.risk(cell) or 0)
    guess = judge_guess(before, analysis, mine, opened, fair=fair)
    return Verdict(guess, flag, proof(before, analysis, flag))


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


def review(session: Session, report: Report) -> Review:
    """Play a game again, judging each reveal and finding the longest pauses."""
    log = session.game.log
    game = Game(session.grid, session.game.mines, session.game.win)
    judge, reveals = _Judge(fair=session.deal is Deal.FAIR), {}
    waits: list[_Wait] = []
    for index, move in enumerate(log):
        report(index / len(log))
        # A race begins with its rival's guesses, which are not the player's to answer for.
        passed_over = move.action in _UNDOING or (session.rival and index < session.rival.guesses)
        targets = [] if passed_over else game.targets(move.action, move.cell)
        # Reading a hint is no pause.
        if targets and game.started and index not in session.helped:
            ms = move.ms - log[index - 1].ms
            if ms >= _SHORTEST_PAUSE_MS:
                waits.append(_Wait(index, ms, game.position, targets))
                waits = nlargest(_PAUSES, waits, key=lambda wait: wait.ms)
        if move.action is Action.UNDO:
            judge.safe.clear()
        elif move.action in OPENING_ACTIONS and targets:
            reveals[index] = judge.reveal(game, move, targets)
        game.apply(move)
    pauses = {wait.place: _pause(wait, log[wait.place]) for wait in sorted(waits)}
    report(1)
    return Review(reveals, pauses)


class _Wait(NamedTuple):
    """The time before the move at a place in the log, and the cells that the move acted on."""

    place: int
    ms: int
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
