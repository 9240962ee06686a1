"""The help: the rules and the keys of the screen beneath, and a page on, all the rest."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import ClassVar

from minesweeper_tui.ui.chrome import KeyHint, with_keys
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line, Style, joined, wrap
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.model import BACK_KEY, Binding, KeyTable, Model, Screen
from minesweeper_tui.ui.screens.widgets import TOP, Scroller
from minesweeper_tui.wording.game import WIN_RULES

_WIDEST, _GAP = 76, 2
_FIRST_PAGE, _SECOND_PAGE = "Help 1/2", "Help 2/2"


def open_or_close_help(model: Model) -> None:
    if isinstance(model.screen, HelpScreen):
        model.close()
    else:
        model.open(HelpScreen(model, model.screen))


class HelpScreen(Scroller):
    """Two pages of help. In a small window they scroll."""

    wheel_rows = 3

    def __init__(self, model: Model, screen: Screen) -> None:
        game = model.screens[0]
        self._keys, self._more = screen.help_keys(model), screen.help_keys(model, more=True)
        self._heading = "More keys" if self._more and screen is not game else "More keys in a game"
        self._more = self._more or game.help_keys(model, more=True)
        self.title = _FIRST_PAGE

    def _turn(self, model: Model) -> None:
        self.title, self.top = _SECOND_PAGE if self.title == _FIRST_PAGE else _FIRST_PAGE, 0

    KEYS: ClassVar[KeyTable] = Scroller.keys_with(
        {
            Command.HINT: Binding(_turn, short="read on"),
            **dict.fromkeys((Command.LEFT, Command.RIGHT), Binding(_turn)),
            Command.REVEAL: Binding(BACK_KEY.run),
        }
    )

    def click(self, model: Model, click: Click) -> None:
        model.close()

    def view(self, model: Model, frame: Frame) -> None:
        lines = self.in_view(model, frame, self.rows(model))
        frame.write_lines((frame.width - _width(model)) // 2, TOP, lines)

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        scrolls = len(self.rows(model)) > self.room(model)
        scroll = [((Command.UP, Command.DOWN), "scroll")] if scrolls else []
        return [*scroll, *super().key_line(model)]

    def rows(self, model: Model) -> list[Line]:
        keymap, width = model.keymap, _width(model)
        if self.title == _SECOND_PAGE:
            others = _table(self._heading, self._more, keymap, width)
            return [*others, [], *_table("Marks on the board", _marks(), keymap, width)]
        rules = (row for text in _rules(model) for row in [*wrap([(text, Style.TEXT)], width), []])
        return [*rules, *_table("Keys on this screen", self._keys, keymap, width)]


def _rules(model: Model) -> list[str]:
    reveal, flag = map(model.keymap.first, (Command.REVEAL, Command.FLAG))
    return [
        "Some covered cells (#) hide mines (M). Reveal one and you lose. "
        + WIN_RULES[model.session.game.win],
        "A number counts the mines in the 8 cells around it, and _ means none. "
        "A flag (F) is your note of a mine.",
        f"Once a number has all its flags, {reveal} on it reveals the other cells around it. "
        "That is a chord. If a flag is wrong, it loses. "
        f"If a 3 touches just 3 covered cells, {flag} on the 3 flags them all.",
        "Learn, in the menu, teaches all this a step at a time.",
    ]


def _marks() -> list[KeyHint]:
    """Return all that a cell can show. The first frame does not need the coach's marks."""
    from minesweeper_tui.ui.board.reader import MARKS
    from minesweeper_tui.wording.pages import GROUPS

    return [
        ("?", "your own note: not sure"),
        ("x3", "a number that cannot be met"),
        ("grey 3", "a number that is finished"),
        ("23% .2", "chance of a mine"),
        ("A1", "a number that a hint names"),
        (GROUPS, "each marks one group of cells"),
        *((sign if sign[1:] else f"{sign}#", said) for sign, (_, said) in MARKS.items() if said),
    ]


def _table(heading: str, hints: Sequence[KeyHint], keymap: Keymap, width: int) -> list[Line]:
    """Return keys and their meanings under a heading, in two columns if those fit."""
    named = [(hint.name, hint.label) for hint in with_keys(keymap, hints)]
    half = (len(named) + 1) // 2
    left, right = _column(named[:half]), _column(named[half:])
    indent = max((len(joined(line)[0]) for line in left), default=0) + _GAP
    if indent + max((len(joined(line)[0]) for line in right), default=0) > width:
        rows = [row for line in _column(named) for row in wrap(line, width)]
    else:
        rows = [
            [*one, (" " * (indent - len(joined(one)[0])), Style.TEXT), *other]
            for one, other in zip_longest(left, right, fillvalue=Line())
        ]
    return [[(heading, Style.STRONG)], *rows]


def _column(named: Sequence[tuple[str, str]]) -> list[Line]:
    width = max((len(name) for name, _ in named), default=0) + _GAP
    return [[(name.ljust(width), Style.KEY), (text, Style.TEXT)] for name, text in named]


def _width(model: Model) -> int:
    return min(_WIDEST, model.width - 2)
