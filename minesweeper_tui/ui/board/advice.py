"""What the coach shows on a board: a hint, the reason for a cell, a verdict, the odds.

The coach and the solver are imported late, since the first frame needs neither.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.position import UNREVEALED, Position
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.ui.board.screen import BoardPane
from minesweeper_tui.ui.board.view import Mark, Odds
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.frame import Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, Model

if TYPE_CHECKING:
    from minesweeper_tui.solver.explain.steps import Step
    from minesweeper_tui.ui.board.reader import Reader
    from minesweeper_tui.wording.pages import Page

# The coach's keys, for the table of any screen that has an `advice`.
HINT_KEY = Binding(
    lambda screen, model: screen.advice.hint(model),
    "hint, and read on",
    lambda screen: "read on" if screen.advice.has_more else "hint",
)
WHY_KEY = Binding(
    lambda screen, model: screen.advice.ask(model, screen.pane.cursor), "explain this cell"
)
ODDS_KEY = Binding(lambda screen, _: screen.advice.toggle_odds(), "odds on or off", more=True)


class Advice:
    """The coach's side of one board. Only advice on a game in play, a `session`, is an assist."""

    def __init__(self, pane: BoardPane, position: Position, session: Session | None = None) -> None:
        self.pane, self.position, self.session = pane, position, session
        self.reader: Reader | None = None
        self.asked: int | None = None
        """The cell that the pages answer a question about, if they do."""
        self.odds_on = False
        self.odds: Odds | None = None
        self._reading = position
        """The position that the pages speak of."""

    @property
    def _over(self) -> bool:
        return self.session is not None and self.session.game.over

    def toggle_odds(self) -> None:
        self.odds_on, self.odds = not (self.odds_on or self._over), None
        self.reader = self.reader if self._over else None

    def hint(self, model: Model) -> None:
        """Read on while there is more, and else give a hint. After a game, go back to the start."""
        if self.reader and (self._over or self.has_more):
            self.reader.turn(self.pane.geometry.text)
            self._bring()
        else:
            self.ask(model, None)

    def ask(self, model: Model, cell: int | None) -> None:
        """Explain a cell or, with none, find a hint."""
        from minesweeper_tui.wording.hints import answer, asking
        from minesweeper_tui.wording.pages import Voice

        def show(pages: list["Page"]) -> None:
            self.show(pages)
            self._bring()

        if self._over:
            return
        self.asked = cell
        if self.session:
            self.session.assist(Assist.HINT)
            work = asking(self.session, cell)
        else:
            work = partial(answer, Voice(self.position), cell, self.pane.cursor)
        model.run("Thinking", lambda _: work(), show)

    @property
    def steps(self) -> list["Step"]:
        """The steps of the proof on show."""
        return [page.step for page in self.reader.pages if page.step] if self.reader else []

    @property
    def has_more(self) -> bool:
        return self.reader is not None and self.reader.has_more(self.pane.geometry.text)

    def calls_mine(self, cell: int) -> bool:
        """Tell whether the odds or the pages on show say that a cell is a mine."""
        if self.odds and self.odds.analysis.risk(cell) == 1:
            return True
        if self.reader is None:
            return False
        if self.asked is not None and (number := self.position.number(self.asked)):
            covered = self.position.around(self.asked, UNREVEALED)
            return cell in covered and len(covered) == number
        return self.reader.calls_mine(cell, asked=cell == self.asked)

    def judge(self, model: Model) -> None:
        """Give the verdict on a lost game."""
        from minesweeper_tui.wording.verdicts import judging

        assert self.session is not None
        work = judging(self.session.game, fair=self.session.deal is Deal.FAIR)
        model.run("Thinking", lambda _: work(), self.show)

    def show(self, pages: Sequence["Page"]) -> None:
        from minesweeper_tui.ui.board.reader import Reader

        self.reader, self._reading = Reader(pages) if pages else None, self.position

    def _bring(self) -> None:
        """Scroll the marked cells into view."""
        if self.reader and (cells := list(self.reader.marks(self.pane.geometry.text))):
            self.pane.bring(cells)

    def follow(self, position: Position, *, onwards: bool = True) -> None:
        """Keep up with a move. A proof stays until it is used up, unless play has gone back."""
        before, self.position = self.position, position
        over = self._over
        if self.reader and (over or not onwards or not self.reader.follow(before, position)):
            self.reader = None
        # Flags do not change the odds.
        was, now = (each.glyphs.replace(b"F", b"#") for each in (before, position))
        if over or not onwards or was != now:
            self.odds = None

    def settle(self, model: Model) -> None:
        """Note the help that is on show, and count the odds if they are wanted."""
        session = self.session
        idle = session is not None and (session.game.over or session.first_is_safe)
        if self.odds_on and session and not idle:
            session.assist(Assist.ODDS)
        if self.reader and session and not idle:
            session.helped.add(len(session.game.log))
        if self.odds_on and not (self.odds or idle or model.task):
            from minesweeper_tui.solver.analysis import analyze

            position = self.position
            model.run("Counting", lambda _: Odds(analyze(position)), self._keep_odds)

    def marks(self) -> dict[int, Mark]:
        """Return the marks of the page on show, less those on cells that are revealed since."""
        marks = self.reader.marks(self.pane.geometry.text) if self.reader else {}
        was, now = self._reading.glyphs, self.position.glyphs
        return {c: mark for c, mark in marks.items() if now[c] in UNREVEALED or now[c] == was[c]}

    def lines(self, *, title: bool = True) -> list[Line]:
        if self.reader:
            page = self.reader.page
            heading: list[Line] = [[(page.title, Style.STRONG)]] if title and page.title else []
            return heading + self.reader.lines(self.pane.geometry.text)
        if self.odds:
            return self.odds.lines(self.pane.cursor, self.pane.geometry.tile_width)
        if self.odds_on and self.session and self.session.first_is_safe:
            return [[("The first reveal is safe anywhere. The odds show after it.", Style.TEXT)]]
        return []

    def train_keys(self) -> list[KeyHint]:
        """Return the key that trains the pattern, once a page has said why."""
        told = self.reader and self.reader.page.step
        return [(Command.TRAIN, "practise this")] if told else []

    def _keep_odds(self, odds: Odds) -> None:
        self.odds = odds
