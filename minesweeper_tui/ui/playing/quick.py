"""Quick play on the screen: Tab finds the next easy move, and a flag opens what it can."""

from collections import deque

from minesweeper_tui.engine.moves import Action, Change
from minesweeper_tui.play.clicks import nearest_actionable, satisfied_by
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model


class QuickPlay:
    """Quick play in one game. With the setting off, it does nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._satisfied: deque[int] = deque()
        """The numbers that got their last flag, and are still to be chorded."""

    def follow(self, model: Model, change: Change) -> None:
        """Queue a chord on each number that a move has given its last flag."""
        if model.settings.quick:
            self._satisfied += satisfied_by(self._session.game.position, change.flagged)

    def next_chord(self) -> int | None:
        """Take from the queue the next number that still has cells to open."""
        while self._satisfied:
            number = self._satisfied.popleft()
            if self._session.game.targets(Action.CHORD, number):
                return number
        return None

    def stop(self) -> None:
        self._satisfied.clear()

    def go_to_move(self, model: Model) -> str:
        """Put the cursor on the nearest number that gives a move, or return why there is none."""
        session = self._session
        if session.game.started:
            session.use_quick_play()
        if cell := nearest_actionable(session.game.position, session.cursor):
            session.cursor = cell
        elif session.game.started:
            hint = model.keymap.first(Command.HINT)
            return f"No number gives a move on its own now. Press {hint} for a hint."
        return ""
