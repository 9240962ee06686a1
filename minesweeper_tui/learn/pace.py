"""Where a player's time goes: what each idea costs over their latest games, and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.learn.course import CHAPTERS
from minesweeper_tui.learn.findings import ROUTINE, Times

GAMES = 30
"""How many of the latest finished games count."""
NOT_ENOUGH = "After some more games that need patterns, this shows what slows you."
_FEWEST_MOVES = 8
_CHANGE = 0.2
"""A smaller change or excess than this share is none."""


class Pace(NamedTuple):
    """One idea in a player's games. These are the fields of `ideas` in `stats --json`."""

    idea: str
    moves: int
    seconds: float
    """The mean time of one such move."""
    per_game: float
    cost_seconds: float
    """The time in a game that these moves take beyond as many routine ones."""
    trend: str | None

    @property
    def title(self) -> str:
        return "One number alone" if self.idea == ROUTINE else CHAPTERS[self.idea].title


def paces(games: Sequence[Times]) -> list[Pace]:
    """The ideas that came often enough to judge, the costliest first. Games come oldest first."""
    games = [game for game in games if game.get(ROUTINE, (0, 0))[0]]
    found = []
    for idea in CHAPTERS:
        if (seconds := _seconds(games, idea)) is None:
            continue
        moves, extra = 0, 0.0
        for game in games:
            (count, ms), (routine, routine_ms) = game.get(idea, (0, 0)), game[ROUTINE]
            moves, extra = moves + count, extra + ms - count * routine_ms / routine
        cost = max(0, extra / 1000 / len(games))
        found.append(Pace(idea, moves, seconds, moves / len(games), cost, _trend(games, idea)))
    return sorted(found, key=lambda pace: -pace.cost_seconds) if len(found) > 1 else []


def _seconds(games: Sequence[Times], idea: str) -> float | None:
    met = [game[idea] for game in games if idea in game]
    moves = sum(count for count, _ in met)
    return sum(ms for _, ms in met) / 1000 / moves if moves >= _FEWEST_MOVES else None


def _trend(games: Sequence[Times], idea: str) -> str | None:
    """How the newer half of the games compares with the older."""
    half = len(games) // 2
    before, now = _seconds(games[:half], idea), _seconds(games[half:], idea)
    if before is None or now is None:
        return None
    if abs(now - before) <= _CHANGE * before:
        return "steady"
    return "faster" if now < before else "slower"


def headline(found: Sequence[Pace]) -> str:
    """Which idea costs most, if any is clearly slower than the player's routine."""
    if not found:
        return NOT_ENOUGH
    for pace in found:
        if pace.cost_seconds > _CHANGE * pace.seconds * pace.per_game:
            return f'"{pace.title}" costs you most: an extra {_time(pace.cost_seconds)} a game.'
    return "No idea takes you much longer than an easy move."


def sentence(pace: Pace) -> str:
    said = f'The idea "{pace.title}" takes you {_time(pace.seconds)}'
    said += f", and comes up {pace.per_game:.1f} times a game."
    if pace.trend:
        said += f" Lately you are {pace.trend} at it."
    return said


def _time(seconds: float) -> str:
    return f"{seconds:.{2 if seconds < 1 else 1}f} seconds"
