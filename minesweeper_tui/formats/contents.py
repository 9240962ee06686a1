"""What a file can hold: a layout, a position, and a game's moves as clicks."""

from array import array
from bisect import bisect, bisect_left
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.board import COUNT, FLAG, QUESTION
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move, Outcome, WinRule
from minesweeper_tui.engine.grid import Grid, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import NO_TOTAL, OUTSIDE, Position
from minesweeper_tui.play.session import Assist, Session

_SAME_MS = 20
"""Formats round times differently, so the time of one move can differ by this much."""
_DIGITS = bytes.maketrans(bytes(range(9)), b"012345678")
_KNOWN_BOARD = {Assist.SEEN, Assist.FILE, Assist.RACE}


class Unfair(StrEnum):
    """Why a replay is no fair game, by the name of its mode in RAWVF."""

    UPK = "UPK"
    """The board was known beforehand."""
    CHEAT = "Cheat"
    LUCKY = "Lucky"
    """Mines moved, so that a guess did not lose."""


class Contents(NamedTuple):
    """What was read or is to be written: any of a layout, a position and a game's moves."""

    layout: Layout | None = None
    position: Position | None = None
    moves: Sequence[Move] = ()
    no_layout: str = "it holds a position, which has no layout of mines"
    player: str | None = None
    """The name in a replay, made printable and short."""
    began: float | None = None
    """When a replay's game began, in seconds since 1970."""
    unfair: Unfair | None = None
    notes: tuple[str, ...] = ()
    """How anything doubtful was read, for the reader of the file to check."""
    cut: tuple[str, ...] = ()
    """The sides beyond which the board goes on, if the position is a piece of one."""
    doubts: tuple[int, ...] = ()
    """The cells that a picture does not show clearly. The position has them as covered."""

    @classmethod
    def of(cls, session: Session) -> "Contents":
        """The contents of a game. No format has undo, so undone moves are left out."""
        game, layout = session.game, session.shared_layout()
        undone = any(move.action is Action.UNDO for move in game.log)
        moves = game.standing_moves() if undone else game.log
        return cls(
            layout,
            game.position,
            as_clicks(layout, moves, won=game.outcome is Outcome.WON) if layout else (),
            "its mines were never laid",
            began=session.began,
            unfair=Unfair.CHEAT if undone else _unfairness(session),
        )

    def noting(self, note: str) -> "Contents":
        """A copy with one more note."""
        return self._replace(notes=(*self.notes, note))

    def need_layout(self) -> Layout:
        """Return the layout, or refuse with `no_layout`, which says why there is none."""
        if self.layout is None:
            raise InputError(self.no_layout)
        return self.layout

    def visible(self) -> Position:
        """The position, which must have a total. For a bare layout, it is that at the start."""
        if self.cut:
            raise InputError("it is a piece with cut sides, which only --format position can hold")
        if self.position and self.position.mines == NO_TOTAL:
            raise InputError("the mine total is missing: give --mines N, or a first line WxHxMINES")
        return self.position or Game.on(self.need_layout()).position

    def session(self) -> Session:
        """The recorded game. If it stops with just the mines flagged, it was won by flags."""
        layout = self.need_layout()
        session = Session.restore(Options(win=WinRule.CLEAR).on(layout), self.moves)
        if not session.game.over and session.game.flagged_exactly:
            session = Session.restore(Options(win=WinRule.EITHER).on(layout), self.moves)
        session.player, session.began = self.player, self.began
        if self.unfair:
            session.assists.add(Assist.UNFAIR)
        if not self.moves:
            session.game.lay(layout)
        return session


