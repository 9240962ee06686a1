"""What both modes say and show about rules and results."""

from collections.abc import Sequence

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, Position
from minesweeper_tui.play.session import Session

WIN_RULES = {
    WinRule.EITHER: "Win by revealing every safe cell, or by flagging exactly the mines.",
    WinRule.CLEAR: "Win by revealing every safe cell.",
    WinRule.FLAGS: "Win by flagging exactly the mines: none missing, none extra.",
}

DEALS = {
    None: "No-guess; but fair on a board of one row or column.",
    Deal.NO_GUESS: "The first reveal opens an area, and logic alone clears the rest.",
    Deal.FAIR: "When no cell is provably safe, any guess that could be safe is safe.",
    Deal.OPENING: "The first reveal opens an area. Later you may have to guess.",
    Deal.SAFE: "The first reveal is never a mine. Later you may have to guess.",
    Deal.RANDOM: "The mines are laid before you start: even the first reveal can lose.",
}


def standing_of(session: Session, *, best: bool) -> str:
    """What a win counts for."""
    if session.result and session.result.outcome is not session.game.outcome:
        return "The loss before the undo still counts."
    if session.assists:
        return f"Assisted: {', '.join(sorted(session.assists))}."
    return "A new best time!" * best


def percent(risk: float, places: int = 0) -> str:
    """Only a certainty reads 0% or 100%."""
    step = 10.0**-places
    if 0 < 100 * risk < step:
        return f"under {step:.{places}f}%"
    if 100 - step < 100 * risk < 100:
        return f"over {100 - step:.{places}f}%"
    return f"{100 * risk:.{places}f}%"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def won_by(game: Game) -> str:
    if game.win is not WinRule.FLAGS and game.cleared:
        return "Every safe cell is open."
    return "Every mine is flagged."


def why_nothing(position: Position, action: Action, cell: int) -> str:
    """Why a move changed nothing, where that is not plain to see."""
    if position.glyphs[cell] == FLAGGED:
        return "The flag protects this cell."
    number, flags = position.number(cell), len(position.around(cell, b"F"))
    if action is Action.CHORD and number and flags != number:
        return f"This {number} has {count(flags, 'flag')} around it; a chord needs {number}."
    return ""


def mines_shown(game: Game) -> Position:
    """The position of a finished game, with every unflagged mine shown."""
    assert game.layout is not None
    glyphs = bytearray(game.position.glyphs)
    for cell in game.layout.mine_cells():
        if glyphs[cell] != FLAGGED:
            glyphs[cell] = EXPLODED
    return Position(game.grid, game.mines, bytes(glyphs))
