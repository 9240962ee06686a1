"""The rules, chording and the keys."""

from minesweeper_tui.ui.frame import Line, wrap
from minesweeper_tui.ui.keys import HELP, Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.page import PageScreen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import WIN_RULES

_KEY_COLUMN = 28
_MOUSE = (
    ("left click", "reveal; on a number, chord"),
    ("right, ctrl or alt click", "flag"),
    ("both buttons, or middle", "chord"),
)
_MARKS = (
    ("# F _ M", "covered, flagged, no mine near, mine"),
    (">M< xF", "the mine that went off, a wrong flag"),
    ("A1 ~# +# *#", "in a hint: a number, its cells, safe, a mine"),
    ("?# !# -#", "the cell in question; supposed a mine, or safe"),
    ("23% .2", "odds: the chance of a mine; .2 is about 2 in 10"),
)


class HelpScreen(PageScreen):
    title = "Help"

    def lines(self, model: Model, width: int) -> list[Line]:
        keymap = model.keymap
        rules = (
            "Some covered cells (#) hide mines; reveal one and you lose. A number counts the mines "
            f"in the 8 cells around it. {WIN_RULES[model.session.game.win]}"
        )
        chord = (
            "Once a number has that many flags (F) around it, press "
            f"{keymap.first(Command.REVEAL)} on it to reveal all its other neighbours. "
            "If a flag is wrong, that loses."
        )
        keys = [(", ".join(keymap.names(*commands)), text) for commands, text in HELP]
        keys.append(("5j, 5G, gg", "as in vi: five down, to row 5, to the top"))
        lines = wrap([("Rules. ", Style.STRONG), (rules, Style.TEXT)], width)
        lines += wrap([("Chording. ", Style.STRONG), (chord, Style.TEXT)], width)
        for title, table in (("Keys", keys), ("Mouse", _MOUSE), ("Marks", _MARKS)):
            lines += [[], [(title, Style.STRONG)]]
            for names, text in table:
                lines += _entry(names, text, width) if names else []
        return lines


def _entry(names: str, text: str, width: int) -> list[Line]:
    if len(names) < _KEY_COLUMN and _KEY_COLUMN + len(text) <= width:
        return [[(names.ljust(_KEY_COLUMN), Style.KEY), (text, Style.TEXT)]]
    return wrap([(f"{names} ", Style.KEY), (text, Style.TEXT)], width)
