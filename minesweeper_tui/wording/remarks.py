"""What the game tells a player about a position: hints and verdicts.

This is the way in to the solver for both modes. It imports the solver only when it is asked for
something, since the first frame does not need it.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session

if TYPE_CHECKING:
    from minesweeper_tui.solver.analysis import Analysis


class Remark(NamedTuple):
    """Something to say, and the cells to mark while it is said."""

    text: str
    clues: tuple[int, ...] = ()
    safe: tuple[int, ...] = ()
    mines: tuple[int, ...] = ()
    guess: int | None = None

    @property
    def cells(self) -> tuple[int, ...]:
        """All the marked cells, with the one to act on first."""
        guess = () if self.guess is None else (self.guess,)
        return (*guess, *self.safe, *self.mines, *self.clues)

    def spelled_out(self, grid: Grid) -> str:
        """For plain text, where nothing can be marked."""
        if "marked" not in self.text and " more are " not in self.text:
            return self.text
        groups = ("Clues", self.clues), ("Mines", self.mines), ("Safe", self.safe)
        lists = (f" {name}: {', '.join(map(grid.name, cells))}." for name, cells in groups if cells)
        return self.text + "".join(lists)


def hinting(session: Session) -> Callable[[], list[Remark]]:
    """The work of finding a hint. It holds nothing that later moves change, so it may run aside."""
    from minesweeper_tui.coach.hints import hint

    if session.first_is_safe:
        return lambda: [Remark("The first reveal is safe wherever you make it.")]
    session.assist(Assist.HINT)
    return partial(hint, session.game.position, session.cursor, fair=session.deal is Deal.FAIR)


def weighing(session: Session) -> Callable[[], "Analysis"]:
    """The work of finding the odds."""
    from minesweeper_tui.solver.analysis import analyze

    session.assist(Assist.ODDS)
    return partial(analyze, session.game.position)


def judging(game: Game) -> Callable[[], Remark]:
    """The work of finding the verdict on a lost game."""
    from minesweeper_tui.coach.verdict import verdict

    assert game.layout is not None
    return partial(verdict, *game.before_last_move(), game.layout)
