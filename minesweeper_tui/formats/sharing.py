"""A game's share code, and the line that tells of a win, for both modes."""

from minesweeper_tui.deal.daily import date_of
from minesweeper_tui.deal.options import LEVELS, Deal
from minesweeper_tui.formats.tatham import share_code
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.wording.game import count, seconds_text

TOO_LONG = "too long to show; minesweeper export last --format tatham prints it"
_LONGEST_PRINTED = 3000
_NO_HELP = {Assist.FILE, Assist.RACE}


def code_of(session: Session) -> str:
    """The game's share code, which is empty until the mines are laid."""
    layout = session.shared_layout()
    return share_code(layout) if layout else ""


def share_line(session: Session) -> str:
    """The line that gives the share code, or says how to get one too long to print."""
    code = code_of(session)
    return f"Share code: {code if len(code) <= _LONGEST_PRINTED else TOO_LONG}"


def win_line(session: Session, streak: int) -> str:
    """A win in one line, with the command for its board. `streak` counts daily wins."""
    options, level = session.options, session.options.level
    custom = f"a {level.grid} board with {count(level.mines, 'mine')}"
    name = level.title if level.name in LEVELS else custom
    won = f"in {seconds_text(session.ms)}{' with help' if session.assists - _NO_HELP else ''}"
    if options.day is None:
        return f"I won {name} {won}. Try it: {_command(session)}"
    days = f", {streak} days in a row" if streak > 1 else ""
    day = date_of(options.day)
    command = f"minesweeper --daily {day} --level {level.name}"
    return f"I won the {name} daily of {day} {won}{days}. Try it: {command}"


def _command(session: Session) -> str:
    """The shortest command that is sure to give this board."""
    options, (grid, mines) = session.options, session.options.level
    code, first = code_of(session), session.game.first_reveal
    by_code = f"minesweeper --board {code}"
    # A fair deal moves mines in play, and a deal that gave up early may go on with a named seed.
    graded = session.grade and session.grade.difficulty
    as_asked = session.deal is options.deal_asked and options.difficulty in (None, graded)
    if first is None or session.deal in (None, Deal.FAIR) or not as_asked:
        return by_code if len(code) <= _LONGEST_PRINTED else f"its code is {TOO_LONG}"
    size = f"--width {grid.width} --height {grid.height} --mines {mines}"
    size = f"--level {options.level.name}" if options.level.name in LEVELS else size
    deal = f"--difficulty {graded}" if options.difficulty else f"--deal {session.deal}"
    x, y = grid.xy(first)
    by_seed = f"minesweeper {size} {deal} --seed {options.seed} --start {x},{y}"
    return min(by_code, by_seed, key=len)
