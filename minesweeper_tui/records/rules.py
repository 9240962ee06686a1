"""Which games may set a record.

Games on the same board are called twins. They share a seed, or they share a layout that one of them
was given. Two seeds that deal the same layout, as on a small board, do so by a chance that tells
the player nothing.
"""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.play.results import Assist, Result
from minesweeper_tui.play.session import Session

_FLAGGING = Action.FLAG, Action.FLAG_AROUND, Action.MARK
QUICK = "quick"
FIXED = "fixed"
"""Stands for the deal of a board that was given."""


def board_of(session: Session) -> tuple[str, int, int, int]:
    """A seed lays nearly the same mines whatever the deal and the first cell."""
    return str(session.options.seed), session.grid.width, session.grid.height, session.game.mines


def starting_assists(session: Session, *, has_twin: bool) -> set[Assist]:
    """A dealt board has been seen if its seed has. A fixed one owes nothing to a seed."""
    return {Assist.SEEN} if session.deal and has_twin else set()


def spoils_twins(session: Session, saved_moves: int, saved_assists: set[Assist]) -> bool:
    """Whether the board is newly shown, by moves or by help. A daily's first move is free."""
    given = 0 if session.options.day is None else 1
    helped = session.assists - saved_assists - {Assist.SEEN}
    return saved_moves <= given < len(session.game.log) or bool(helped)


def can_be_spoiled(*, assisted: bool, has_result: bool) -> bool:
    """A look at a game's board counts against it only while it could still set a record."""
    return not assisted and not has_result


def category(session: Session) -> str:
    """Times are compared within a level and this: the deal, any chosen difficulty, quick play."""
    words: list[str] = [session.deal or FIXED]
    if session.options.difficulty and session.grade and session.deal:
        words.append(session.grade.difficulty)
    return " ".join([*words, QUICK] if session.quick else words)


def used_flags(session: Session) -> bool:
    return any(move.action in _FLAGGING for move in session.game.log)


def verdict(session: Session, result: Result) -> tuple[bool, bool, int | None]:
    """Whether it is a win, whether it is assisted, and the day that it adds to the daily streak."""
    won = result.outcome is Outcome.WON
    day = session.options.day if won and Assist.SEEN not in session.assists else None
    return won, bool(session.assists), day
