"""Clearing a whole board by proof. A reveal that nothing proves is stopped, and play goes on."""

from minesweeper_tui.coach.cells import example_of, why
from minesweeper_tui.coach.hints import SafeMove, hint
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Move
from minesweeper_tui.engine.position import UNFLAGGED, Position
from minesweeper_tui.play.clicks import action_at, next_single
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.wording.game import why_nothing
from minesweeper_tui.wording.hints import cell_pages, example, hint_pages
from minesweeper_tui.wording.pages import SUPPOSED_MINE, SUPPOSED_SAFE, Page, Voice

_NO_SINGLES = "No number gives a move on its own now."


class Clearing:
    """The referee of one whole board. Flags are the player's own notes, and are never judged."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.spoken = False
        self.hinted = self.missed = False
        self.first_miss: Position | None = None
        """Where the first reveal was stopped, until the tutor has taken note of it."""
        self._scratch: dict[int, str] = {}

    def move(self, cell: int, asked: Action) -> list[Page] | str:
        """Play a move and return any remark on it, or stop it and return the pages that say why."""
        game, position = self.game, self.game.position
        action = action_at(game, cell, asked)
        if action in OPENING_ACTIONS and (targets := game.targets(action, cell)):
            analysis = analyze(position)
            if unproved := [target for target in targets if analysis.risk(target) != 0]:
                self.first_miss, self.missed = None if self.missed else position, True
                return self._stopped(unproved[0], analysis)
        return "" if game.apply(Move(action, cell)) else why_nothing(position, action, cell)

    def _stopped(self, cell: int, analysis: Analysis) -> list[Page]:
        voice, position = self._voice(), self.game.position
        if cell in analysis.mines:
            said = voice.page("Stopped", ["That cell must be a mine."])
            return [said, *cell_pages(voice, why(position, cell))]
        layout = example_of(position, analysis, cell, mine=True)
        way = example(voice, cell, layout) if layout else []
        return [voice.page("Stopped", ["Nothing proves that cell safe."], way)]

    def play_singles(self) -> list[Page] | str:
        """Play all that single numbers give. Like a chord, it takes the flags at their word."""
        remark = _NO_SINGLES
        while move := next_single(self.game):
            remark = ""
            if stopped := self.move(*move):
                return stopped
        return remark

    @property
    def scratch(self) -> dict[int, str]:
        """The player's what-if marks, on the cells that are still covered."""
        glyphs = self.game.position.glyphs
        return {cell: sign for cell, sign in self._scratch.items() if glyphs[cell] in UNFLAGGED}

    def suppose(self, cell: int) -> None:
        """Mark a cell as a supposed mine, then as supposed safe, and then not at all."""
        before = self._scratch.pop(cell, None)
        if before != SUPPOSED_SAFE:
            self._scratch[cell] = SUPPOSED_SAFE if before else SUPPOSED_MINE

    def wipe(self) -> None:
        self._scratch.clear()

    def hint(self, cursor: int) -> list[Page]:
        """Return where to look, and then why."""
        self.hinted = True
        position = self.game.position
        found, single = hint(position, cursor), next_single(self.game)
        steps = found.steps if isinstance(found, SafeMove) and not found.wrong_flags else []
        if single and any(len(step.places) > 1 for step in steps):
            # A number that gives only mines is still the easier way on.
            return self.explain(self.game.targets(action_at(self.game, *single), single[0])[0])
        return hint_pages(self._voice(), found)[1:]

    def explain(self, cell: int) -> list[Page]:
        self.hinted = True
        return cell_pages(self._voice(), why(self.game.position, cell))

    def _voice(self) -> Voice:
        return Voice(self.game.position, spoken=self.spoken)
