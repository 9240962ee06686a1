"""What the play screen shows round the board: the status, the text, and the keys."""

from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, progress
from minesweeper_tui.ui.chrome import KeyHint, draw_keys, key_text
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.moves import Moves
from minesweeper_tui.ui.playing.race import race_lines
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import clock_text, title

_ALWAYS: list[KeyHint] = [(Command.MENU, "menu"), (Command.HELP, "help"), (Command.QUIT, "quit")]
_PLAYING: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal"),
    (Command.FLAG, "flag"),
    (Command.HINT, "hint"),
    *_ALWAYS,
]
_OVER: list[KeyHint] = [
    (Command.UNDO, "undo"),
    (Command.RESTART, "again"),
    (Command.REVIEW, "review"),
    (Command.NEW, "new"),
    *_ALWAYS,
]


def draw_panel(model: Model, frame: Frame, moves: Moves) -> None:
    session, game, at = moves.session, moves.session.game, moves.pane.geometry
    gauges = counter(game), ("Time", clock_text(session.clock.seconds))
    timed = ["timed as quick play"] if session.quick else []
    mode = ["quick play"] if model.settings.quick else timed
    draw_status(frame, at, title(session) + mode, gauges, None if session.rival else progress(game))
    if model.question:
        draw_text(frame, at.text, [[(model.question.text, Style.STRONG)]])
    elif moves.ending:
        moves.ending.draw(frame, at, _text(model, moves), model.keymap, moves.advice.keys())
    else:
        keys = key_text(model.keymap, moves.advice.keys())
        draw_text(frame, at.text, _text(model, moves) or _welcome(model), keys)
    draw_keys(frame, model.keymap, _OVER if game.over else _PLAYING)


def is_on_button(model: Model, moves: Moves, column: int, row: int) -> bool:
    """Tell whether a place is on the button that a finished game offers for a new one."""
    if moves.ending is None:
        return False
    text, keys = _text(model, moves), moves.advice.keys()
    return moves.ending.button(moves.pane.geometry, text, model.keymap, keys).holds(column, row)


def _text(model: Model, moves: Moves) -> list[Line]:
    """Return the paragraphs of the panel: a race, notices, the last key's note, and the coach."""
    lines: list[Line] = [[(notice, Style.BAD)] for notice in model.notices]
    if moves.note:
        lines.append([(moves.note, Style.TEXT)])
    coach = moves.advice.lines(title=not moves.ending)
    if coach or moves.ending:
        return lines + coach
    return race_lines(moves.session, moves.pane.geometry.text) + lines


def _welcome(model: Model) -> list[Line]:
    if model.session.game.log:
        return []
    reveal = model.keymap.first(Command.REVEAL)
    if model.newcomer:
        text = f"Reveal every cell that hides no mine. Press {reveal} to begin."
        return [[(text, Style.STRONG)]]
    safe = " The first one is always safe." if model.session.first_is_safe else ""
    return [[(f"Press {reveal} to reveal a cell.{safe}", Style.QUIET)]]
