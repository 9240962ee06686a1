"""What the game screen says under the board."""

from typing import TYPE_CHECKING

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats.sharing import code_of
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.frame import Line
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import figures, standing_of, won_by

if TYPE_CHECKING:
    from minesweeper_tui.wording.reasons import Remark

_SHAREABLE_AREA = 4000


def welcome(keymap: Keymap, session: Session) -> list[Line]:
    safe = " The first one is always safe." if session.first_is_safe else ""
    return [[(f"Press {keymap.first(Command.REVEAL)} to reveal a cell.{safe}", Style.QUIET)]]


def question(keymap: Keymap, same_board: bool) -> list[Line]:
    what = "Start this board again?" if same_board else "Leave this game for a new board?"
    answer = f"{keymap.first(Command.YES)} for yes, any other key to play on."
    return [[(what, Style.STRONG), (answer, Style.TEXT)]]


def hint(keymap: Keymap, remarks: "list[Remark]") -> list[Line]:
    more = [(f"({keymap.first(Command.HINT)} for more)", Style.QUIET)] if len(remarks) > 1 else []
    return [[(remarks[0].text, Style.TEXT), *more]]


def odds_note(session: Session, pane: BoardPane) -> str:
    if session.first_is_safe:
        return "The first reveal is safe anywhere. The odds show after it."
    scale = ".2 is about 2 in 10" if pane.viewport.geometry.cell_width == 2 else "23 is 23%"
    return f"The risk of a mine: {scale}, + is safe, * is a mine."


def result(session: Session, verdict: "list[Remark]", *, best: bool) -> list[Line]:
    if session.game.outcome is Outcome.LOST:
        return [[("You lose.", Style.BAD), *((remark.text, Style.TEXT) for remark in verdict)]]
    standing = standing_of(session, best=best)
    style = Style.QUIET if session.assists or not best else Style.GOOD
    line = [("You win!", Style.GOOD), (won_by(session.game), Style.TEXT), (standing, style)]
    return [line if standing else line[:-1]]


def ending(session: Session) -> list[Line]:
    lines: list[Line] = [[(figures(session.current_result()), Style.TEXT)]]
    if session.grid.area <= _SHAREABLE_AREA:
        code = code_of(session)
        lines.append([(f"Share code: {code}" if len(code) < 60 else code, Style.QUIET)])
    return lines
