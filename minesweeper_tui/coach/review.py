"""Judging each reveal of a game by what could be seen at the time."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.verdict import Guess, judge_guess
from minesweeper_tui.deal.deals import Report
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Move
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.remarks import Remark

_STEPS = 20_000_000
"""The work limit for a whole review. Only huge or contrived games reach it."""
_EXPLAINING_STEPS, _GUESSING_STEPS = 10_000, 50_000
_PAUSES, _SHORTEST_PAUSE_MS = 3, 500


class Kind(StrEnum):
    FIRST = "first"
    PROVED = "proved"
    FORCED = "forced guess"
    NEEDLESS = "needless guess"
    UNJUDGED = "not judged"


class Reveal(NamedTuple):
    kind: Kind
    remark: Remark
    guess: Guess | None = None


class Pause(NamedTuple):
    ms: int
    remark: Remark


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

    def summary(self) -> str:
        kinds = self.kinds
        forced, needless = (
            f"{kinds[k]} {k}{'es' * (kinds[k] != 1)}" for k in (Kind.FORCED, Kind.NEEDLESS)
        )
        rest = f", {kinds[Kind.UNJUDGED]} not judged" * bool(kinds[Kind.UNJUDGED])
        return f"{count(kinds[Kind.PROVED], 'proved reveal')}, {forced}, {needless}{rest}."


def review(session: Session, report: Report) -> Review:
    fair = session.deal is Deal.FAIR
    replay, judge = Replay(session), _Judge(fair=fair)
    result, longest = Review({}, {}), _longest_pauses(replay.log)
    for index, move in enumerate(replay.log):
        report(index / len(replay.log))
        game = replay.game
        if index in longest and game.started and not game.over:
            steps = hint(game.position, move.cell, fair=fair)
            seen = next((step for step in steps if step.guess), steps[-1])
            text = f"A pause of {longest[index] / 1000:.1f} s. {seen.text}"
            result.pauses[index] = Pause(longest[index], seen._replace(text=text))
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
        self._steps = _STEPS

    def reveal(self, game: Game, move: Move, targets: list[int]) -> Reveal:
        if not game.started:
            return Reveal(Kind.FIRST, Remark("The first reveal."))
        proved = Reveal(Kind.PROVED, Remark("Proved safe."))
        if self.safe.issuperset(targets):
            return proved
        unjudged = Reveal(Kind.UNJUDGED, Remark("Not judged: this is past the work limit."))
        if self._steps < 0:
            return unjudged
        analysis = analyze(game.position)
        self._steps -= analysis.steps + game.grid.size // 4
        self.safe.update(analysis.safe)
        if self.safe.issuperset(targets):
            return proved
        if not analysis.exact:
            return unjudged
        self._steps -= _EXPLAINING_STEPS if analysis.safe else _GUESSING_STEPS
        guess = judge_guess(
            game.position, analysis, max(targets, key=lambda c: analysis.risk(c) or 0)
        )
        kind = Kind.FORCED if guess.forced else Kind.NEEDLESS
        text = f"A {kind}: {guess.remark.text}"
        if move.action is Action.CHORD:
            text = f"A {kind}: the chord trusted an unproved flag, and {guess.remark.text}"
        elif self._fair and guess.forced and game.layout and _survives(game.layout, move):
            text = "A forced guess, which the fair deal keeps safe."
        return Reveal(kind, guess.remark._replace(text=text), guess)


def _survives(layout: Layout, move: Move) -> bool:
    return not (move.layout or layout).mask[move.cell]


def _longest_pauses(log: Sequence[Move]) -> dict[int, int]:
    gaps = sorted((log[index - 1].ms - log[index].ms, index) for index in range(1, len(log)))
    return {index: -gap for gap, index in gaps[:_PAUSES] if -gap >= _SHORTEST_PAUSE_MS}
