"""The rules, the keys and the marks, on one screen of 80x24."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import shorten

from minesweeper_tui.ui.frame import TIE, Line, wrap
from minesweeper_tui.ui.keys import JUMPS, STEPS, Command, Keymap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.page import PageScreen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import WIN_RULES

Entry = tuple[str, str]
"""Keys or marks, and what they stand for."""

_WIDEST_KEYS, _GAP = 17, 2
_MARKS = (
    *(("_", "no mine near"), ("M", "mine"), (">M<", "it went off"), ("xF", "wrong flag")),
    *(("23% .2", "odds of a mine"), ("+#", "proved safe"), ("*#", "proved a mine")),
    *(("A1", "a number in a hint"), ("~#", "its cells"), ("?#", "in question")),
    *(("-#", "supposed safe"), ("!#", "supposed a mine")),
)


class HelpScreen(PageScreen):
    """The help page: the rules, two tables of keys, and what the marks mean."""

    title = "Help"

    def lines(self, model: Model, width: int) -> list[Line]:
        keymap, quick = model.keymap, model.settings.quick
        rules = (
            "Some covered cells (#) hide mines; reveal one and you lose. A number counts the mines "
            f"in the 8 cells around it. {WIN_RULES[model.session.game.win]} "
        )
        chord = (
            "on a number with that many flags (F) around it, "
            f"{keymap.first(Command.REVEAL)} reveals its other neighbours. A wrong flag loses."
        )
        text: Line = [("Rules. ", Style.STRONG), (rules, Style.TEXT)]
        text += [("To chord: ", Style.STRONG), (chord, Style.TEXT)]
        keys = _columns(_playing_keys(keymap, quick=quick), _other_keys(keymap), width)
        return [*wrap(text, width), [], *keys, [], *wrap(_legend(), width)]


def _key_names(keymap: Keymap, *commands: Command) -> str:
    return " ".join(keymap.names(*commands))


def _playing_keys(keymap: Keymap, *, quick: bool) -> list[Entry]:
    flag = keymap.first(Command.FLAG)
    top = _key_names(keymap, Command.EDGE_UP) + ("" if "g" in keymap.commands else " gg")
    tab = (
        (_key_names(keymap, Command.NEXT), "to the nearest easy move")
        if quick
        else (_key_names(keymap, Command.NEXT, Command.PREVIOUS), "to an unfinished number")
    )
    return [
        (_key_names(keymap, *STEPS), "move"),
        (_key_names(keymap, Command.REVEAL), "reveal; on a number, chord"),
        (_key_names(keymap, Command.FLAG), "flag or unflag"),
        (f"{flag} on a number" if flag else "", "flag what must be mines"),
        (_key_names(keymap, Command.CHORD), "chord, and nothing else"),
        tab,
        (_key_names(keymap, *JUMPS), "to the next covered cell"),
        (_key_names(keymap, Command.EDGE_LEFT, Command.EDGE_RIGHT), "to the left, right edge"),
        (f"{top} {_key_names(keymap, Command.EDGE_DOWN)}", "to the top, bottom"),
        ("1-9, then a move", "move that many times"),
        ("left, right click", "reveal, flag"),
        ("both, or middle", "chord"),
    ]


def _other_keys(keymap: Keymap) -> list[Entry]:
    entries = (
        ((Command.HINT,), "hint; again for why"),
        ((Command.WHY,), "explain this cell"),
        ((Command.ODDS,), "odds on or off"),
        ((Command.UNDO, Command.REDO), "undo, redo"),
        ((Command.NEW,), "new board"),
        ((Command.RESTART,), "this board again"),
        ((Command.PAUSE,), "pause"),
        ((Command.REVIEW,), "review, after a game"),
        ((Command.RETRY,), "retry a losing move"),
        ((Command.TRAIN,), "train a pattern shown"),
        ((Command.STUDY,), "study this position"),
        ((Command.RACE,), "race, from a replay"),
    )
    return [(_key_names(keymap, *commands), text) for commands, text in entries]


def _columns(left: Sequence[Entry], right: Sequence[Entry], width: int) -> list[Line]:
    """Two tables side by side; or one below the other; or as plain text, if neither fits."""
    first, second = _table(left), _table(right)
    first_width, second_width = _length(first[0]), _length(second[0])
    if first_width + _GAP + second_width <= width:
        blank: Line = [(" " * first_width, Style.TEXT)]
        pairs = zip_longest(first, second, fillvalue=blank)
        return [[*one, (" " * _GAP, Style.TEXT), *other] for one, other in pairs]
    if max(first_width, second_width) <= width:
        return [*first, [], *second]
    entries = ((keys, text) for keys, text in (*left, *right) if keys.strip())
    return [
        row
        for keys, text in entries
        for row in wrap([(f"{keys} ", Style.KEY), (text, Style.TEXT)], width)
    ]


def _table(entries: Sequence[Entry]) -> list[Line]:
    """Entries as rows of one length, less commands with no key and keys that do not fit."""
    rows = [(shorten(keys, _WIDEST_KEYS, placeholder=""), text) for keys, text in entries]
    key_width, text_width = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        [(keys.ljust(key_width + _GAP), Style.KEY), (text.ljust(text_width), Style.TEXT)]
        for keys, text in rows
        if keys
    ] or [[]]


def _length(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def _legend() -> Line:
    """The marks with their meanings, as a line that never wraps between the two."""
    line: Line = []
    for marks, text in _MARKS:
        line.append((marks.replace(" ", TIE), Style.KEY))
        line += [(f" {text}".replace(" ", TIE), Style.TEXT), ("  ", Style.TEXT)]
    return line
