"""What a file can hold."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.play.session import Session


class Contents(NamedTuple):
    """What was read or is to be written: any of a layout, a position and a game's moves."""

    layout: Layout | None = None
    position: Position | None = None
    moves: Sequence[Move] = ()
    no_layout: str = "it holds a position, which has no layout of mines"
    player: str | None = None
    """The name in a replay, made printable and short."""
    recorded: str = ""
    """When a replay was made, as its file says it: a local date, or a time since 1970."""
    notes: tuple[str, ...] = ()
    """How anything doubtful was read, for the reader of the file to check."""
    cut: tuple[str, ...] = ()
    """The sides beyond which the board goes on, if the position is a piece of one."""

    @classmethod
    def of(cls, session: Session) -> "Contents":
        """The contents of a game. No format has undo, so undone moves are left out."""
        game = session.game
        undone = any(move.action is Action.UNDO for move in game.log)
        moves = game.standing_moves() if undone else game.log
        return cls(session.shared_layout(), game.position, moves, "its mines were never laid")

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
        """The recorded game. Other programs know only the win by clearing."""
        layout = self.need_layout()
        session = Session.restore(Options(win=WinRule.CLEAR).on(layout), self.moves)
        session.player = self.player
        if not self.moves:
            session.game.lay(layout)
        return session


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


_DIGITS = bytes.maketrans(bytes(range(9)), b"012345678")
