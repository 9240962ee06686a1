"""The panel beside or below the board: the counter, the clock, the progress, and text."""

from collections.abc import Sequence

from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.ui.board.geometry import Box, Geometry
from minesweeper_tui.ui.chrome import draw_bar
from minesweeper_tui.ui.frame import Frame, Line, Style, wrap

LOW_PANEL = 6
"""With no more rows than this, paragraphs have no gaps, and the keys share the first row."""

Gauge = tuple[str, str]
"""A label and its figure."""


def counter(game: Game) -> Gauge:
    """Return the mine counter. A win leaves no mine to find, flagged or not."""
    return "Mines", "0" if game.outcome is Outcome.WON else str(game.mines_left)


def progress(game: Game) -> float:
    """The share of the safe cells that is revealed."""
    safe = game.board.revealed - game.board.exploded
    return 1 if game.outcome is Outcome.WON else safe / (game.grid.area - game.mines)


def draw_status(
    frame: Frame, at: Geometry, title: Sequence[str], gauges: Sequence[Gauge], done: float | None
) -> None:
    """The bar and the gauges. In a small window the gauges go into the bar."""
    box = at.gauges
    if box is None:
        right = "   ".join(map(" ".join, gauges))
        short = "   ".join(figure for _, figure in gauges)
        draw_bar(frame, title, right if len(right) + 2 <= frame.width else short)
        return
    draw_bar(frame, title)
    column, row = box.left, box.top
    for label, figure in gauges:
        frame.write(column, row, [(f"{label} ", Style.QUIET), (figure, Style.STRONG)])
        if box.height > 2:
            row += 1
        else:
            column += max(len(label) + len(figure) + 4, 12)
    if box.height > 1:
        column, row = box.left, box.top + box.height - 1
    if done is not None:
        frame.write(column, row, meter(box.left + box.width - column, done))


def meter(width: int, done: float) -> Line:
    length = max(0, width - 5)
    # A short meter is empty only at the start, and full only at the end.
    filled = min(length, max(int(length * done), 1 if done else 0))
    bar: Line = [("━" * filled, Style.FILL), ("─" * (length - filled), Style.TRACK)]
    return [*bar, (f" {int(done * 100):3}%", Style.QUIET)]


def draw_text(frame: Frame, box: Box, lines: Sequence[Line], keys: Line | None = None) -> None:
    """Draw paragraphs in a box, and then the keys to press next."""
    for row, line in enumerate(text_rows(box, lines, keys), box.top):
        frame.write(box.left, row, line)


def fits(box: Box, lines: Sequence[Line]) -> bool:
    """Tell whether paragraphs have room in a box, whole."""
    return sum(len(wrap(line, box.width)) for line in lines) <= box.height


def text_rows(box: Box, lines: Sequence[Line], keys: Line | None = None) -> list[Line]:
    """Lay out paragraphs, and then the keys to press next.

    The first paragraph and the keys always show. What has no room between them is cut short.
    """
    if keys and lines and box.height <= LOW_PANEL:
        first: Line = [*lines[0], ("    ", Style.TEXT), *keys]
        if len(wrap(first, box.width)) == 1:
            lines, keys = [first, *lines[1:]], None
    blocks = [wrap(line, box.width) for line in lines]
    foot = [wrap(keys, box.width)] if keys and box.height > 2 else []
    room = box.height - sum(map(len, foot))
    rows = [row for block in blocks for row in block]
    if len(rows) > room > 0:
        last = wrap(rows[room - 1], box.width - 4)[0]
        blocks = [[*rows[: room - 1], [*last, (" ...", Style.QUIET)]]]
    blocks += foot
    spaced = sum(len(block) + 1 for block in blocks) - 1
    gap = box.height > LOW_PANEL and spaced <= box.height
    rows = [row for block in blocks for row in ([*block, []] if gap else block)]
    return rows[: box.height]
