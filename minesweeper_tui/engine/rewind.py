"""A game that can step back through its log."""

from collections.abc import Callable

from minesweeper_tui.engine.cells import FLAG, QUESTION, REVEALED
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import Action, Change, Move


class RewindableGame(Game):
    """A game whose moves can be taken back without a trace, even an undo, for a replay."""

    def step(self, move: Move) -> Callable[[], None]:
        """Apply a move, and return what takes it back once all later steps are taken back."""
        board, logged = self.board, len(self.log)
        game_before = self.layout, self.outcome, self.first_reveal, self.clicks, self._undone
        board_before = board.cells, board.flags, board.flagged_mines, board.revealed, board.exploded
        # A move changes at most the top of each stack, or puts a new stack in its place.
        done_at, undone_at = max(0, len(self._done) - 1), max(0, len(self._undone) - 1)
        tops = self._done[done_at:], self._undone[undone_at:]
        undoing = self._done[-1].change if move.action is Action.UNDO and self._done else Change()
        newly_covered = [cell for cell in undoing.opened if cell not in self._covered_again]
        change = self.apply(move)

        def step_back() -> None:
            for cells, bit in zip(change, (REVEALED, FLAG, QUESTION), strict=True):
                for cell in cells:
                    board.cells[cell] ^= bit
            # Laying mines makes new cells, so the old ones are as they were.
            board.cells, board.flags, board.flagged_mines, board.revealed, board.exploded = (
                board_before
            )
            self.layout, self.outcome, self.first_reveal, self.clicks, self._undone = game_before
            self._done[done_at:], self._undone[undone_at:] = tops
            self._covered_again.difference_update(newly_covered)
            self._position = None
            del self.log[logged:]

        return step_back
