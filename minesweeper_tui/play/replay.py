"""Games made from others: a replay at any point of its log, a race, and play from a position."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.board import measure
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import (
    OPENING_ACTIONS,
    Action,
    Game,
    Move,
    Outcome,
    RewindableGame,
    WinRule,
)
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.play.session import Assist, Rival, Session
from minesweeper_tui.solver.analysis import analyze

_LARGEST_AREA = 10_000
_CELLS_MEASURED = 2_000_000
"""A measure reads the whole board, so a long game on a large one is measured every few moves."""


class Replay:
    """A replay moves through a log, in either direction, at the cost of the moves passed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.log = list(session.game.log)
        self.game = RewindableGame(session.grid, session.game.mines, session.game.win)
        self._steps_back: list[Callable[[], None]] = []

    @property
    def index(self) -> int:
        """How many moves have been played."""
        return len(self._steps_back)

    @property
    def coming(self) -> Move | None:
        return self.log[self.index] if self.index < len(self.log) else None

    def seek(self, index: int) -> None:
        index = max(0, min(index, len(self.log)))
        while index < self.index:
            self._steps_back.pop()()
        for move in self.log[self.index : index]:
            self._steps_back.append(self.game.step(move))

    def index_at(self, ms: float) -> int:
        return bisect_right(self.log, ms, key=lambda move: move.ms)

    def take_up(self) -> Session:
        """A new, assisted game from this point, or from just before it if the game is over."""
        source = self.session
        layout = self.game.layout or source.game.layout
        if layout is None:
            return source.again()
        moves = [move._replace(layout=None) for move in self.game.standing_moves()]
        moves = moves[:-1] if self.game.over else moves
        if moves:
            moves[0] = moves[0]._replace(layout=layout)
        session = Session.restore(source.options.on(layout)._replace(start=None, day=None), moves)
        session.assists = {Assist.SEEN}
        helped = {move[:3] for index, move in enumerate(self.log) if index in source.helped}
        session.helped = {index for index, move in enumerate(moves) if move[:3] in helped}
        session.cursor = (self.coming or self.log[-1]).cell if self.log else session.cursor
        return session


def race(other: Session, win: WinRule) -> Session:
    """A new game on another's board, from the place and the time of its first provable reveal."""
    layout = other.shared_layout()
    if other.grid.area > _LARGEST_AREA:
        raise InputError(f"a race takes a board of at most {_LARGEST_AREA:,} cells")
    if layout is None or not (guesses := _opening_guesses(other, layout)):
        raise InputError("there is nothing to race, since that game never got past guessing")
    session = Session.restore(Options(win=win).on(layout), guesses)
    result, times = other.result or other.current_result(), [m.ms for m in _pace(other, layout)]
    won_ms = result.ms if result.outcome is Outcome.WON else None
    session.rival = Rival(other.label or "the replay", won_ms, times, len(guesses), result.clicks)
    session.assists = {Assist.RACE}
    return session


def _opening_guesses(other: Session, layout: Layout) -> list[Move]:
    """Return a game's reveals before its first provable one, if they leave a cell provably safe."""
    game = Game.on(Layout(layout.grid, layout.mask), other.game.win)
    guesses, safe = list[Move](), set[int]()
    for move in other.game.log:
        cells = game.targets(move.action, move.cell) if move.action in OPENING_ACTIONS else []
        game.apply(move._replace(layout=None))
        if game.over or (cells and safe.issuperset(cells)):
            break
        if cells:
            guesses += [Move(Action.REVEAL, c, move.ms, None if guesses else layout) for c in cells]
            safe = set(analyze(game.position).safe)
    return guesses if safe else []


def _pace(session: Session, layout: Layout) -> list[Move]:
    """Return the move that did each unit of 3BV, up to the first end. Any win has done them all."""
    # A fair deal may have moved the mines in play, and the 3BV must be that of the board raced.
    game, moves = Game.on(Layout(layout.grid, layout.mask), session.game.win), list[Move]()
    stride = 1 + len(session.game.log) * session.grid.area // _CELLS_MEASURED
    for number, move in enumerate(session.game.log):
        game.apply(move._replace(layout=None))
        if game.over:
            break
        if number % stride == 0:
            moves += [move] * (measure(game.board).solved_bbbv - len(moves))
    bbbv, solved, _ = measure(game.board)
    return moves + game.log[-1:] * ((bbbv if game.outcome is Outcome.WON else solved) - len(moves))


def worst_place(session: Session, rival: Rival) -> tuple[int, int] | None:
    """Return the most milliseconds that one step of a race lost to the rival, and its cell."""
    assert session.game.layout is not None
    # A move that did several units of 3BV is measured at the last of them.
    pace = zip(_pace(session, session.game.layout), rival.times, strict=False)
    behind = {session.game.log[0]: 0} | {move: move.ms - ms for move, ms in pace}
    losses = [(behind[move] - behind[before], move.cell) for before, move in pairwise(behind)]
    return max((loss for loss in losses if loss[0] > 0), default=None)


def session_at(position: Position, layout: Layout, win: WinRule = WinRule.CLEAR) -> Session:
    """A game on a layout that fits the position, with the moves made that lead to it."""
    cells = list(position.grid.cells())
    moves = [Move(Action.FLAG, cell) for cell in cells if position.glyphs[cell] == FLAGGED]
    # Blanks come first, so that their floods leave few cells that need a move of their own.
    shown = sorted(
        (number, cell) for cell in cells if (number := position.number(cell)) is not None
    )
    session = Session(Options(win=win).on(layout))
    for move in (*moves, *(Move(Action.REVEAL, cell) for _, cell in shown)):
        if session.game.targets(move.action, move.cell):
            session.deal_and_play(move.action, move.cell, lambda _: None)
    return session
