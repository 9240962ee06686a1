"""What a key or a click on a cell means. The game, the drills and line mode all ask here."""

from typing import Literal

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import NUMBERS

Button = Literal["left", "middle", "right"]

_ASKED: dict[Button, Action] = {"left": Action.REVEAL, "middle": Action.CHORD, "right": Action.FLAG}


def action_at(
    game: Game, cell: int, asked: Action, *, question_marks: bool = False, flag_around: bool = True
) -> Action:
    """Return the action that asking to reveal, chord or flag comes to on this cell.

    On a number, a reveal chords, and a flag goes on the neighbours that must be mines.
    The classic prompts have no such `flag_around`.
    """
    if game.position.glyphs[cell] not in NUMBERS:
        return Action.MARK if asked is Action.FLAG and question_marks else asked
    if asked is Action.FLAG:
        return Action.FLAG_AROUND if flag_around else Action.FLAG
    return Action.CHORD


def acts_as(button: Button, game: Game, *, left_flags: bool) -> Button:
    """Return the classic button that this one stands for. The first click always reveals."""
    if left_flags and game.started and button != "middle":
        return "right" if button == "left" else "left"
    return button


def finishes_number(game: Game, cell: int, *, left_flags: bool) -> bool:
    """Tell whether any click here chords, as it does on a satisfied number where left flags."""
    return left_flags and bool(game.targets(Action.CHORD, cell))


def asked_by(button: Button, game: Game, cell: int, *, left_flags: bool) -> Action:
    """Return what a click of one button asks for."""
    if finishes_number(game, cell, left_flags=left_flags):
        return Action.CHORD
    return _ASKED[acts_as(button, game, left_flags=left_flags)]
