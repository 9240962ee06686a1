"""Asking the coach from a screen. Each answer is found aside, and then handed over."""

from collections.abc import Callable

from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.ui.model import Model
from minesweeper_tui.wording.hints import hinting
from minesweeper_tui.wording.reasons import Remark
from minesweeper_tui.wording.verdicts import judging


class Coach:
    """The coach for one game."""

    def __init__(self, model: Model, session: Session) -> None:
        self.model, self.session = model, session

    def hint(self, then: Callable[[list[Remark]], object]) -> None:
        work = hinting(self.session)
        self.model.run("Thinking", lambda _: work(), then)

    def odds(self, then: Callable[[Analysis], object]) -> None:
        self.session.assist(Assist.ODDS)
        position = self.session.game.position
        self.model.run("Counting", lambda _: analyze(position), then)

    def verdict(self, then: Callable[[list[Remark]], object]) -> None:
        work = judging(self.session.game)
        self.model.run("Thinking", lambda _: [work()], then)
