"""How a finished game counts: in which table of times, and for the daily streak."""

from minesweeper_tui.deal.daily import day_at
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.game import Action, Outcome
from minesweeper_tui.play.results import Assist, Result
from minesweeper_tui.play.session import Session

_FLAGGING = Action.FLAG, Action.FLAG_AROUND, Action.MARK
QUICK = "quick"
IMPORTED = "imported"
"""The table of the games that were played in other programs."""
FIXED = "fixed"
"""Stands for the deal of a board that was given."""


def category(session: Session) -> str:
    """The game's table of times within its level: the deal, any difficulty, and quick play.

    The difficulty counts only if one was asked for, and is the one that was in fact dealt.
    """
    if session.player is not None:
        return IMPORTED
    words: list[str] = [session.deal or FIXED]
    if session.options.difficulty and session.grade and session.deal:
        words.append(session.grade.difficulty)
    return " ".join([*words, QUICK] if session.quick else words)


def used_flags(session: Session) -> bool:
    return any(move.action in _FLAGGING for move in session.game.log)


def daily_win(session: Session, result: Result) -> int | None:
    """The day that a game adds to the daily streak: its board's, if it was begun on that day.

    The eve will do, or a board from a friend who is a time zone ahead would be spent for nothing.
    """
    day = session.options.day
    counts = result.outcome is Outcome.WON and Assist.SEEN not in session.assists
    if day is None or session.began is None or not counts:
        return None
    return day if day - day_at(session.began) in (0, 1) else None


def may_grade(deal: str, outcome: Outcome) -> bool:
    """Whether a grade can be shown without giving away that a guess is still to come."""
    return outcome is not Outcome.UNFINISHED or deal in (Deal.NO_GUESS, FIXED)


def same_name(player: str, name: str) -> bool:
    """Whether a replay's player has this name. No name is nobody's."""
    return bool(name.strip()) and player.casefold() == name.strip().casefold()
