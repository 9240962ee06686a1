"""The rules of Minesweeper, with no terminal, files or clock. See docs/library.md."""

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.layout import Layout, deal
from minesweeper_tui.engine.position import Position

__all__ = ["Game", "InputError", "Layout", "Outcome", "Position", "deal"]
