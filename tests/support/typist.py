"""A player who clears a no-guess board by keyboard, and counts the keys."""

from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.position import UNFLAGGED
from minesweeper_tui.play.clicks import unfinished_numbers
from minesweeper_tui.solver.analysis import analyze


def easy_moves(position):
    """The key to press on each number that gives a move on its own."""
    moves = {}
    for cell in find_all(unfinished_numbers(position), 1):
        need = position.number(cell) - len(position.around(cell, b"F"))
        if need in (0, len(position.around(cell, UNFLAGGED))):
            moves[cell] = "f" if need else "space"
    return moves


class Typist:
    """It takes easy moves by Tab or by walking. With none left, it walks to a proved safe cell."""

    def __init__(self, player, *, tab=False, counts=False):
        self.player, self.tab, self.counts = player, tab, counts
        self.keys = 0

    def clear(self):
        game, session = self.player.game, self.player.model.session
        self._press("space")
        while not game.over:
            moves = easy_moves(game.position)
            if moves and self.tab:
                while session.cursor not in moves:
                    self._press("tab")
            else:
                moves = moves or dict.fromkeys(analyze(game.position).safe, "space")
                self._press(*min(map(self._way_to, moves), key=len))
            self._press(moves[session.cursor])
        return self.keys

    def _way_to(self, cell):
        (x, y), (to_x, to_y) = self.player.cursor, self.player.game.grid.xy(cell)
        return self._steps(to_x - x, "h", "l") + self._steps(to_y - y, "k", "j")

    def _steps(self, distance, back, on):
        key, times = on if distance > 0 else back, abs(distance)
        return f"{times}{key}" if self.counts and times > 2 else key * times

    def _press(self, *keys):
        self.keys += len(keys)
        self.player.press(*keys)
