"""What counts: in which table of times, for the daily streak, and on a board that was seen.

Games on the same board are called twins. They share a seed, size and mine total, since a seed lays
nearly the same mines whatever the deal. Or they share a layout that one of them was given: two
seeds that deal the same layout do so by a chance that tells the player nothing. A game that begins
after a twin is seen, and play or help in one game spoils its unfinished twins.
"""

from typing import NamedTuple, Protocol

from minesweeper_tui.deal.options import Deal, day_at
from minesweeper_tui.engine.game import Action, Outcome
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.play.session import Assist, Result, Session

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


class StoredGame(NamedTuple):
    """What these rules need to know of a stored game."""

    number: int
    assists: set[Assist]
    dealt: bool
    has_result: bool


class StoredGames(Protocol):
    """The stored games, deleted ones included: by number, by seed and level, and by layout."""

    def numbered(self, number: int) -> list[StoredGame]: ...

    def with_seed_of(self, session: Session) -> list[StoredGame]: ...

    def with_layout(self, layout: Layout) -> list[StoredGame]: ...


def spoiled_by_save(
    session: Session, number: int, saved_moves: int, stored: StoredGames
) -> dict[int, Assist]:
    """Mark a game that is about to be saved as seen, if it is. Return the twins that it spoils."""
    own = stored.numbered(number)
    # Another window may have spoiled this game meanwhile.
    saved_assists = {assist for game in own for assist in game.assists}
    session.assists |= saved_assists
    if not own and session.deal and stored.with_seed_of(session):
        session.assists.add(Assist.SEEN)
    log = session.game.log
    laid = next((move.layout for move in log[saved_moves:] if move.layout), None)
    first_laid = None if laid and any(move.layout for move in log[:saved_moves]) else laid
    if _layout_twins(session, number, first_laid, stored):
        session.assists.add(Assist.SEEN)

    new_help = session.assists - saved_assists - {Assist.SEEN}
    if (log and not saved_moves) or new_help:
        return _spoiled(_twins(session, number, stored), Assist.SEEN)
    return {}


def spoiled_by_study(
    session: Session, number: int, assist: Assist, stored: StoredGames
) -> dict[int, Assist]:
    """The games that a look into an unfinished game spoils: itself and its twins."""
    twins = _spoiled(_twins(session, number, stored), Assist.SEEN)
    return twins | _spoiled(stored.numbered(number), assist)


def spoiled_by_merge(
    session: Session, number: int, first_new: int, stored: StoredGames
) -> dict[int, Assist]:
    """Spoil an unfinished game if it and a twin come from different stores."""
    twins = _twins(session, number, stored)
    met = any((twin.number < first_new) != (number < first_new) for twin in twins)
    return _spoiled(stored.numbered(number), Assist.SEEN) if met else {}


def _twins(session: Session, number: int, stored: StoredGames) -> list[StoredGame]:
    by_seed = [game for game in stored.with_seed_of(session) if game.number != number]
    return by_seed + _layout_twins(session, number, session.game.layout, stored)


def _layout_twins(
    session: Session, number: int, layout: Layout | None, stored: StoredGames
) -> list[StoredGame]:
    same = stored.with_layout(layout) if layout else []
    return [game for game in same if game.number != number and not (game.dealt and session.deal)]


def _spoiled(games: list[StoredGame], assist: Assist) -> dict[int, Assist]:
    """The assist for each of these games that could still set a record."""
    return {game.number: assist for game in games if not game.assists and not game.has_result}
