"""Judging each reveal of a game by what could be seen at the time."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.coach.cells import Proved, proof
from minesweeper_tui.coach.verdict import Guess, judge_guess
from minesweeper_tui.deal.options import Deal, Report
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze

_REVIEW_STEPS = 20_000_000
"""The work limit for a whole review. Only huge or contrived games reach it."""
_EXPLAINING_STEPS, _GUESSING_STEPS = 10_000, 50_000
_UNDOING = Action.UNDO, Action.REDO
_PAUSES, _SHORTEST_PAUSE_MS = 3, 500


class Kind(StrEnum):
    """The values are those of `replay --json`."""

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


class Review(NamedTuple):
    """Both are keyed by the move's place in the log."""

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
    fair = session.deal is Deal.FAIR
    replay, judge = Replay(session), _Judge(fair=fair)
    result, longest = Review({}, {}), _longest_pauses(session)
    for index, move in enumerate(replay.log):
        report(index / len(replay.log))
        game = replay.game
        if index in longest:
            position, cell = game.position, game.targets(move.action, move.cell)[0]
            result.pauses[index] = Pause(
                longest[index], position, proof(position, analyze(position), cell)
            )
        if move.action is Action.UNDO:
            judge.safe.clear()
        elif move.action in OPENING_ACTIONS and (targets := game.targets(move.action, move.cell)):
            result.reveals[index] = judge.reveal(game, move, targets)
        replay.seek(index + 1)
    report(1)
    return result


class _Judge:
    def __init__(self, *, fair: bool) -> None:
        self._fair = fair
        self.safe: set[int] = set()
        """What was proved earlier stays proved, which saves most analyses."""
        self._steps = _REVIEW_STEPS

    def reveal(self, game: Game, move: Move, targets: list[int]) -> Reveal:
        if not game.started:
            return Reveal(Kind.FIRST)
        if self.safe.issuperset(targets):
            return Reveal(Kind.PROVED)
        if self._steps < 0:
            return Reveal(Kind.UNJUDGED)
        position, analysis = game.position, analyze(game.position)
        self._steps -= analysis.steps + game.grid.size // 4
        self.safe.update(analysis.safe)
        if self.safe.issuperset(targets):
            return Reveal(Kind.PROVED)
        if not analysis.exact:
            return Reveal(Kind.UNJUDGED)
        self._steps -= _EXPLAINING_STEPS if analysis.safe else _GUESSING_STEPS
        guess = judge_guess(position, analysis, max(targets, key=lambda c: analysis.risk(c) or 0))
        kind, layout = Kind.FORCED if guess.forced else Kind.NEEDLESS, move.layout or game.layout
        spared = self._fair and guess.forced and layout is not None and not layout.mask[move.cell]
        return Reveal(kind, guess, position, move.action is Action.CHORD, spared)


def _longest_pauses(session: Session) -> dict[int, int]:
    """Waits before moves that did something. Reading a hint is no pause."""
    replay, gaps = Replay(session), []
    for index, move in enumerate(replay.log):
        game, thought = replay.game, index not in session.helped and move.action not in _UNDOING
        if thought and game.started and game.targets(move.action, move.cell):
            gaps.append((replay.log[index - 1].ms - move.ms, index))
        replay.seek(index + 1)
    return {index: -gap for gap, index in sorted(gaps)[:_PAUSES] if -gap >= _SHORTEST_PAUSE_MS}
