"""What kind of game to play, and the daily board. A *day* counts from 1970-01-01."""

from collections.abc import Callable
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.errors import whole_number
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout

_FIRST_SEED = 7 * 10**15
_DAY_ZERO = date(1970, 1, 1)


class Deal(StrEnum):
    """How the mines are laid."""

    NO_GUESS = "no-guess"
    FAIR = "fair"
    OPENING = "opening"
    SAFE = "safe"
    RANDOM = "random"


class Difficulty(StrEnum):
    """How much thought a no-guess board takes, from the least up."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EVIL = "evil"


class Grade:
    """A board's difficulty, and whether it takes the mine counter too. Its text is stored."""

    def __init__(self, difficulty: Difficulty, counts: bool) -> None:
        self.difficulty, self.counts = difficulty, counts

    @classmethod
    def from_text(cls, text: str) -> "Grade":
        difficulty, _, count = text.partition(" + ")
        return cls(Difficulty(difficulty), bool(count))

    def __str__(self) -> str:
        return f"{self.difficulty} + count" if self.counts else self.difficulty


class Level(NamedTuple):
    """A size and a number of mines."""

    grid: Grid
    mines: int

    @classmethod
    def from_size(cls, size: str) -> "Level":
        width, _, rest = size.partition("x")
        height, _, mines = rest.partition("/")
        grid = Grid(whole_number(width, "width"), whole_number(height, "height"))
        return cls(grid, grid.check_mines(whole_number(mines, "mines")))

    @property
    def name(self) -> str:
        """The `--level` name, or the size for a custom board."""
        return _NAMES.get(self) or self.size

    @property
    def size(self) -> str:
        return f"{self.grid}/{self.mines}"

    @property
    def title(self) -> str:
        if self.name not in LEVELS:
            return "Custom"
        return "1-D" if self.name == "1d" else self.name.capitalize()


LEVELS = {
    "beginner": Level(Grid(9, 9), 10),
    "intermediate": Level(Grid(16, 16), 40),
    "expert": Level(Grid(30, 16), 99),
    "1d": Level(Grid(20, 1), 4),
}
_NAMES = {level: name for name, level in LEVELS.items()}


class Options(NamedTuple):
    """All that decides a board and its rules."""

    level: Level = LEVELS["beginner"]
    deal: Deal | None = None
    """None leaves the choice to the board's shape."""
    win: WinRule = WinRule.EITHER
    seed: int = 0
    start: int | None = None
    """The cell where the first reveal is made for the player."""
    layout: Layout | None = None
    """Mines that are given, not dealt."""
    day: int | None = None
    """For a daily board, its date as days from 1970."""
    difficulty: Difficulty | None = None
    """It implies a no-guess deal. None takes whatever grade comes."""
    hurried: bool = False
    """Whether a hopeless deal may give up early. A seed that was named must keep its board."""

    @property
    def deal_asked(self) -> Deal | None:
        """The deal to try, or None on a given layout."""
        if self.layout is not None:
            return None
        if self.difficulty:
            return Deal.NO_GUESS
        # Hardly any layout of a single row or column can be cleared without a guess.
        grid = self.level.grid
        return self.deal or (Deal.FAIR if 1 in (grid.width, grid.height) else Deal.NO_GUESS)

    def numbered(self, number: int) -> "Options":
        """One board of a series. The first is the seed's own, and no two series share a board."""
        return self._replace(seed=self.seed + (number << 64))

    def on(self, layout: Layout) -> "Options":
        level = Level(layout.grid, layout.mines)
        return self._replace(level=level, layout=layout, start=layout.start)


class Dealt(NamedTuple):
    """Mines as laid. After a fallback, the deal in force is not the one asked for."""

    layout: Layout
    deal: Deal | None
    grade: Grade | None = None


Report = Callable[[float], None]
"""Told the share of the work that is done. It may raise to cancel the work."""


def daily_options(level: Level, day: int, win: WinRule) -> Options:
    """The board of a day, Beginner for a custom size. Any change here would change past boards."""
    level = level if level in LEVELS.values() else LEVELS["beginner"]
    seed = _FIRST_SEED + 10 * day + list(LEVELS.values()).index(level)
    return Options(level, Deal.NO_GUESS, win, seed, level.grid.centre, day=day)


def day_at(moment: float) -> int:
    """The local date at a moment, given in seconds since 1970."""
    return day_of(date.fromtimestamp(moment))


def day_of(when: date) -> int:
    return (when - _DAY_ZERO).days


def date_of(day: int) -> date:
    return _DAY_ZERO + timedelta(day)
