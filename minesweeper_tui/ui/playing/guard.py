"""The guard: a setting that stops a needless guess once."""

from collections.abc import Callable

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.model import Model

GUESS = "There is a sure move. Press again to guess anyway."
GUESSED_FLAG = "That flag is a guess, so the guard kept the cells around it covered."


class Guard:
    """The guard of one game. It lets through the move that it has just warned of."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._warned: tuple[Position, list[int]] | None = None

    def warn(self, cells: list[int]) -> None:
        """Note that the player was warned of opening these cells, so that they may."""
        self._warned = self._session.game.position, cells

    def check(
        self,
        model: Model,
        action: Action,
        cell: int,
        allow: Callable[[], None],
        stop: Callable[[], None],
    ) -> None:
        """Call `stop` for a guess that is made while some cell is sure, and else `allow`."""
        from minesweeper_tui.coach.guard import is_needless

        game = self._session.game
        position, cells = game.position, game.targets(action, cell)

        def decide(needless: bool) -> None:
            if needless:
                self.warn(cells)
                self._session.assist(Assist.GUARD)
                stop()
            else:
                allow()

        fair = self._session.deal is Deal.FAIR
        watching = model.settings.guard and game.started and action in OPENING_ACTIONS
        if watching and cells and self._warned != (position, cells):
            model.run("Thinking", lambda _: is_needless(position, cells, fair=fair), decide)
        else:
            allow()
