"""What surrounds every screen: the bar on top, and the line of keys below."""

from collections.abc import Sequence

from minesweeper_tui.ui.frame import TIE, Frame, Line
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.styles import Style

KeyHint = tuple[Command | tuple[Command, ...] | str, str]
"""Commands, or the name of a key that is not in the table; and what they do."""

MOVE: KeyHint = ((Command.UP, Command.DOWN), "move")
CHOOSE: KeyHint = (Command.REVEAL, "choose")
BACK: KeyHint = (Command.MENU, "back")
QUIT: KeyHint = (Command.QUIT, "quit")

_GAP = "   "


def draw_bar(frame: Frame, left: Sequence[str], right: str = "") -> None:
    """Draw the top bar. A narrow window drops the game's name, and then `left` from its end."""
    width, parts = frame.width, ["Minesweeper", *left]
    while parts and len(_GAP.join(parts)) + len(right) + 4 > width:
        del parts[0 if len(parts) > len(left) else -1]
    frame.put(0, 0, f" {_GAP.join(parts)}".ljust(width), Style.BAR)
    if len(parts) > len(left):
        frame.put(1, 0, parts[0], Style.BAR_TITLE)
    frame.put(max(0, width - len(right) - 1), 0, right, Style.BAR_TITLE)


def key_text(keymap: Keymap, hints: Sequence[KeyHint]) -> Line:
    """Key hints as a line for running text, which never wraps inside a hint."""
    tied = [(key, label.replace(" ", TIE)) for key, label in _with_key_names(keymap, hints)]
    return _spans(tied, TIE, gap=3)


def draw_keys(frame: Frame, keymap: Keymap, hints: Sequence[KeyHint]) -> None:
    """Draw the line of keys at the bottom. A narrow window drops the first hints first."""
    named = _with_key_names(keymap, hints)

    def length(gap: int) -> int:
        return sum(len(key) + 1 + len(label) + gap for key, label in named) - gap

    gap = 3 if length(3) <= frame.width - 2 else 2
    while len(named) > 1 and length(gap) > frame.width - 2:
        del named[0]
    frame.put(0, frame.height - 1, " " * frame.width)
    frame.write(max(0, (frame.width - length(gap)) // 2), frame.height - 1, _spans(named, " ", gap))


def draw_progress(frame: Frame, keymap: Keymap, label: str, done: float) -> None:
    """Draw a slow task's progress over the line of keys, since those keys have to wait."""
    bar = f"[{'=' * int(done * 20):20}] {done:.0%}" if done else "..."
    draw_keys(frame, keymap, [(label, bar), ("esc", "cancel")])


def _with_key_names(keymap: Keymap, hints: Sequence[KeyHint]) -> list[tuple[str, str]]:
    """Each hint as the name of its key and its label. A hint with no key is left out."""

    def name(keys: Command | tuple[Command, ...] | str) -> str:
        if isinstance(keys, tuple):
            return keymap.first(*keys)
        return keymap.first(keys) if isinstance(keys, Command) else keys

    return [(key, label) for keys, label in hints if (key := name(keys))]


def _spans(named: Sequence[tuple[str, str]], space: str, gap: int) -> Line:
    """Styled hints, with `space` between a key and its label, and `gap` columns between hints."""
    line: Line = []
    for key, label in named:
        line += [(" " * gap if line else "", Style.TEXT), (key, Style.KEY)]
        line.append((space + label, Style.QUIET))
    return line
