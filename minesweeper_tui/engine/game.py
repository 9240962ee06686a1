"""The rules: what each move does, and who has won."""

from enum import StrEnum

from minesweeper_tui.engine.board import Board
from minesweeper_tui.engine.cells import FLAG, REVEALED
from minesweeper_tui.engine.errors import one_of
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Change, Move
from minesweeper_tui.engine.position import COVERED, Position


class WinRule(StrEnum):
    EITHER = "either"
    CLEAR = "clear"
    FLAGS = "flags"


class Outcome(StrEnum):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Game:
    """A board and the log of its moves. Every move, from any source, goes through `apply`."""

    def __init__(self, grid: Grid, mines: int, win: WinRule = WinRule.EITHER) -> None:
        """A game whose mines are not laid yet: its first reveal must bring a layout."""
        self.grid = grid
        self.mines = grid.check_mines(mines)
        self.win = win
        self.layout: Layout | None = None
        self.board = Board(grid)
        self.log: list[Move] = []
        self.outcome = Outcome.UNFINISHED
        self.last_change = Change()
        self._position: Position | None = None

    @classmethod
    def on(cls, layout: Layout, win: str = "either") -> "Game":
        """A game on this layout, with its start cell, if it has one, revealed."""
        game = cls(layout.grid, layout.mines, one_of(WinRule, win, "win"))
        game.lay(layout)
        if layout.start is not None:
            game.apply(Move(Action.REVEAL, layout.start))
        return game

    def reveal(self, x: int, y: int) -> bool:
        """Reveal a cell. Like `flag` and `chord`, it tells whether anything changed."""
        return bool(self.apply(Move(Action.REVEAL, self.grid.cell(x, y))))

    def flag(self, x: int, y: int) -> bool:
        return bool(self.apply(Move(Action.FLAG, self.grid.cell(x, y))))

    def chord(self, x: int, y: int) -> bool:
        return bool(self.apply(Move(Action.CHORD, self.grid.cell(x, y))))

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = Position(self.grid, self.mines, self.board.glyphs())
        return self._position

    def before_last_reveal(self) -> Position:
        glyphs = bytearray(self.position.glyphs)
        for cell in self.last_change.opened:
            glyphs[cell] = COVERED
        return Position(self.grid, self.mines, bytes(glyphs))

    @property
    def mines_left(self) -> int:
        """The counter: mines minus flags."""
        return self.mines - self.board.flags

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self.board.lay(layout)

    def apply(self, move: Move) -> Change:
        """Play and log a move. A useless one is logged too, since it counts as a click."""
        if self.over:
            return Change()
        if move.layout is not None:
            self.lay(move.layout)
        self.log.append(move)
        change = self.last_change = self._play(move)
        if change:
            self._position = None
            self.outcome = self._judge()
        return change

    def targets(self, action: Action, cell: int) -> list[int]:
        """The cells that a move would act on directly, before any flood."""
        board = self.board
        if action is Action.REVEAL:
            return [] if board.cells[cell] & (FLAG | REVEALED) else [cell]
        if action is Action.FLAG:
            return [] if board.cells[cell] & REVEALED else [cell]
        unflagged = board.around(cell, 0)
        wanted = 0 if action is Action.CHORD else len(unflagged)
        return unflagged if board.mines_wanted(cell) == wanted else []

    def _play(self, move: Move) -> Change:
        targets = self.targets(move.action, move.cell)
        if move.action in OPENING_ACTIONS:
            return Change(opened=self.board.reveal(targets))
        for cell in targets:
            self.board.toggle_flag(cell)
        return Change(flagged=targets)

    def _judge(self) -> Outcome:
        board = self.board
        if board.exploded:
            return Outcome.LOST
        cleared = board.revealed == self.grid.area - self.mines
        flagged = board.flags == board.flagged_mines == self.mines
        by_rule = {WinRule.CLEAR: cleared, WinRule.FLAGS: flagged}
        return Outcome.WON if by_rule.get(self.win, cleared or flagged) else Outcome.UNFINISHED
