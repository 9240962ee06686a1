"""The end of a game: the result in the panel, and the flourish of a win."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.frame import Line
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.results import race_result, ranking

_FLOURISH_SECONDS = 0.7


class Ending:
    """The result of a game that has just ended."""

    def __init__(self, model: Model, session: Session) -> None:
        self.session, self.result = session, session.current_result()
        self.won = self.result.outcome is Outcome.WON
        # A win that was undone and made again has another time than the record's.
        recorded = self.won and session.result == self.result
        self.rank = model.store.rank(session) if recorded else None
        self._began = model.now if self.won and model.settings.flourish else None

    def flourish(self, now: float) -> float | None:
        """How far the flourish has come, from 0 to 1, while it plays."""
        done = 1 if self._began is None else (now - self._began) / _FLOURISH_SECONDS
        return done if done < 1 else None

    def lines(self) -> list[Line]:
        """Return the result, and for a win, how its time stands."""
        if not self.won:
            return [[("You lose.", Style.BAD)]]
        best = self.rank is not None and self.rank.place == 1
        lines: list[Line] = [
            [("You win!", Style.GOOD), (f"  {seconds_text(self.result.ms)}", Style.STRONG)]
        ]
        if rival := self.session.rival:
            lines.append([(race_result(rival, self.result.ms), Style.TEXT)])
        elif text := ranking(self.session, self.rank):
            lines.append([(text, Style.GOOD if best else Style.TEXT)])
        if self.session.finishes and self.session.result == self.result:
            done = f"That finishes {self.session.finishes}. Learn, in the menu, has the next step."
            lines.insert(1, [(done, Style.GOOD)])
        return lines
