"""Line mode: a game in questions and answers, for pipes, screen readers and dumb terminals."""

from collections.abc import Callable
from typing import TextIO, TypeVar

from minesweeper_tui.deal.options import Level, Options, Report
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, NUMBERS
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.formats.sharing import share_line
from minesweeper_tui.play.session import Session
from minesweeper_tui.wording.game import (
    WIN_RULES,
    deal_name,
    fallback_notice,
    figures,
    standing_of,
    why_nothing,
    with_mines,
    won_by,
)
from minesweeper_tui.wording.hints import hinting
from minesweeper_tui.wording.pages import Page, text_of
from minesweeper_tui.wording.verdicts import judging

T = TypeVar("T")

_MAX_LINE = 4096
_STEPS = {"undo": Action.UNDO, "u": Action.UNDO, "redo": Action.REDO}
_HELP = """\
A number counts the mines that touch its cell. # is covered, F flagged, _ has no mine near.
{win}
  x y 0   or   x y      reveal the cell in column x, row y; on a number with all its
                        flags, reveal its other neighbours
  x y 1   or   f x y    put a flag there, or take it off
  7       or   f 7      the same on a board of one row
  hint                  whether there is a safe move; type it again for where, then for why
  undo, redo            take back a move; play it again
  help, quit"""


class _Left(Exception):
    """The player typed `quit`, or the input ended."""


