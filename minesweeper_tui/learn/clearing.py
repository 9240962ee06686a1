"""Clearing a whole board by proof. A reveal that nothing proves is stopped, and play goes on."""

from minesweeper_tui.coach.cells import example_of, why
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Move
from minesweeper_tui.learn import feedback
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.game import why_nothing
from minesweeper_tui.wording.hints import cell_pages, hint_pages
from minesweeper_tui.wording.pages import Page, Voice


class Clearing:
    """The referee of one whole board. Flags are the player's own notes, and are never judged."""

    def __init__(self, game: Game, *, spoken: bool) -> None:
        self.game, self._spoken = game, spoken

    def move(self, cell: int, asked: Action) -> list[Page] | str:
        """Play a move and return any remark on it, or stop it and return the pages that say why."""
        game, position = self.game, self.game.position
        action = action_at(game, cell, asked)
        if action in OPENING_ACTIONS:
            analysis = analyze(position)
            for target in game.targets(action, cell):
                if analysis.risk(target) == 1:
                    return [feedback.stopped(self._voice(), target, None)]
                if analysis.risk(target) != 0:
                    layout = example_of(position, analysis, target, mine=True)
                    return [feedback.stopped(self._voice(), target, layout)]
        return "" if game.apply(Move(action, cell)) else why_nothing(position, action, cell)

    def hint(self, cursor: int) -> list[Page]:
        """Return where to look, and then why."""
        return hint_pages(self._voice(), hint(self.game.position, cursor))[1:]

    def explain(self, cell: int) -> list[Page]:
        return cell_pages(self._voice(), why(self.game.position, cell))

    def _voice(self) -> Voice:
        return Voice(self.game.position, spoken=self._spoken)
