"""The rules: what each move does, and who has won."""

from enum import StrEnum

from minesweeper_tui.engine.board import Board
from minesweeper_tui.engine.cells import FLAG, GLYPHS, QUESTION, REVEALED
from minesweeper_tui.engine.errors import one_of
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import OPENING_ACTIONS, Action, Change, Move
from minesweeper_tui.engine.position import COVERED, Position


class WinRule(StrEnum):
    """A game is won by revealing every safe cell, by flagging just the mines, or by either."""

    EITHER = "either"
    CLEAR = "clear"
    FLAGS = "flags"


class Outcome(StrEnum):
    """A game is unfinished until it is won or lost."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"


class Game:
    """A game holds a board, a log of moves and an `outcome`. Every move goes through `apply`."""

    def __init__(self, grid: Grid, mines: int, win: WinRule = WinRule.EITHER) -> None:
        """A game whose mines are not laid yet: its first reveal must bring a layout."""
        self.grid = grid
        self.mines = grid.check_mines(mines)
        self.win = win
        self.layout: Layout | None = None
        self.board = Board(grid)
        self.log: list[Move] = []
        self.outcome = Outcome.UNFINISHED
        self.first_reveal: int | None = None
        self.clicks = 0
        self._done: list[tuple[Move, Change]] = []
        self._undone: list[Move] = []
        self._covered_again: set[int] = set()
        self._position: Position | None = None

    @classmethod
    def on(cls, layout: Layout, win: str = "either") -> "Game":
        """Begin a game on this layout, with its start cell, if it has one, revealed."""
        game = cls(layout.grid, layout.mines, one_of(WinRule, win, "win"))
        game.lay(layout)
        if layout.start is not None:
            game.apply(Move(Action.REVEAL, layout.start))
        return game

    def reveal(self, x: int, y: int) -> bool:
        """Reveal a cell, and tell whether anything changed."""
        return bool(self.apply(Move(Action.REVEAL, self.grid.cell(x, y))))

    def flag(self, x: int, y: int) -> bool:
        """Put a flag on a covered cell or take it off, and tell whether anything changed."""
        return bool(self.apply(Move(Action.FLAG, self.grid.cell(x, y))))

    def chord(self, x: int, y: int) -> bool:
        """Reveal around a number whose flags are all set, and tell whether anything changed."""
        return bool(self.apply(Move(Action.CHORD, self.grid.cell(x, y))))

    def undo(self) -> bool:
        """Take back the last move, and tell whether there was one. A start cell stays revealed."""
        given = 1 if self.layout and self.layout.start is not None else 0
        if len(self._done) <= given:
            return False
        return bool(self.apply(Move(Action.UNDO, self._done[-1][0].cell)))

    @property
    def position(self) -> Position:
        """The position is what the player sees now."""
        if self._position is None:
            self._position = Position(self.grid, self.mines, self.board.glyphs())
        return self._position

    def before_last_move(self) -> tuple[Position, Move]:
        """The last standing move, which must be a reveal or a chord, and the position before it."""
        move, change = self._done[-1]
        glyphs = bytearray(self.position.glyphs)
        for cell in change.opened:
            glyphs[cell] = COVERED
        return Position(self.grid, self.mines, bytes(glyphs)), move

    def ever_shown(self) -> Position:
        """The position, and with it every cell that an undo has covered again."""
        cells = bytearray(self.board.cells)
        for cell in self._covered_again:
            cells[cell] |= REVEALED
        return Position(self.grid, self.mines, bytes(cells.translate(GLYPHS)))

    @property
    def mines_left(self) -> int:
        """The counter shows the mines minus the flags."""
        return self.mines - self.board.flags

    @property
    def started(self) -> bool:
        return self.first_reveal is not None

    @property
    def cleared(self) -> bool:
        return self.board.revealed == self.grid.area - self.mines

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self.board.lay(layout)
        self._position = None

    def apply(self, move: Move) -> Change:
        """Play and log a move. A useless one is logged too, since it counts as a click."""
        if move.action is Action.UNDO or move.action is Action.REDO:
            change = self._undo() if move.action is Action.UNDO else self._redo()
            if change:
                self.log.append(move)
        elif self.over:
            return Change()
        else:
            if move.layout is not None:
                self.lay(move.layout)
            self.log.append(move)
            if change := self._play(move):
                self._undone = []
            # Each flag counts, so that efficiency means the same as in games without this move.
            self.clicks += max(1, len(change.flagged))
        if change:
            self._position = None
            self.outcome = self._judge()
        return change

    def standing_moves(self) -> list[Move]:
        """The moves that changed something and are not undone."""
        return [move for move, _ in self._done]

    def next_undo(self) -> Move | None:
        return self._done[-1][0] if self._done else None

    def next_redo(self) -> Move | None:
        return self._undone[-1] if self._undone and not self.over else None

    def targets(self, action: Action, cell: int) -> list[int]:
        """The cells that a move would act on directly, before any flood."""
        board = self.board
        if action is Action.MISS:
            return []
        if action is Action.REVEAL:
            return [] if board.cells[cell] & (FLAG | REVEALED) else [cell]
        if action in (Action.FLAG, Action.MARK):
            return [] if board.cells[cell] & REVEALED else [cell]
        unflagged = board.around(cell, 0)
        wanted = 0 if action is Action.CHORD else len(unflagged)
        return unflagged if board.mines_wanted(cell) == wanted else []

    def _play(self, move: Move) -> Change:
        targets, cells = self.targets(move.action, move.cell), self.board.cells
        if move.action in OPENING_ACTIONS:
            change = Change(opened=self.board.reveal(targets))
            if change and self.first_reveal is None:
                self.first_reveal = move.cell
        else:
            questioned = [cell for cell in targets if cells[cell] & QUESTION]
            if move.action is not Action.MARK:
                change = Change(flagged=targets, questioned=questioned)
            elif questioned:
                change = Change(questioned=questioned)
            else:
                change = Change(flagged=targets, questioned=[c for c in targets if cells[c] & FLAG])
            self._toggle(change)
        if change:
            self._done.append((move, change))
        return change

    def _toggle(self, change: Change) -> None:
        for cell in change.flagged:
            self.board.toggle_flag(cell)
        for cell in change.questioned:
            self.board.cells[cell] ^= QUESTION

    def _undo(self) -> Change:
        if not self._done:
            return Change()
        move, change = self._done.pop()
        self.board.cover(change.opened)
        self._covered_again.update(change.opened)
        self._toggle(change)
        self._undone.append(move)
        return change

    def _redo(self) -> Change:
        return self._play(self._undone.pop()) if self.next_redo() else Change()

    def _judge(self) -> Outcome:
        board = self.board
        if board.exploded:
            return Outcome.LOST
        flagged = board.flags == board.flagged_mines == self.mines
        by_rule = {WinRule.CLEAR: self.cleared, WinRule.FLAGS: flagged}
        return Outcome.WON if by_rule.get(self.win, self.cleared or flagged) else Outcome.UNFINISHED
