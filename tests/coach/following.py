"""Solving a puzzle by its hints alone, read as a player reads them at 80x24."""

import time
from functools import cache
from typing import NamedTuple

from minesweeper_tui.engine import Position
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.learn.kinds import ClearBoard
from minesweeper_tui.learn.series import Wanted
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.ui.screens.exercise import open_puzzles
from tests.support.player import Player, scratch


class Hinted(NamedTuple):
    position: Position
    pages: list
    panelfuls: int
    seconds: float


@cache
def panel_of(level):
    """The room for text beside a puzzle of this level."""
    player = Player()
    open_puzzles(player.model, Wanted(level, 0))
    box = player.wait(0).geometry.text
    scratch.close()
    return box


def panelfuls(pages, box):
    reader, count = Reader(pages), 1
    while reader.has_more(box):
        reader.turn(box)
        count += 1
    return count


def hints_through(puzzle):
    """Each hint, after all that the one before proved has been played."""
    game, cursor = session_at(puzzle.position, puzzle.layout).game, puzzle.position.grid.centre
    while not game.over:
        board, began = ClearBoard(game), time.process_time()
        board.keys = board.keys._replace(spoken=False)
        pages = board.hint(cursor)
        seconds = time.process_time() - began
        yield Hinted(game.position, pages, panelfuls(pages, panel_of(puzzle.level)), seconds)
        for step in dict.fromkeys(page.step for page in pages if page.step):
            for action, cells in ((Action.FLAG, step.mines), (Action.REVEAL, step.safe)):
                for cursor in cells:
                    if game.position.glyphs[cursor] == ord("#"):
                        game.apply(Move(action, cursor))
