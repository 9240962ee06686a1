"""A game as it is played: dealt at the right moment, and timed."""

from random import Random

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Change, Move
from minesweeper_tui.engine.placement import Placement, place
from minesweeper_tui.play.clock import Clock
from minesweeper_tui.play.options import Deal, Options


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.grid, mines = options.level
        self.game = Game(self.grid, mines, options.win)
        self.deal = options.deal_asked
        self.clock = Clock()
        self.cursor = options.start or (
            self.grid.centre if self.grid.height > 1 else self.grid.cell(1, 1)
        )

    @property
    def started(self) -> bool:
        return self.game.board.revealed > 0

    @property
    def in_progress(self) -> bool:
        return bool(self.game.log) and not self.game.over

    def tick(self, now: float, *, visible: bool = True) -> None:
        """The clock runs from the first reveal to the end, while the board is in view."""
        self.clock.advance(now, running=visible and self.started and not self.game.over)

    def play(self, action: Action, cell: int) -> Change:
        ms = int(self.clock.seconds * 1000)
        return self.game.apply(Move(action, cell, ms, self._layout_for(action, cell)))

    def again(self) -> "Session":
        """This board once more, with the cursor on the cell that the deal was made for."""
        if self.game.layout is None or self.deal is None:
            return Session(self.options)
        session = Session(self.options.on(self.game.layout)._replace(start=self.options.start))
        session.cursor = self.first_reveal or session.cursor
        return session

    @property
    def first_reveal(self) -> int | None:
        return next((move.cell for move in self.game.log if move.action is Action.REVEAL), None)

    def _layout_for(self, action: Action, cell: int) -> Layout | None:
        if self.game.layout is not None:
            return None
        if self.deal is None:
            return self.options.layout
        if self.deal is Deal.RANDOM or (
            action is Action.REVEAL and self.game.targets(action, cell)
        ):
            rng = Random(self.options.seed)
            return place(self.grid, self.game.mines, Placement(self.deal), cell, rng)
        return None