class LineMode:
    def __init__(
        self,
        source: TextIO,
        sink: TextIO,
        now: Callable[[], float],
        report: Report,
        keep: Callable[[Session], bool],
    ) -> None:
        """`keep` saves a game, and says whether it set a best time."""
        self._keep = keep
        self._best = False
        self._show_mines = True
        self._report = report
        self._source = source
        self._sink = sink
        self._now = now
        self._win = WinRule.EITHER
        self._hint: list[Page] = []

    def run(self, options: Options, *, ask_size: bool, show_mines: bool) -> None:
        self._win, self._show_mines = options.win, show_mines
        self._say("** Minesweeper **")
        try:
            if ask_size:
                options = options._replace(level=self._ask_level())
            self._play(Session(options))
        except _Left:
            pass

    def _ask_level(self) -> Level:
        width = self._ask("Width: ", lambda text: check_side("width", whole_number(text, "width")))
        grid = self._ask("Height: ", lambda text: Grid(width, whole_number(text, "height")))
        mines = self._ask("Mines: ", lambda text: grid.check_mines(whole_number(text, "mines")))
        return Level(grid, mines)

    def _play(self, session: Session) -> None:
        if session.options.start is not None:
            self._move(session, Action.REVEAL, session.options.start)
        self._show(session)
        one_row = session.grid.height == 1
        form = "x to reveal, f x to flag" if one_row else "x y flag: 0 reveals, 1 flags"
        while True:
            while not session.game.over:
                self._ask(f"Move ({form}): ", lambda text: self._obey(session, text))
            self._tell_result(session)
            if not self._undoes_loss(session):
                return
            self._obey(session, "undo")

    def _tell_result(self, session: Session) -> None:
        game = session.game
        self._say(share_line(session))
        self._say(figures(session.current_result()))
        if game.outcome is Outcome.WON:
            self._say(f"You win! {won_by(game)} {standing_of(session, best=self._best)}".rstrip())
        else:
            self._say(f"You lose. {text_of(judging(game, spoken=True)())}")

    def _undoes_loss(self, session: Session) -> bool:
        """The game ends at its result line, unless the player has chosen to keep mines hidden."""
        if session.game.outcome is Outcome.WON or self._show_mines:
            return False
        return self._answer("Type undo to play on, or nothing to leave: ").lower() in ("undo", "u")

    def _obey(self, session: Session, text: str) -> None:
        if text.lower() in _STEPS:
            action = _STEPS[text.lower()]
            if not self._move(session, action, session.cursor):
                raise InputError(f"there is nothing to {action}")
            self._show(session)
            return
        if text.lower() in ("hint", "i"):
            self._hint = self._hint[1:] or hinting(session, spoken=True)()
            more = " (Type hint for more.)" if len(self._hint) > 1 else ""
            self._say(text_of(self._hint[:1]) + more)
            self._keep(session)
            return
        cell, flag = self._read_move(session.grid, text)
        glyph = session.game.position.glyphs[cell]
        if glyph == FLAGGED and not flag:
            # Unlike a stray key, this was typed on purpose, so the flag does not protect the cell.
            self._move(session, Action.FLAG, cell)
        action = Action.FLAG if flag else Action.CHORD if glyph in NUMBERS else Action.REVEAL
        if not self._move(session, action, cell) and not session.game.over:
            why = why_nothing(session.game.position, action, cell)
            self._say(why or f"Nothing changes: {session.grid.name(cell)} is already revealed.")
        self._show(session)

    def _move(self, session: Session, action: Action, cell: int) -> bool:
        session.tick(self._now())
        deal, session.cursor, self._hint = session.deal, cell, []
        stepping = action in _STEPS.values()
        change = (
            session.step(action) if stepping else session.deal_and_play(action, cell, self._report)
        )
        session.mines_shown |= self._show_mines and session.game.outcome is Outcome.LOST
        if notice := fallback_notice(deal, session.deal):
            self._say(notice)
        session.tick(self._now())
        self._best = self._keep(session)
        return bool(change)

    def _read_move(self, grid: Grid, text: str) -> tuple[int, bool]:
        words = text.replace(",", " ").split()
        lettered = bool(words) and words[0].lower() == "f"
        numbers = words[lettered:]
        if not 1 <= len(numbers) <= 3 - lettered:
            raise InputError(f"a move is x y flag, such as 1 1 0, not {quoted(text)}")
        x = _coordinate(numbers[0], "x", grid.width)
        if len(numbers) > 1:
            cell = grid.cell(x, _coordinate(numbers[1], "y", grid.height))
            return cell, _flag(numbers[2]) if len(numbers) == 3 else lettered
        if grid.height == 1:
            return grid.cell(x, 1), lettered
        y = self._ask("y: ", lambda text: _coordinate(text, "y", grid.height))
        return grid.cell(x, y), lettered or self._ask("Flag (0 reveals, 1 flags): ", _flag)

    def _show(self, session: Session) -> None:
        game = session.game
        lost = game.outcome is Outcome.LOST
        position = with_mines(game, EXPLODED) if lost and self._show_mines else game.position
        self._say(f"\n{table(position.rows())}\n")
        self._say(f"Mines left: {game.mines_left}   Deal: {deal_name(session)}")

    def _ask(self, question: str, read: Callable[[str], T]) -> T:
        """Ask until `read` takes the answer."""
        while True:
            text = self._answer(question)
            if text.lower() in ("quit", "q", "exit"):
                raise _Left
            if text.lower() in ("help", "?"):
                self._say(_HELP.format(win=WIN_RULES[self._win]))
                continue
            try:
                return read(text)
            except InputError as error:
                self._say(f"Sorry, {error}.")

    def _answer(self, question: str) -> str:
        self._sink.write(question)
        self._sink.flush()
        line = rest = self._source.readline(_MAX_LINE)
        while rest and not rest.endswith("\n") and len(line) == _MAX_LINE:
            rest = self._source.readline(_MAX_LINE)
        # Only a terminal echoes the Enter; elsewhere the next line would join the question.
        if not (line.endswith("\n") and self._source.isatty() and self._sink.isatty()):
            self._say("")
        if not line:
            raise _Left
        return line.strip().lstrip("\ufeff")

    def _say(self, text: str) -> None:
        self._sink.write(f"{text}\n")


def _coordinate(text: str, name: str, limit: int) -> int:
    value = whole_number(text, name)
    if not 1 <= value <= limit:
        raise InputError(f"that is off the board: {name} must be from 1 to {limit}, not {value}")
    return value


def _flag(text: str) -> bool:
    if text not in ("0", "1"):
        raise InputError(f"flag must be 0 (reveal) or 1 (flag), not {quoted(text)}")
    return text == "1"
