"""RMV, versions 1 and 2: the replays of Viennasweeper."""

from collections.abc import Iterator

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.replays.dates import date_of
from minesweeper_tui.formats.replays.mouse import MouseEvent, played
from minesweeper_tui.formats.replays.recording import (
    Fields,
    check_size,
    listed_layout,
    player_name,
    unfairness,
)

_MAGIC = b"*rmv"
_KINDS = {2: "lc", 3: "lr", 4: "rc", 5: "rr", 6: "mc", 7: "mr"}
_ENDINGS = (15, 16, 17)
_SKIPPED = {0: 4, 1: 8, 28: 2} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)
"""The lengths of the other events: a change of clock, two kinds of motion, changes of a cell."""


def is_rmv(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def read_rmv(data: bytes) -> Contents:
    check_size(len(data))
    fields = Fields(data, "RMV")
    if fields.take(4) != _MAGIC:
        raise InputError("it does not begin with *rmv, as an RMV replay does")
    version = fields.number(2)
    if version not in (1, 2):
        raise InputError(f"it is an RMV replay of version {version}; only 1 and 2 can be read")
    if version == 2:
        fields.take(2)  # The program and its version.
    if fields.number(4) > len(data):
        raise fields.cut_short()
    result_size = fields.number(2) if version == 1 else 0
    program_size, _, _, flags_size, settings_size = (fields.number(2) for _ in range(5))
    fields.take(6 if version == 1 else 8)  # The sizes of the later parts.
    fields.take(result_size + program_size)
    names = [fields.take(fields.number(1)) for _ in range(fields.number(2))]
    began = date_of(str(fields.number(4)))
    grid = Grid(fields.number(1), fields.number(1))
    layout = listed_layout(grid, [(x + 1, y + 1) for x, y in fields.pairs(fields.number(2))])
    flags = fields.pairs(fields.number(2)) if flags_size else []
    settings = fields.take(settings_size)
    if len(settings) < (4 if version == 1 else 7):
        raise fields.damaged("too few settings")
    unfair = unfairness(settings[2])
    # Version 1 counts pixels from the window's corner, and version 2 from the board's.
    left, top, square = (12, 56, 16) if version == 1 else (0, 0, settings[6])
    if square < 1:
        raise fields.damaged("cells of no size")
    if version == 2:
        for _ in range(2 * fields.number(2)):  # The names and values of further settings.
            fields.take(fields.number(1))
    events = [MouseEvent(0, "pf", x + 1, y + 1) for x, y in flags]
    events += _events(fields, left, top, square)
    player = player_name(names[0].decode(errors="replace")) if names else None
    contents = played(layout, events, marks=bool(settings[0]))
    return contents._replace(player=player, began=began, unfair=unfair)


def _events(fields: Fields, left: int, top: int, square: int) -> Iterator[MouseEvent]:
    """The mouse events up to the game's end. The board begins at the pixel (left, top)."""
    while (code := fields.number(1)) not in _ENDINGS:
        if code in _KINDS:
            ms, _, x, y = (fields.number(length) for length in (3, 1, 2, 2))
            yield MouseEvent.at_pixel(ms, _KINDS[code], x - left, y - top, square)
        elif code in _SKIPPED:
            fields.take(_SKIPPED[code])
        else:
            raise fields.damaged(f"an event of the unknown kind {code}")
