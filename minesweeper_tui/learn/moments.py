"""What a finished game has to teach: its needless guesses and long pauses, and why it was lost."""

from typing import NamedTuple

from minesweeper_tui.coach.cells import Proved
from minesweeper_tui.coach.review import Kind, Reveal, review
from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.learn.patterns import BASICS
from minesweeper_tui.play.session import Session

_LONG_PAUSE_MS = 3000
_GUESSES = 2
_LARGEST_AREA = 2500


class Moment(NamedTuple):
    """The position before one move of a stored game. A pause has its length, and a guess has 0."""

    game: int
    move: int
    pattern: str | None
    pause_ms: int

    @property
    def subject(self) -> str:
        """What answers to it are stored under."""
        return f"{self.game}/{self.move}"


class Findings(NamedTuple):
    """Those of one game."""

    game: int
    cause: Cause | None
    moments: list[Moment]


def findings_of(number: int, session: Session, report: Report) -> Findings:
    if session.grid.area > _LARGEST_AREA:
        return Findings(number, None, [])
    found = review(session, report)
    guesses = [(move, each.guess.instead) for move, each in found.reveals.items() if each.guess]
    moments = {
        move: Moment(number, move, _pattern(pause.proved), pause.ms)
        for move, pause in found.pauses.items()
        if pause.proved and pause.ms >= _LONG_PAUSE_MS
    }
    needless = [Moment(number, move, _pattern(sure), 0) for move, sure in guesses if sure]
    moments |= {moment.move: moment for moment in needless[-_GUESSES:]}
    lost = session.game.outcome is Outcome.LOST and found.reveals
    return Findings(
        number, _cause(found.reveals[max(found.reveals)]) if lost else None, [*moments.values()]
    )


def _pattern(proved: Proved) -> str | None:
    """The hardest step names a proof. One of three or more numbers may have no name."""
    hardest = max(proved.steps, key=lambda step: (step.counter, len(step.places)))
    return hardest.pattern or (BASICS if len(hardest.places) == 1 else None)


def _cause(fatal: Reveal) -> Cause | None:
    if fatal.chord:
        return Cause.WRONG_FLAG
    if fatal.kind is Kind.NEEDLESS and fatal.guess:
        return Cause.MINE if fatal.guess.why else Cause.NEEDLESS
    return None if fatal.kind is Kind.UNJUDGED else Cause.FORCED
