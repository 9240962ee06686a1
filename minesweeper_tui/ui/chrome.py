"""What surrounds every screen: the bar on top, the message, and the line of keys below."""

from collections.abc import Sequence

from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.frame import Frame, Line, wrap
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import clock_text, deal_name

KeyHint = tuple[Command | tuple[Command, ...], str]

_GAP = "   "


def draw_bar(frame: Frame, left: Sequence[str], right: str = "") -> None:
    """In a narrow window the left side loses its first parts first."""
    width, parts = frame.width, ["Minesweeper", *left]
    while parts and len(_GAP.join(parts)) + len(right) + 4 > width:
        del parts[0]
    frame.put(0, 0, f" {_GAP.join(parts)}".ljust(width), Style.BAR)
    if len(parts) > len(left):
        frame.put(1, 0, parts[0], Style.BAR_TITLE)
    frame.put(max(0, width - len(right) - 1), 0, right, Style.BAR_TITLE)


def draw_status(frame: Frame, session: Session, extra: str = "") -> None:
    level, mines = session.options.level, session.game.mines_left
    time = clock_text(session.clock.seconds)
    right = f"Mines {mines}   Time {time}"
    left = (f"{level.title} {level.grid}", deal_name(session), *filter(None, [extra]))
    draw_bar(frame, left, right if len(right) + 2 <= frame.width else f"{mines}   {time}")


def draw_keys(frame: Frame, keymap: Keymap, hints: Sequence[KeyHint]) -> None:
    named = [
        (keymap.first(*commands) if isinstance(commands, tuple) else keymap.first(commands), label)
        for commands, label in hints
    ]
    draw_key_names(frame, [(key, label) for key, label in named if key])


def draw_key_names(frame: Frame, named: Sequence[tuple[str, str]]) -> None:
    """In a narrow window the line loses its first hints first."""

    def length(gap: int) -> int:
        return sum(len(key) + 1 + len(label) + gap for key, label in named) - gap

    gap = 3 if length(3) <= frame.width - 2 else 2
    while len(named) > 1 and length(gap) > frame.width - 2:
        named = named[1:]
    line: Line = []
    for key, label in named:
        line += [(key, Style.KEY), (f" {label}{' ' * gap}", Style.QUIET)]
    frame.write_row(max(0, (frame.width - length(gap)) // 2), frame.height - 1, line)


def draw_progress(frame: Frame, label: str, done: float) -> None:
    """In place of the key line, since those keys have to wait."""
    bar = f"[{'=' * int(done * 20):20}] {done:.0%}" if done else "..."
    draw_key_names(frame, [(label, bar), ("esc", "cancel")])


def draw_message(
    frame: Frame, top: int, paragraphs: Sequence[Line], extras: Sequence[Line] = ()
) -> None:
    """Centred text from `top` down. It takes an empty row above, then the key line's, if it must.

    Each of the extras is added only if it fits above the key line.
    """
    width = min(frame.width - 2, 100)
    rows = [row for line in paragraphs for row in wrap(line, width)]
    spare = not frame.text[top - 1].strip()
    for extra in extras:
        more = wrap(extra, width)
        if top - spare + len(rows) + len(more) < frame.height:
            rows += more
    if spare and top + len(rows) >= frame.height:
        top -= 1
    for row, line in enumerate(rows, top):
        if row < frame.height:
            frame.write_row((frame.width - sum(len(text) for text, _ in line) + 1) // 2, row, line)
    if top + len(rows) > frame.height:
        frame.put(frame.width - 4, frame.height - 1, " ...", Style.QUIET)
