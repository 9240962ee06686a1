"""What the coach shows on a board: a hint, a verdict, the odds. Each is found aside."""

from minesweeper_tui.engine.moves import Change
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.ui.board.odds import Odds
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.view import GUESS, MINE, SAFE, Mark
from minesweeper_tui.ui.chrome import KeyHint
from minesweeper_tui.ui.frame import Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.styles import CLUE_STYLES, Style
from minesweeper_tui.wording.hints import hinting
from minesweeper_tui.wording.reasons import Remark
from minesweeper_tui.wording.verdicts import judging


def remark_marks(remark: Remark) -> dict[int, Mark]:
    guess, clue = [remark.guess] if remark.guess else [], ("(", CLUE_STYLES[0])
    groups = (remark.clues, clue), (remark.mines, MINE), (remark.safe, SAFE), (guess, GUESS)
    return {cell: mark for cells, mark in groups for cell in cells}


class Advice:
    """The coach's side of one game."""

    def __init__(self, session: Session, pane: BoardPane) -> None:
        self.session, self.pane = session, pane
        self.remarks: list[Remark] = []
        """The hint's step on show and those still to come; or, after a loss, the verdict."""
        self.odds_on = False
        self.odds: Odds | None = None

    @property
    def state(self) -> object:
        """All that its marks and its text depend on."""
        return self.remarks[:1], self.odds_on, self.odds, self.odds and self.pane.cursor

    def command(self, model: Model, command: Command) -> None:
        if self.session.game.over:
            if command is Command.HINT and self.remarks:
                self._show(self.remarks)
        elif command is Command.ODDS:
            self.odds_on, self.odds = not self.odds_on, None
        elif len(self.remarks) > 1:
            self._show(self.remarks[1:])
        else:
            work = hinting(self.session)
            model.run("Thinking", lambda _: work(), self._show)

    def judge(self, model: Model) -> None:
        work = judging(self.session.game)
        model.run("Thinking", lambda _: work(), lambda verdict: self.remarks.append(verdict))

    def follow(self, change: Change) -> None:
        """Keep up with a move. Flagging the mine just explained keeps the rest of that hint."""
        explained = self.remarks[0].mines if self.remarks else ()
        over = self.session.game.over
        if over or change.opened or not set(change.flagged).issubset(explained):
            self.remarks = []
        if over or change.opened:
            self.odds = None

    def settle(self, model: Model) -> None:
        session = self.session
        due = self.odds_on and not (self.odds or session.game.over or session.first_is_safe)
        if due and not model.task:
            session.assist(Assist.ODDS)
            position = session.game.position
            model.run("Counting", lambda _: analyze(position), self._keep_odds)

    def marks(self) -> dict[int, Mark]:
        return remark_marks(self.remarks[0]) if self.remarks else {}

    def lines(self) -> list[Line]:
        if self.remarks:
            return [[(self.remarks[0].text, Style.TEXT)]]
        if self.odds:
            return self.odds.lines(self.pane.cursor, self.pane.geometry.tile_width)
        if self.odds_on and self.session.first_is_safe:
            return [[("The first reveal is safe anywhere. The odds show after it.", Style.TEXT)]]
        return []

    def keys(self) -> list[KeyHint]:
        cells = self.remarks[0].cells if self.remarks else ()
        if self.session.game.over and cells and not self.pane.viewport.spot(cells[0]):
            return [(Command.HINT, "go there")]
        return [(Command.HINT, "more")] if len(self.remarks) > 1 else []

    def _show(self, remarks: list[Remark]) -> None:
        self.remarks = remarks
        self.pane.bring(remarks[0].cells)
        self.session.cursor = self.pane.cursor

    def _keep_odds(self, analysis: Analysis) -> None:
        self.odds = Odds(analysis)
