"""EVF, versions 3 and 4: the replays of Metasweeper."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents, Unfair
from minesweeper_tui.formats.replays.dates import date_of
from minesweeper_tui.formats.replays.mouse import MouseEvent, played
from minesweeper_tui.formats.replays.recording import Fields, check_size, player_name, unfairness

_FAIR, _CONVERTED = 0x20, 0x08
_KINDS = dict(enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1))
_SKIPPED = dict.fromkeys(range(81, 100), 0) | dict.fromkeys(range(100, 122), 2) | {200: 10}
"""The lengths of version 4's other events: the game's state, changes of a cell, a figure."""
_TEXT_FIGURE, _PAUSE = 201, 255


class _Preamble(NamedTuple):
    """What is needed from before the events. `square` is the width of a cell in pixels."""

    version: int
    summary: int
    square: int
    mode: int
    player: bytes
    stamp: str
    layout: Layout


class _Record(NamedTuple):
    """A mouse event as the file has it, at a pixel."""

    ms: int
    kind: str
    x: int
    y: int


def is_evf(data: bytes) -> bool:
    """Whether the data is EVF. It has no magic number, but its mine count fits its bitmap."""
    try:
        _header(Fields(data, "EVF"))
    except InputError:
        return False
    return True


def read(data: bytes) -> Contents:
    check_size(len(data))
    fields = Fields(data, "EVF")
    header = _header(fields)
    unfair = unfairness(header.mode) or (None if header.summary & _FAIR else Unfair.CHEAT)
    records = _records_3(fields) if header.version == 3 else _records_4(fields)
    events = list(_events(records, header.square))
    contents = _played_either_way(header.layout, events)
    return contents._replace(
        player=player_name(header.player), began=date_of(header.stamp), unfair=unfair
    )


def _played_either_way(layout: Layout, events: list[MouseEvent]) -> Contents:
    """Play the events with question marks off and on, and return the game that fits.

    Programs set that bit in opposite ways. A recording stops when its game ends, so the right
    setting is the one that reaches an end, and with the most clicks.
    """
    readings = [played(layout, events, marks=marks) for marks in (False, True)]
    return max(readings, key=lambda reading: (reading.session().game.over, len(reading.moves)))


def _header(fields: Fields) -> _Preamble:
    version = fields.number(1)
    if version not in (3, 4):
        raise InputError(f"its first byte says EVF version {version}; only 3 and 4 can be read")
    summary, _, height, width = fields.take(4)
    mines, square, mode = fields.number(2), fields.number(1), fields.number(2)
    if square < 1:
        raise fields.damaged("cells of no size")
    if version == 3:
        fields.take(5)  # The 3BV and the time.
        _, player, _, _, began, *_ = (fields.until() for _ in range(8))
        stamp = began.decode(errors="replace")
    else:
        fields.take(8)  # The 3BV, the time and the country.
        stamp, _ = str(fields.number(8)), fields.take(8)  # The start and the end.
        *_, player, _, _ = (fields.until() for _ in range(6 if summary & _CONVERTED else 4))
        fields.take(fields.number(2))  # The device.
    grid = Grid(width, height)
    layout = Layout.from_bits(grid, fields.take((grid.area + 7) // 8))
    if layout.mines != mines:
        raise InputError(f"the header says {mines} mines, but the board has {layout.mines}")
    return _Preamble(version, summary, square, mode, player, stamp, layout)


def _records_3(fields: Fields) -> Iterator[_Record]:
    """The time, kind and pixel of each mouse event in version 3."""
    while (code := fields.number(1)) in _KINDS:
        yield _Record(fields.number(3), _KINDS[code], fields.number(2), fields.number(2))
    if code == 0:
        fields.take(32)  # The checksum.
    elif code != 255:
        raise fields.damaged(f"an event of the unknown kind {code}")


def _records_4(fields: Fields) -> Iterator[_Record]:
    """The time, kind and pixel of each mouse event in version 4, which stores changes."""
    for _ in range(fields.number(2)):  # The names of the figures.
        fields.until()
    ms = x = y = 0
    while code := fields.number(1):
        ms += fields.number(2 if code == _PAUSE else 1)
        if code in _KINDS:
            x += fields.number(2, signed=True)
            y += fields.number(2, signed=True)
            yield _Record(ms, _KINDS[code], x, y)
        elif code in _SKIPPED:
            fields.take(_SKIPPED[code])
        elif code == _TEXT_FIGURE:
            fields.take(2)
            fields.until()
        elif code != _PAUSE:
            raise fields.damaged(f"an event of the unknown kind {code}")
    fields.take(fields.number(2))  # The checksum.


def _events(records: Iterable[_Record], square: int) -> Iterator[MouseEvent]:
    """The records as mouse events. A bare `l`, `r` or `m` presses or releases that button."""
    down = dict.fromkeys("lrm", False)
    for ms, written, x, y in records:
        kind = written
        if kind in down:
            kind += "r" if down[kind] else "c"
        if kind == "cc":
            down["l"] = down["r"] = True
        elif kind == "mv":
            continue
        elif kind != "pf":
            down[kind[0]] = kind[1] == "c"
        yield MouseEvent.at_pixel(ms, kind, x, y, square)
