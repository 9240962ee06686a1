"""The rules: moves, what each does, who has won, and stepping back."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.engine.board import FLAG, GLYPHS, QUESTION, REVEALED, Board
from minesweeper_tui.engine.errors import one_of
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import COVERED, Position


class Action(StrEnum):
    """What a move does. The values are stored."""

    REVEAL = "reveal"
    CHORD = "chord"
    """On a number that has all its flags, reveal its other neighbours."""
    FLAG = "flag"
    FLAG_AROUND = "flag-around"
    """On a number whose covered neighbours must all be mines, flag them."""
    MARK = "mark"
    """Go from covered to flagged, to a question mark, and back to covered."""
    MISS = "miss"
    """In an imported replay, a click beside the board. It does nothing, but it counts."""
    UNDO = "undo"
    REDO = "redo"


OPENING_ACTIONS = (Action.REVEAL, Action.CHORD)


class Move(NamedTuple):
    """A move is an action on a cell, as the log keeps it."""

    action: Action
    cell: int
    ms: int = 0
    """The game's clock, in milliseconds."""
    layout: Layout | None = None
    """The mines that the deal laid just before this move, if it laid any."""


class Change(NamedTuple):
    """A change lists the cells that a move touched. It is false if the move did nothing."""

    opened: Sequence[int] = ()
    flagged: Sequence[int] = ()
    """Cells whose flag was toggled."""
    questioned: Sequence[int] = ()
    """Cells whose question mark was toggled."""

    def __bool__(self) -> bool:
        return any(self)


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
    """A board, the log of the moves made on it, and their `outcome`. All moves go through `apply`.

    A game may begin with no mines laid, so that its first reveal can be made safe. That move then
    carries the layout.
    """

    def __init__(self, grid: Grid, mines: int, win: WinRule = WinRule.EITHER) -> None:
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
        """The moves that can be undone, and what each changed."""
        self._undone: list[Move] = []
        self._covered_again: set[int] = set()
        self._position: Position | None = None

    # The rules.

    def apply(self, move: Move) -> Change:
        """Play a move, log it, and return what it changed."""
        if move.action in (Action.UNDO, Action.REDO):
            change = self._undo() if move.action is Action.UNDO else self._redo()
            if change:
                self.log.append(move)
        elif self.over:
            return Change()
        else:
            if move.layout is not None:
                self.lay(move.layout)
            change = self._play(move)
            # A move that changes nothing is still a click, and each flag placed counts as one.
            self.log.append(move)
            self.clicks += max(1, len(change.flagged))
            if change:
                self._undone = []
        if change:
            self._position = None
            self.outcome = self._judge()
        return change

    def targets(self, action: Action, cell: int) -> list[int]:
        """Return the cells that a move would act on, before any flood."""
        board = self.board
        match action:
            case Action.REVEAL if not board.cells[cell] & (FLAG | REVEALED):
                return [cell]
            case Action.FLAG | Action.MARK if not board.cells[cell] & REVEALED:
                return [cell]
            case Action.CHORD if board.flags_needed(cell) == 0:
                return board.unflagged_around(cell)
            case Action.FLAG_AROUND:
                unflagged = board.unflagged_around(cell)
                return unflagged if board.flags_needed(cell) == len(unflagged) else []
        return []

    def _play(self, move: Move) -> Change:
        """Carry a move out on the board."""
        targets = self.targets(move.action, move.cell)
        if not targets:
            return Change()
        if move.action in OPENING_ACTIONS:
            change = Change(opened=self.board.reveal(targets))
            self.first_reveal = self.first_reveal or move.cell
        else:
            change = self._marking(move.action, targets)
            self._toggle(change)
        self._done.append((move, change))
        return change

    def _marking(self, action: Action, targets: list[int]) -> Change:
        """Return the flags and question marks that a flagging move has to toggle.

        `MARK` goes round from covered to a flag, to `?`, and back. The others toggle flags.
        """
        questioned = [cell for cell in targets if self.board.cells[cell] & QUESTION]
        if action is not Action.MARK:
            return Change(flagged=targets, questioned=questioned)  # a flag replaces a `?`
        if questioned:
            return Change(questioned=questioned)  # from `?` to covered
        if self.board.cells[targets[0]] & FLAG:
            return Change(flagged=targets, questioned=targets)  # from a flag to `?`
        return Change(flagged=targets)

    def _toggle(self, change: Change) -> None:
        for cell in change.flagged:
            self.board.toggle_flag(cell)
        for cell in change.questioned:
            self.board.cells[cell] ^= QUESTION

    def _judge(self) -> Outcome:
        """Return the outcome of the board as it stands."""
        if self.board.exploded:
            return Outcome.LOST
        if self.cleared and self.win is not WinRule.FLAGS:
            return Outcome.WON
        if self.flagged_exactly and self.win is not WinRule.CLEAR:
            return Outcome.WON
        return Outcome.UNFINISHED

    def lay(self, layout: Layout) -> None:
        """Put the mines on the board."""
        self.layout = layout
        self.board.lay(layout)
        self._position = None

    # How the game stands.

    @property
    def position(self) -> Position:
        """What the player sees now."""
        if self._position is None:
            self._position = Position(self.grid, self.mines, self.board.glyphs())
        return self._position

    @property
    def mines_left(self) -> int:
        """The counter: the mines minus the flags."""
        return self.mines - self.board.flags

    @property
    def started(self) -> bool:
        """Whether any cell has ever been revealed. An undo does not change that."""
        return self.first_reveal is not None

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is revealed."""
        return self.board.revealed - self.board.exploded == self.grid.area - self.mines

    @property
    def flagged_exactly(self) -> bool:
        """Whether the flags are the mines, with none missing and none extra."""
        return self.board.flags == self.board.flagged_mines == self.mines

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    # Undo and redo.

    def standing_moves(self) -> list[Move]:
        """Return the moves that changed something and are not undone."""
        return [move for move, _ in self._done]

    def next_undo(self) -> Move | None:
        """Return the move that an undo would take back."""
        return self._done[-1][0] if self._done else None

    def next_redo(self) -> Move | None:
        """Return the move that a redo would play again."""
        return self._undone[-1] if self._undone and not self.over else None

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

    def to_study(self) -> Position:
        """The position or, if the game is lost, the one before the fatal move."""
        return self.before_last_move()[0] if self.outcome is Outcome.LOST else self.position

    def before_last_move(self) -> tuple[Position, Move]:
        """Return the position before the last reveal or chord, and that move, to judge a loss."""
        move, change = self._done[-1]
        return self.position.with_glyph(COVERED, change.opened), move

    def ever_shown(self) -> Position:
        """Return all that the player has seen, including what an undo has covered again."""
        cells = bytearray(self.board.cells)
        for cell in self._covered_again:
            cells[cell] |= REVEALED
        return Position(self.grid, self.mines, bytes(cells.translate(GLYPHS)))

    # The public API, which names cells by x and y.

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
        move = self.next_undo() if len(self._done) > given else None
        return move is not None and bool(self.apply(Move(Action.UNDO, move.cell)))


class RewindableGame(Game):
    """A game whose moves can be taken back without a trace, even an undo, for a replay."""

    def step(self, move: Move) -> Callable[[], None]:
        """Apply a move, and return what takes it back once all later steps are taken back."""
        board, logged = self.board, len(self.log)
        game_before = self.layout, self.outcome, self.first_reveal, self.clicks, self._undone
        board_before = dict(vars(board))
        # A move changes at most the top of each stack, or puts a new stack in its place.
        done_at, undone_at = max(0, len(self._done) - 1), max(0, len(self._undone) - 1)
        tops = self._done[done_at:], self._undone[undone_at:]
        undoing = self._done[-1][1] if move.action is Action.UNDO and self._done else Change()
        newly_covered = [cell for cell in undoing.opened if cell not in self._covered_again]
        change = self.apply(move)

        def step_back() -> None:
            for cells, bit in zip(change, (REVEALED, FLAG, QUESTION), strict=True):
                for cell in cells:
                    board.cells[cell] ^= bit
            # Laying mines makes new cells, so the old ones are as they were.
            vars(board).update(board_before)
            self.layout, self.outcome, self.first_reveal, self.clicks, self._undone = game_before
            self._done[done_at:], self._undone[undone_at:] = tops
            self._covered_again.difference_update(newly_covered)
            self._position = None
            del self.log[logged:]

        return step_back
