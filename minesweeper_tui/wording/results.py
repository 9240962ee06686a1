"""A result in plain words."""

from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import LEVELS
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.results import Assist, Result, Rival
from minesweeper_tui.play.session import Session
from minesweeper_tui.wording.game import count, listed, seconds_text

if TYPE_CHECKING:
    from minesweeper_tui.records.archive import Rank

_ASSISTS = {
    Assist.HINT: "you took a hint",
    Assist.ODDS: "you saw the odds",
    Assist.GUARD: "the guard stopped a guess",
    Assist.UNDO: "you undid a move",
    Assist.SEEN: "you had seen this board before",
    Assist.FILE: "the board came from a file or a code",
    Assist.STUDY: "you used the study board",
    Assist.RACE: "it was a race",
    Assist.PROBE: "using every flag gave away that one was wrong",
    Assist.UNFAIR: "its replay file says that it was not a fair game",
}


def ranking(session: Session, rank: "Rank | None") -> str:
    """How a win stands among the player's own, or why it has no place there."""
    if session.result and session.result.outcome is not session.game.outcome:
        return "The loss before the undo still counts."
    if session.assists:
        whys = [why for assist, why in _ASSISTS.items() if assist in session.assists]
        return f"The time is not ranked, since {listed(whys)}."
    if rank is None:
        return ""
    level = session.options.level
    name = level.title if level.name in LEVELS else level.size
    if session.options.difficulty and session.grade:
        name = f"{session.grade.difficulty} {name}"
    if session.quick:
        name = f"{name} quick-play"
    if rank.of == 1:
        return f"Your first {name} time. Now beat it!"
    if rank.place == 1:
        return f"A new best time! The fastest of your {rank.of} {name} wins."
    place = f"Your {ordinal(rank.place)} fastest of {rank.of} {name} wins."
    return f"{place} Your best is {seconds_text(rank.best_ms)}."


def race_goal(rival: Rival) -> str:
    if rival.won_ms is None:
        return f"No time to beat: {rival.name} did not finish."
    return f"Time to beat: {seconds_text(rival.won_ms)} ({rival.name})"


def race_in_brief(rival: Rival, shares: dict[str, float]) -> str:
    goal = [] if rival.won_ms is None else [f"To beat: {seconds_text(rival.won_ms)}"]
    return "   ".join([*(f"{name} {int(share * 100)}%" for name, share in shares.items()), *goal])


def race_result(rival: Rival, ms: int) -> str:
    if rival.won_ms is None:
        return f"You finished, and {rival.name} did not."
    if ms == rival.won_ms:
        return f"A dead heat with {rival.name}."
    gap = seconds_text(abs(ms - rival.won_ms))
    return (
        f"You beat {rival.name} by {gap}!"
        if ms < rival.won_ms
        else f"You were {gap} behind {rival.name}."
    )


def effort(result: Result, *, mine: bool = True) -> str:
    """3BV, for someone who has not met the term."""
    bbbv, solved, _ = result.measures
    needs = f"This board takes {count(bbbv, 'click')} without flags (its 3BV)."
    you = "You" if mine else "They"
    if result.outcome is not Outcome.WON:
        return f"{needs} {you} had made {solved} of them."
    speed = f", at {result.bbbv_per_second:.2f} 3BV/s" if result.bbbv_per_second else ""
    return f"{needs} {you} used {result.clicks}{speed}."


def ordinal(number: int) -> str:
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
