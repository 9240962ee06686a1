"""What surrounds every screen: the bar on top, the message, and the line of keys below.

These rows seldom change, so each is kept from one frame to the next.
"""

from collections.abc import Sequence
from functools import lru_cache

from minesweeper_tui.play.clock import clock_text
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.frame import Frame, Line, Span, wrap
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.styles import Style

KeyHint = tuple[Command | tuple[Command, ...], str]

_GAP = "   "


def draw_bar(frame: Frame, left: Sequence[str], right: str = "") -> None:
    frame.copy_rows(_bar(frame.width, tuple(left), right), 0)


def _bar(width: int, left: tuple[str, ...], right: str) -> Frame:
    """In a narrow window the left side loses its first parts first."""
    bar, parts = Frame(width, 1), ["Minesweeper", *left]
    while parts and len(_GAP.join(parts)) + len(right) + 4 > width:
        del parts[0]
    bar.put(0, 0, f" {_GAP.join(parts)}".ljust(width), Style.BAR)
    if len(parts) > len(left):
        bar.put(1, 0, parts[0], Style.BAR_TITLE)
    bar.put(max(0, width - len(right) - 1), 0, right, Style.BAR_TITLE)
    return bar


def draw_status(frame: Frame, session: Session, extra: str = "") -> None:
    figures = session.game.mines_left, int(session.clock.seconds)
    frame.copy_rows(_status(frame.width, session, session.deal_name, extra, *figures), 0)


@lru_cache(maxsize=1)
def _status(width: int, session: Session, deal: str, extra: str, mines: int, seconds: int) -> Frame:
    level, time = session.options.level, clock_text(seconds)
    right = f"Mines {mines}   Time {time}"
    left = (f"{level.title} {level.grid}", deal, *filter(None, [extra]))
    return _bar(width, left, right if len(right) + 2 <= width else f"{mines}   {time}")


def draw_keys(frame: Frame, keymap: Keymap, hints: Sequence[KeyHint]) -> None:
    draw_key_names(frame, _named(keymap, tuple(hints)))


def draw_key_names(frame: Frame, named: Sequence[tuple[str, str]]) -> None:
    frame.copy_rows(_key_line(frame.width, tuple(named)), frame.height - 1, source=0)


@lru_cache(maxsize=1)
def _named(keymap: Keymap, hints: tuple[KeyHint, ...]) -> list[tuple[str, str]]:
    named = [
        (keymap.first(*commands) if isinstance(commands, tuple) else keymap.first(commands), label)
        for commands, label in hints
    ]
    return [(key, label) for key, label in named if key]


@lru_cache(maxsize=1)
def _key_line(width: int, named: tuple[tuple[str, str], ...]) -> Frame:
    """In a narrow window it loses its first hints first."""

    def length(gap: int) -> int:
        return sum(len(key) + 1 + len(label) + gap for key, label in named) - gap

    gap = 3 if length(3) <= width - 2 else 2
    while len(named) > 1 and length(gap) > width - 2:
        named = named[1:]
    line: Line = []
    for key, label in named:
        line += [(key, Style.KEY), (f" {label}{' ' * gap}", Style.QUIET)]
    row = Frame(width, 1)
    row.write(max(0, (width - length(gap)) // 2), 0, line)
    return row


def draw_progress(frame: Frame, label: str, done: float) -> None:
    """In place of the key line, since those keys have to wait."""
    bar = f" [{'=' * int(done * 20):20}] {done:.0%}" if done else "..."
    draw_key_names(frame, [(label, bar.strip()), ("esc", "cancel")])


@lru_cache(maxsize=8)
def _centred(width: int, line: tuple[Span, ...]) -> Frame:
    row = Frame(width, 1)
    row.write((width - sum(len(text) for text, _ in line) + 1) // 2, 0, line)
    return row


def message_rows(paragraphs: Sequence[Line], width: int) -> list[Line]:
    return [row for line in paragraphs for row in wrap(line, min(width - 2, 100))]


def draw_message(
    frame: Frame, top: int, paragraphs: Sequence[Line], extras: Sequence[Line] = ()
) -> None:
    """Centred text from `top` down. It takes an empty row above, then the key line's, if it must.

    Each of the extras is added only if it fits above the key line.
    """
    rows = message_rows(paragraphs, frame.width)
    spare = not frame.text[top - 1].strip()
    for extra in extras:
        more = message_rows([extra], frame.width)
        rows += more * (top - spare + len(rows) + len(more) < frame.height)
    top -= spare and top + len(rows) >= frame.height
    for row, line in enumerate(rows, top):
        if row < frame.height:
            frame.copy_rows(_centred(frame.width, tuple(line)), row, source=0)
    if top + len(rows) > frame.height:
        frame.put(frame.width - 4, frame.height - 1, " ...", Style.QUIET)