class Reveals:
    """When a game revealed or chorded each cell, by which it is known after a trip through a file.

    An export leaves out what was undone, and finishes a win by flags, so both forms are kept.
    """

    def __init__(self, session: Session) -> None:
        exported, logged = (
            [move for move in moves if move.action in OPENING_ACTIONS]
            for moves in (Contents.of(session).moves, session.game.log)
        )
        # One integer holds both a cell and its time, since an import keeps many of these.
        keys = [m.cell * 10**12 + m.ms - exported[0].ms for m in exported and exported + logged]
        self._made = array("q", sorted(set(keys)))
        self._needed = array("q", keys[: len(exported)] if session.game.over else ())

    def holds(self, part: "Reveals") -> bool:
        """Whether this game made every reveal and chord of a finished one, at the same times."""
        made, near = self._made, ((key - _SAME_MS, key + _SAME_MS) for key in part._needed)
        return bool(part._needed) and all(bisect_left(made, a) < bisect(made, b) for a, b in near)


def _unfairness(session: Session) -> Unfair | None:
    if session.assists:
        return Unfair.UPK if session.assists <= _KNOWN_BOARD else Unfair.CHEAT
    layouts = sum(move.layout is not None for move in session.game.log)
    return Unfair.LUCKY if layouts > 1 else None


def position_of(grid: Grid, mines: int, glyphs: str) -> Position:
    """The position with these glyphs, in reading order."""
    return Position(grid, mines, grid.bordered(glyphs.encode(), OUTSIDE))


def layout_behind(position: Position, mine_glyphs: bytes) -> Layout:
    """The layout in which these glyphs are the mines, if it fits the total and every number."""
    grid, glyphs = position.grid, position.glyphs
    mask = glyphs.translate(selector(mine_glyphs))
    if mask.count(1) != position.mines:
        raise InputError(f"it marks {mask.count(1)} of its {position.mines} mines")
    check_numbers(Layout(grid, mask), glyphs.replace(b"_", b"0"))
    return Layout(grid, mask)


def check_numbers(layout: Layout, letters: bytes) -> None:
    """Refuse a digit, in a bordered array, that is not the count of the mines around it."""
    counts = layout.grid.count_around(layout.mask).translate(_DIGITS)
    for cell, (letter, count) in enumerate(zip(letters, counts, strict=True)):
        if letter != count and letter in b"012345678":
            place = layout.grid.name(cell)
            raise InputError(f"the {chr(letter)} at {place} has {chr(count)} mines around it")


# A game's moves as the clicks that would play it in a classic Minesweeper.


def as_clicks(layout: Layout, moves: Sequence[Move], *, won: bool = False) -> list[Move]:
    """The moves as a replay file holds them: a click each, timed from the first reveal.

    Only clearing wins there, so a game that was `won` by flags ends with the reveals it left out.
    """
    if not moves and layout.start is not None:
        moves = [Move(Action.REVEAL, layout.start)]
    game = Game.on(layout.starting_at(None), WinRule.CLEAR)
    marks = any(move.action is Action.MARK for move in moves)
    began = ms = 0
    for move in moves:
        if game.started:
            ms = max(ms, move.ms - began)
        else:
            began = move.ms
        for action, cell in _clicks(game, move, marks=marks):
            game.apply(Move(action, cell, ms, None if game.log else game.layout))
    if won:
        # Blanks come first, so that an opening takes one click, as 3BV counts it.
        for cell in sorted(game.grid.cells(), key=lambda cell: game.board.cells[cell] & COUNT):
            if game.targets(Action.REVEAL, cell):
                game.apply(Move(Action.REVEAL, cell, ms))
    return game.log


def _clicks(game: Game, move: Move, *, marks: bool) -> list[tuple[Action, int]]:
    """The clicks for one move. With `marks`, the right button always goes by way of `?`."""
    if move.action in OPENING_ACTIONS:
        return [(move.action, move.cell)]
    if move.action is Action.MISS:
        return [(move.action, game.log[-1].cell)] if game.started else []
    around = move.action is Action.FLAG_AROUND
    cells = game.targets(move.action, move.cell) if around else [move.cell]
    if not marks or move.action is Action.MARK:
        return [(Action.MARK if marks else Action.FLAG, cell) for cell in cells]
    # It takes a second click to remove a flag, or to put one on a `?`.
    marked = (cell for cell in cells if game.board.cells[cell] & (FLAG | QUESTION))
    twice = [cell for cell in marked if game.targets(Action.FLAG, cell)]
    return [(Action.MARK, cell) for cell in cells + twice]
