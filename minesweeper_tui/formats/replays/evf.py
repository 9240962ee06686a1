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
    player: str
    stamp: str
    layout: Layout


def read_evf(data: bytes) -> Contents:
    check_size(len(data))
    fields = Fields(data, "EVF")
    header = evf_header(fields)
    unfair = unfairness(header.mode) or (None if header.summary & _FAIR else Unfair.CHEAT)
    events = (_events_3 if header.version == 3 else _events_4)(fields, header.square)
    strokes = list(_strokes(events))
    # Programs set the bit for question marks in opposite ways. A recording stops when its game
    # ends, so the right setting is the one that reaches an end, and with the most clicks.
    readings = [played(header.layout, strokes, marks=marks) for marks in (False, True)]
    contents = max(readings, key=lambda each: (each.session().game.over, len(each.moves)))
    return contents._replace(
        player=player_name(header.player), began=date_of(header.stamp), unfair=unfair
    )


def evf_header(fields: Fields) -> _Preamble:
    version = fields.number(1)
    if version not in (3, 4):
        raise InputError(f"its first byte says EVF version {version}; only 3 and 4 can be read")
    summary, _, height, width = fields.take(4)
    mines, square, mode = fields.number(2), fields.number(1), fields.number(2)
    if square < 1:
        raise fields.damaged("cells of no size")
    if version == 3:
        fields.take(5)  # The 3BV and the time.
        _, player, _, _, stamp, *_ = (fields.text() for _ in range(8))
    else:
        fields.take(8)  # The 3BV, the time and the country.
        stamp, _ = str(fields.number(8)), fields.take(8)  # The start and the end.
        *_, player, _, _ = (fields.text() for _ in range(6 if summary & _CONVERTED else 4))
        fields.take(fields.number(2))  # The device.
    grid = Grid(width, height)
    layout = Layout.from_bits(grid, fields.take((grid.area + 7) // 8))
    if layout.mines != mines:
        raise InputError(f"the header says {mines} mines, but the board has {layout.mines}")
    return _Preamble(version, summary, square, mode, player, stamp, layout)


def _events_3(fields: Fields, square: int) -> Iterator[MouseEvent]:
    """The mouse events of EVF version 3."""
    while (code := fields.number(1)) in _KINDS:
        ms, x, y = map(fields.number, (3, 2, 2))
        yield MouseEvent.at_pixel(ms, _KINDS[code], x, y, square)
    if code == 0:
        fields.take(32)  # The checksum.
    elif code != 255:
        raise fields.damaged(f"an event of the unknown kind {code}")


def _events_4(fields: Fields, square: int) -> Iterator[MouseEvent]:
    """The mouse events of EVF version 4, which stores changes."""
    for _ in range(fields.number(2)):  # The names of the figures.
        fields.until()
    ms = x = y = 0
    while code := fields.number(1):
        ms += fields.number(2 if code == _PAUSE else 1)
        if code in _KINDS:
            x += fields.number(2, signed=True)
            y += fields.number(2, signed=True)
            yield MouseEvent.at_pixel(ms, _KINDS[code], x, y, square)
        elif code in _SKIPPED:
            fields.take(_SKIPPED[code])
        elif code == _TEXT_FIGURE:
            fields.take(2)
            fields.until()
        elif code != _PAUSE:
            raise fields.damaged(f"an event of the unknown kind {code}")
    fields.take(fields.number(2))  # The checksum.


def _strokes(events: Iterable[MouseEvent]) -> Iterator[MouseEvent]:
    """The presses and releases. In EVF a bare `l`, `r` or `m` presses or releases that button."""
    down = dict.fromkeys("lrm", False)
    for event in events:
        kind = event.kind
        if kind in down:
            kind += "r" if down[kind] else "c"
        if kind == "cc":
            down["l"] = down["r"] = True
        elif kind == "mv":
            continue
        elif kind != "pf":
            down[kind[0]] = kind[1] == "c"
        yield event._replace(kind=kind)
