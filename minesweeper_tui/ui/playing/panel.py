"""What the play screen shows round the board: the status, the text, and the keys."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.ui.board.panel import counter, draw_status, draw_text, fits, progress
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import STEPS, Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.moves import Moves
from minesweeper_tui.ui.playing.race import race_lines
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import clock_text, title

_MENU: KeyHint = (Command.MENU, "menu")
_ALWAYS: list[KeyHint] = [_MENU, (Command.HELP, "help"), (Command.QUIT, "quit")]
_MOVES: list[KeyHint] = [(tuple(STEPS), "move"), (Command.REVEAL, "reveal"), (Command.FLAG, "flag")]
_NEW_GAME: KeyHint = (Command.NEW, "new game")
_REVIEW: KeyHint = (Command.REVIEW, "review")

HELP_KEYS: list[KeyHint] = [
    (tuple(STEPS), "move"),
    (Command.REVEAL, "reveal a cell"),
    (Command.FLAG, "flag a mine"),
    (Command.HINT, "hint, and read on"),
    (Command.WHY, "explain this cell"),
    (Command.UNDO, "undo a move"),
    (Command.NEW, "new game"),
    _MENU,
]


def key_line(moves: Moves) -> list[KeyHint]:
    """Return the keys to show: after a game, six at most. A narrow window keeps the last ones."""
    advice, outcome = moves.advice, moves.session.game.outcome
    if outcome is Outcome.UNFINISHED:
        return [*_MOVES, advice.hint_key(), (Command.NEW, "new"), *_ALWAYS]
    if outcome is Outcome.WON:
        return [(Command.RESTART, "same board"), _REVIEW, _NEW_GAME, *_ALWAYS]
    read_on = [advice.hint_key()] if advice.has_more else []
    undo = Command.UNDO, "take it back"
    return [*advice.train_keys(), _REVIEW, undo, *read_on, _NEW_GAME, _MENU]


def draw_panel(model: Model, frame: Frame, moves: Moves) -> None:
    session, game, at = moves.session, moves.session.game, moves.pane.geometry
    gauges = [counter(game)]
    if model.settings.show_clock or game.over:
        gauges.append(("Time", clock_text(session.clock.seconds)))
    timed = ["timed as quick play"] if session.quick else []
    mode = ["quick play"] if model.settings.quick else timed
    draw_status(frame, at, title(session) + mode, gauges, None if session.rival else progress(game))
    if model.question:
        draw_text(frame, at.text, [[(model.question.text, Style.STRONG)]])
    else:
        keys = key_text(model.keymap, [] if game.over else moves.advice.train_keys())
        draw_text(frame, at.text, _text(model, moves) or _welcome(model), keys)


def _text(model: Model, moves: Moves) -> list[Line]:
    """Return the paragraphs: a result or a race, notices, the last key's note, and the coach."""
    box = moves.pane.geometry.text
    lines: list[Line] = [[(notice, Style.BAD)] for notice in model.notices]
    if moves.note:
        lines.append([(moves.note, Style.BAD if moves.dared else Style.TEXT)])
    coach = moves.advice.lines(title=not moves.ending)
    if moves.ending:
        lines = moves.ending.lines() + lines
    elif not coach:
        lines = race_lines(moves.session, box) + lines
    # A proof shows whole, or else waits behind the note.
    lines = lines if moves.note and not fits(box, lines + coach) else lines + coach
    lost_first_game = model.newcomer and moves.session.game.outcome is Outcome.LOST
    with_offer = [*lines, _learn_line(model, "Stuck?")]
    return with_offer if lost_first_game and fits(box, with_offer) else lines


def _learn_line(model: Model, lead: str) -> Line:
    return [(f"{lead} Press {model.keymap.first(Command.MENU)} for Learn.", Style.QUIET)]


def _welcome(model: Model) -> list[Line]:
    if model.session.game.log:
        return []
    reveal = model.keymap.first(Command.REVEAL)
    if model.newcomer:
        text = f"Reveal every cell that hides no mine. Press {reveal} to begin."
        return [[(text, Style.STRONG)], _learn_line(model, "New to Minesweeper?")]
    safe = " The first one is always safe." if model.session.first_is_safe else ""
    return [[(f"Press {reveal} to reveal a cell.{safe}", Style.QUIET)]]
