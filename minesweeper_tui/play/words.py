"""What both modes say and show about rules and results."""

from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, Position
from minesweeper_tui.play.options import Deal

WIN_RULES = {
    WinRule.EITHER: "Win by revealing every safe cell, or by flagging exactly the mines.",
    WinRule.CLEAR: "Win by revealing every safe cell.",
    WinRule.FLAGS: "Win by flagging exactly the mines: none missing, none extra.",
}

DEALS = {
    Deal.OPENING: "The first reveal opens an area. Later you may have to guess.",
    Deal.SAFE: "The first reveal is never a mine. Later you may have to guess.",
    Deal.RANDOM: "The mines are laid before you start: even the first reveal can lose.",
}


def won_by(game: Game) -> str:
    if game.win is not WinRule.FLAGS and game.board.revealed == game.grid.area - game.mines:
        return "Every safe cell is open."
    return "Every mine is flagged."


def mines_shown(game: Game) -> Position:
    """The position of a finished game, with every unflagged mine shown."""
    assert game.layout is not None
    glyphs = bytearray(game.position.glyphs)
    for cell in game.layout.mine_cells():
        if glyphs[cell] != FLAGGED:
            glyphs[cell] = EXPLODED
    return Position(game.grid, game.mines, bytes(glyphs))
