"""Keys that wait for another, as in vi: the digits of a count, and the first `g` of `gg`."""

from minesweeper_tui.ui.board.navigation import REPEATABLE
from minesweeper_tui.ui.keys import ALIASES, Command, Keymap

_DIGITS, _MOST_DIGITS = frozenset("0123456789"), 4


class Prefix:
    """The prefix typed so far. A key that the player has bound keeps its command."""

    def __init__(self) -> None:
        self.typed = ""

    def take(self, name: str, keymap: Keymap) -> bool:
        """Say whether a key is used up. One that can have no count drops what was typed."""
        command, typed = keymap.commands.get(name), self.typed
        if typed and name == "esc":
            self.typed = ""
        elif name in _DIGITS and (command is None or _is_zero_of_count(name, command, typed)):
            self.typed = (typed.rstrip("g") + name).lstrip("0")[:_MOST_DIGITS]
        elif _is_free_g(name, keymap):
            self.typed += "g"
        else:
            self.typed = typed if command in REPEATABLE and typed.isdigit() else ""
            return False
        return True

    def row(self, name: str, keymap: Keymap) -> int | None:
        """The row that this key asks for, if it ends `gg`, `5gg` or `5G`."""
        bottom = ALIASES.get(name, name) == "G" and keymap.commands.get(name) is Command.EDGE_DOWN
        second_g = self.typed.endswith("g") and _is_free_g(name, keymap)
        return self.count() if second_g or (bottom and self.typed.isdigit()) else None

    def count(self) -> int:
        """Use the count up."""
        typed, self.typed = self.typed, ""
        return int(typed.rstrip("g") or 1)


def _is_zero_of_count(name: str, command: Command, typed: str) -> bool:
    return name == "0" and command is Command.EDGE_LEFT and typed.isdigit()


def _is_free_g(name: str, keymap: Keymap) -> bool:
    return ALIASES.get(name, name) == "g" and name not in keymap.commands
