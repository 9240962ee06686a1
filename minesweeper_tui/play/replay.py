"""A game at any point of its log."""

from bisect import bisect_right
from collections.abc import Callable

from minesweeper_tui.engine.game import Move, RewindableGame
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session


class Replay:
    """A replay moves through a log, in either direction, at the cost of the moves passed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.log = list(session.game.log)
        self.game = RewindableGame(session.grid, session.game.mines, session.game.win)
        self._steps_back: list[Callable[[], None]] = []

    @property
    def index(self) -> int:
        """How many moves have been played."""
        return len(self._steps_back)

    @property
    def coming(self) -> Move | None:
        return self.log[self.index] if self.index < len(self.log) else None

    def seek(self, index: int) -> None:
        index = max(0, min(index, len(self.log)))
        while index < self.index:
            self._steps_back.pop()()
        for move in self.log[self.index : index]:
            self._steps_back.append(self.game.step(move))

    def index_at(self, ms: float) -> int:
        return bisect_right(self.log, ms, key=lambda move: move.ms)

    def take_up(self) -> Session:
        """A new, assisted game from this point, or from just before it if the game is over."""
        source = self.session
        layout = self.game.layout or source.game.layout
        if layout is None:
            return source.again()
        moves = [move._replace(layout=None) for move in self.game.standing_moves()]
        moves = moves[:-1] if self.game.over else moves
        if moves:
            moves[0] = moves[0]._replace(layout=layout)
        session = Session.restore(source.options.on(layout)._replace(start=None, day=None), moves)
        session.assists = {Assist.SEEN}
        helped = {move[:3] for index, move in enumerate(self.log) if index in source.helped}
        session.helped = {index for index, move in enumerate(moves) if move[:3] in helped}
        session.cursor = (self.coming or self.log[-1]).cell if self.log else session.cursor
        return session
