"""Playing a known layout at the solver's full speed, with no game around it."""

from minesweeper_tui.engine.board import Board
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.bitboard import Bitboard
from minesweeper_tui.solver.knowledge import Knowledge


class Playout:
    """The solver's play of one layout, which only supplies the numbers of revealed cells."""

    def __init__(self, layout: Layout) -> None:
        self.known = Knowledge(layout.grid, layout.mines)
        self.lay(layout)

    def lay(self, layout: Layout) -> None:
        self.layout = layout
        self.known.lay(layout)

    def position(self) -> Position:
        board = Board(self.layout.grid)
        board.lay(self.layout)
        board.reveal(self.known.bits.cells(self.known.shown))
        return Position(board.grid, self.layout.mines, board.glyphs())

    def reveal(self, cell: int) -> bool:
        """Reveal a cell, and say whether it was safe."""
        if self.layout.mask[cell]:
            return False
        self.known.learn(1 << 8 * cell)
        return True

    def until_stuck(self) -> Analysis | None:
        """Reveal all that logic can. Returns the position then, or None if the board is clear."""
        known = self.known
        while True:
            known.deduce(rounds=known.grid.size)
            unknown = known.unknown
            if not unknown & known.legible:
                return None
            analysis = Analysis(known, unknown)
            if not analysis.safe:
                return analysis


def logic_clears(layout: Layout, first: int) -> bool:
    """Whether a layout can be cleared from its first cell without a guess."""
    if has_coin_flip(layout, first):
        return False
    playout = Playout(layout)
    return playout.reveal(first) and not playout.until_stuck()


def has_coin_flip(layout: Layout, first: int) -> bool:
    """Is there a mine that could swap with the safe cell beside it, and change no other number?

    Most boards that need a guess have one, and finding it is far quicker than playing them.
    """
    bits = Bitboard(layout.grid)
    mines = bits.pack(layout.mask)
    safe = bits.board ^ mines
    guessed = safe & ~(1 << 8 * first)
    for along, side in ((bits.across, bits.down), (bits.down, bits.across)):
        pairs = mines & guessed >> along | guessed & mines >> along
        witnesses = safe | safe << side | safe >> side
        if pairs & ~(witnesses << along | witnesses >> 2 * along):
            return True
    return False
