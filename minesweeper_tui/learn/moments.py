"""What a finished game has to teach: its needless guesses and long pauses, and why it was lost."""

from typing import NamedTuple

from minesweeper_tui.coach.review import Kind, Reveal, review
from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.learn.chapters import lesson_teaching
from minesweeper_tui.play.session import Session

GAMES_AT_ONCE = 12
"""So many of the latest games are reviewed at a visit. Older ones wait for the next."""
_LONG_PAUSE_MS = 3000
_MOST_GUESSES = 2
_LARGEST_AREA = 2500


class Moment(NamedTuple):
    """The position before one move of a stored game. A pause has its length, and a guess has 0."""

    game: int
    move: int
    pattern: str | None
    pause_ms: int
    fatal: bool = False
    """Whether that move lost the game."""

    @property
    def subject(self) -> str:
        """What answers to it are stored under."""
        return f"{self.game}/{self.move}"


class Findings(NamedTuple):
    """The moments of one game that are worth practising, and why it was lost."""

    game: int
    cause: Cause | None
    moments: list[Moment]


def findings_of(number: int, session: Session, report: Report) -> Findings:
    """Review a finished game for its long pauses and its last few needless guesses."""
    if session.grid.area > _LARGEST_AREA:
        return Findings(number, None, [])
    found = review(session, report)
    guesses = [(move, each.guess.instead) for move, each in found.reveals.items() if each.guess]
    moments = {
        move: Moment(number, move, lesson_teaching(pause.proved.steps), pause.ms)
        for move, pause in found.pauses.items()
        if pause.proved and pause.ms >= _LONG_PAUSE_MS
    }
    needless = [
        Moment(number, move, lesson_teaching(sure.steps), 0) for move, sure in guesses if sure
    ]
    moments |= {moment.move: moment for moment in needless[-_MOST_GUESSES:]}
    lost = session.game.outcome is Outcome.LOST and found.reveals
    return Findings(
        number, _cause(found.reveals[max(found.reveals)]) if lost else None, [*moments.values()]
    )


def _cause(fatal: Reveal) -> Cause | None:
    """Return why a game was lost, given its last reveal."""
    if fatal.chord:
        return Cause.WRONG_FLAG
    if fatal.kind is Kind.NEEDLESS and fatal.guess:
        return Cause.MINE if fatal.guess.why else Cause.NEEDLESS
    return None if fatal.kind is Kind.UNJUDGED else Cause.FORCED
