"""Which games may set a record. Games on the same board are called twins."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.results import Assist, Result
from minesweeper_tui.play.session import Session


def board_of(session: Session) -> tuple[str, int, int, int]:
    """What twins share. A seed lays nearly the same mines whatever the deal and the first cell."""
    return str(session.options.seed), session.grid.width, session.grid.height, session.game.mines


def starting_assists(session: Session, *, has_twin: bool) -> set[Assist]:
    """A dealt board has been seen if it has an earlier twin. A fixed one owes nothing to a seed."""
    return {Assist.SEEN} if session.deal and has_twin else set()


def spoils_twins(session: Session, saved_moves: int) -> bool:
    """Whether the new moves are the first to show the board. A daily's first is given to all."""
    given = 0 if session.options.day is None else 1
    return saved_moves <= given < len(session.game.log)


def can_be_spoiled(*, assisted: bool, has_result: bool) -> bool:
    """A look at a game's board counts against it only while it could still set a record."""
    return not assisted and not has_result


def verdict(session: Session, result: Result) -> tuple[bool, bool, int | None]:
    """Whether it is a win, whether it is assisted, and the day that it adds to the daily streak."""
    won = result.outcome is Outcome.WON
    day = session.options.day if won and Assist.SEEN not in session.assists else None
    return won, bool(session.assists), day


def holds_best_time(game: int, wins: list[tuple[int, int, int]]) -> bool:
    """Of unassisted wins as (ms, sequence, game), the fastest does. A tie goes to the earlier."""
    return bool(wins) and min(wins)[2] == game
