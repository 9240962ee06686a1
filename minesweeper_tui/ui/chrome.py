"""What surrounds every screen: the bar on top, and the line of keys below."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from minesweeper_tui.ui.frame import TIE, Frame, Line, Style, Styles
from minesweeper_tui.ui.keys import Command, Keymap, is_key
from minesweeper_tui.wording.game import progress_bar

KeyHint = tuple[Command | str | tuple[Command | str, ...], str]
"""Commands, or the name of a key that is not in the table; and what they do."""

_GAP = "   "
_BETWEEN_KEYS = re.compile("(?<=.)[/ ]")


class PlacedHint(NamedTuple):
    """A hint at its place on the key line. `name` is how its `keys` are shown."""

    column: int
    name: str
    label: str
    keys: tuple[str, ...]

    def key_at(self, column: int) -> str | None:
        """The key that a click here presses: the one it points at, or on the label, the last."""
        into = column - self.column
        if not 0 <= into <= len(self.name) + len(self.label):
            return None
        on_name = into < len(self.name)
        return self.keys[len(_BETWEEN_KEYS.findall(self.name[:into])) if on_name else -1]


def draw_bar(frame: Frame, left: Sequence[str], right: str = "") -> None:
    """Draw the top bar. A narrow window drops the game's name, and then `left` from its end."""
    frame.put(0, 0, *_bar(tuple(left), right, frame.width))


@lru_cache(maxsize=8)
def _bar(left: tuple[str, ...], right: str, width: int) -> tuple[str, Styles]:
    row, parts = Frame(width, 1), ["Minesweeper", *left]
    while parts and len(_GAP.join(parts)) + len(right) + 4 > width:
        del parts[0 if len(parts) > len(left) else -1]
    row.put(0, 0, f" {_GAP.join(parts)}".ljust(width), Style.BAR)
    if len(parts) > len(left):
        row.put(1, 0, parts[0], Style.BAR_TITLE)
    row.put(max(0, width - len(right) - 1), 0, right, Style.BAR_TITLE)
    return row.text[0], row.styles[0]


def key_text(keymap: Keymap, hints: Sequence[KeyHint]) -> Line:
    """Key hints as a line for running text, which never wraps inside a hint."""
    line: Line = []
    for hint in with_keys(keymap, hints):
        line += [(_GAP if line else "", Style.TEXT), (hint.name, Style.KEY)]
        line.append((f" {hint.label}".replace(" ", TIE), Style.QUIET))
    return line


@lru_cache(maxsize=8)
def place_keys(keymap: Keymap, hints: tuple[KeyHint, ...], width: int) -> list[PlacedHint]:
    """Lay out the key line, centred. A narrow window drops the first hints first."""
    named = with_keys(keymap, hints)

    def length(gap: int) -> int:
        return sum(len(hint.name) + 1 + len(hint.label) + gap for hint in named) - gap

    gap = 3 if length(3) <= width - 2 else 2
    while len(named) > 1 and length(gap) > width - 2:
        del named[0]
    column, placed = max(0, (width - length(gap)) // 2), []
    for hint in named:
        placed.append(hint._replace(column=column))
        column += len(hint.name) + 1 + len(hint.label) + gap
    return placed


def draw_key_line(frame: Frame, placed: Sequence[PlacedHint]) -> None:
    """Draw the key line on the bottom row."""
    if placed:
        frame.put(0, frame.height - 1, *_key_row(tuple(placed), frame.width))


@lru_cache(maxsize=8)
def _key_row(placed: tuple[PlacedHint, ...], width: int) -> tuple[str, Styles]:
    row = Frame(width, 1)
    for column, name, label, _ in placed:
        row.write(column, 0, [(name, Style.KEY), (f" {label}", Style.QUIET)])
    return row.text[0], row.styles[0]


def progress_hints(label: str, done: float) -> tuple[KeyHint, ...]:
    """The key line during a slow task: its progress, and the one key that need not wait."""
    return (label, progress_bar(done) if done else "..."), ("esc", "cancel")


def with_keys(keymap: Keymap, hints: Sequence[KeyHint]) -> list[PlacedHint]:
    """The hints with the player's keys, not yet placed. A hint with no key is left out."""
    named = []
    for meant, label in hints:
        group = meant if isinstance(meant, tuple) else (meant,)
        if commands := [each for each in group if isinstance(each, Command)]:
            name = keymap.first(*commands)
            keys = [bound[0] for command in commands if (bound := keymap.bindings[command])]
        else:
            # A range, such as 1-8, stands for its first key.
            name = "/".join(group)
            keys = [key if is_key(key) else key[:1] for key in _BETWEEN_KEYS.split(name)]
        if name:
            named.append(PlacedHint(0, name, label, tuple(keys)))
    return named
