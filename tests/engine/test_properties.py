from hypothesis import given, settings

from minesweeper_tui.engine import Game
from minesweeper_tui.engine.board import FLAG, REVEALED
from tests.support.boards import around, mine_set, scripts


class Reference:
    """The rules at their plainest: sets of (x, y) and a recursive flood."""

    def __init__(self, layout):
        self.size = layout.grid.width, layout.grid.height
        self.mines, self.flags, self.opened = mine_set(layout), set(), set()

    def count(self, cell):
        return len(self.mines.intersection(around(*cell, *self.size)))

    def reveal(self, cell):
        if cell in self.opened | self.flags:
            return
        self.opened.add(cell)
        if cell not in self.mines and not self.count(cell):
            for near in around(*cell, *self.size):
                self.reveal(near)

    def flag(self, cell):
        self.flags ^= {cell} - self.opened

    def chord(self, cell):
        neighbours = around(*cell, *self.size)
        if cell in self.opened and len(self.flags.intersection(neighbours)) == self.count(cell):
            for near in neighbours:
                self.reveal(near)

    def glyph(self, cell):
        if cell not in self.opened:
            return "F" if cell in self.flags else "#"
        return "M" if cell in self.mines else str(self.count(cell) or "_")

    def rows(self):
        width, height = self.size
        return ["".join(self.glyph((x + 1, y + 1)) for x in range(width)) for y in range(height)]

    def outcome(self):
        if self.opened & self.mines:
            return "lost"
        cleared = len(self.opened | self.mines) == self.size[0] * self.size[1]
        return "won" if cleared or self.flags == self.mines else "unfinished"


@settings(max_examples=400)
@given(scripts(max_mines=6) | scripts() | scripts(max_width=20, max_height=1, max_mines=4))
def test_the_engine_agrees_with_the_reference(script):
    layout, moves = script
    game, reference = Game.on(layout), Reference(layout)
    for action, x, y in moves:
        if game.over:
            break
        getattr(game, action)(x, y)
        getattr(reference, action)((x, y))
        assert game.position.rows() == reference.rows()
        assert game.outcome == reference.outcome()
        assert game.mines_left == len(reference.mines) - len(reference.flags)


@given(scripts())
def test_flag_and_revealed_never_meet(script):
    layout, moves = script
    game = Game.on(layout)
    for action, x, y in moves:
        getattr(game, action)(x, y)
        assert not any(cell & FLAG and cell & REVEALED for cell in game.board.cells)
