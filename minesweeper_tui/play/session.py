"""A game as it is played: dealt at the right moment, and timed."""

from collections.abc import Callable
from functools import partial
from random import Random

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Change, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.clock import Clock
from minesweeper_tui.play.deals import Dealt, Report, fair_layout, first_deal
from minesweeper_tui.play.options import Deal, Options

Dealing = Callable[[Report], Dealt | None]


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.grid, mines = options.level
        self.game = Game(self.grid, mines, options.win)
        self.deal = options.deal_asked
        self.clock = Clock()
        home = self.grid.centre if self.grid.height > 1 else self.grid.cell(1, 1)
        self.cursor = options.start or home

    @property
    def started(self) -> bool:
        return self.game.board.revealed > 0

    @property
    def in_progress(self) -> bool:
        return bool(self.game.log) and not self.game.over

    @property
    def first_is_safe(self) -> bool:
        """Whether the next reveal is the first, and the deal will make it safe."""
        return self.game.layout is None and self.deal not in (None, Deal.RANDOM)

    @property
    def first_reveal(self) -> int | None:
        return next((move.cell for move in self.game.log if move.action is Action.REVEAL), None)

    def tick(self, now: float, *, visible: bool = True) -> None:
        """The clock runs from the first reveal to the end, while the board is in view."""
        self.clock.advance(now, running=visible and self.started and not self.game.over)

    def dealing(self, action: Action, cell: int) -> Dealing | None:
        """The laying of mines that must come before this move, if any.

        It can take long and changes nothing, so it may run aside. `play` takes its result.
        """
        game, options, deal = self.game, self.options, self.deal
        targets = game.targets(action, cell) if action in OPENING_ACTIONS else []
        if deal is None:
            given = options.layout
            return (lambda _: Dealt(given, None)) if given and game.layout is None else None
        if game.layout is None:
            due = targets or deal is Deal.RANDOM
            return partial(first_deal, options.level, deal, cell, options.seed) if due else None
        if deal is Deal.FAIR and any(game.layout.mask[target] for target in targets):
            rng = Random(f"{options.seed}/{game.board.revealed}")
            return partial(_relay, game.position, targets, rng)
        return None

    def play(self, action: Action, cell: int, dealt: Dealt | None = None) -> Change:
        if dealt is not None:
            self.deal = dealt.deal
        ms = int(self.clock.seconds * 1000)
        return self.game.apply(Move(action, cell, ms, dealt.layout if dealt else None))

    def deal_and_play(self, action: Action, cell: int, report: Report) -> Change:
        dealing = self.dealing(action, cell)
        return self.play(action, cell, dealing(report) if dealing else None)

    def again(self) -> "Session":
        """This board once more, with the cursor on the cell that the deal was made for."""
        if self.game.layout is None or self.deal is None:
            return Session(self.options)
        session = Session(self.options.on(self.game.layout)._replace(start=self.options.start))
        session.cursor = self.first_reveal or session.cursor
        return session


def _relay(position: Position, guessed: list[int], rng: Random, _: Report) -> Dealt | None:
    layout = fair_layout(position, guessed, rng)
    return Dealt(layout, Deal.FAIR) if layout else None
