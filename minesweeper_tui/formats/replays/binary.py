"""The binary replays: AVF, EVF and RMV."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents, Unfair
from minesweeper_tui.formats.replays import recording
from minesweeper_tui.formats.replays.recording import MouseEvent, check_size, played

_UNFAIR_MODES = {1: Unfair.UPK, 2: Unfair.CHEAT} | dict.fromkeys(range(7, 11), Unfair.LUCKY)


def _unfairness(mode: int) -> Unfair | None:
    """What is unfair in a game mode of EVF or RMV. One with other rules is refused."""
    if 11 <= mode <= 16:
        raise InputError("it was played with recursive chords or flags, which are other rules")
    return _UNFAIR_MODES.get(mode)


def _listed_layout(grid: Grid, mines: Sequence[tuple[int, int]]) -> Layout:
    """The layout with a mine at each (x, y), both from 1."""
    try:
        layout = Layout.from_cells(grid, (grid.cell(x, y) for x, y in mines))
    except InputError as error:
        raise InputError(f"in its list of mines, {error}") from None
    if layout.mines != len(mines):
        raise InputError("in its list of mines, one is there twice")
    return layout


class _Fields:
    """The fields of a binary replay, read in order. To read past the end is to refuse the file."""

    def __init__(self, data: bytes, format_name: str) -> None:
        self.data = data
        self.format_name = format_name
        self.at = 0

    def take(self, length: int) -> bytes:
        start, self.at = self.at, self.at + length
        if self.at > len(self.data):
            raise self.cut_short()
        return self.data[start : self.at]

    def number(self, length: int, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(length), signed=signed)

    def until(self, end: bytes = b"\0") -> bytes:
        """The bytes before the next `end`, which is passed too."""
        found = self.data.find(end, self.at)
        if found < 0:
            raise self.cut_short()
        start, self.at = self.at, found + len(end)
        return self.data[start:found]

    def text(self) -> str:
        """The UTF-8 text before the next zero byte."""
        return self.until().decode(errors="replace")

    def pairs(self, count: int) -> list[tuple[int, int]]:
        """The next so many pairs of bytes."""
        both = self.take(2 * count)
        return list(zip(both[::2], both[1::2], strict=True))

    def cut_short(self) -> InputError:
        return InputError(f"byte {len(self.data)}: the {self.format_name} replay is cut short")

    def damaged(self, cause: str) -> InputError:
        return InputError(f"byte {self.at}: the {self.format_name} replay has {cause}")


def _begins_with(header: Callable[[_Fields], object], data: bytes) -> bool:
    """Whether the data has a whole header. AVF and EVF have no magic number to go by."""
    try:
        header(_Fields(data, ""))
    except InputError:
        return False
    return True


def is_avf(data: bytes) -> bool:
    return _begins_with(_avf_header, data)


def is_evf(data: bytes) -> bool:
    return _begins_with(_evf_header, data)


# AVF: the replays of Minesweeper Arbiter and FreeSweeper.

_SQUARE = 16
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_FREESWEEPER = 0
_MARKS_ON = 17
_MOTION = 1
_AVF_KINDS = {3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr", 11: "sc"}
_AVF_KINDS |= {33: "mc", 65: "mr", 193: "mr"}
_MAX_FILLER = 2000
_STAMP = re.compile(rb"\[\d\|[^][\0]{10,500}\]")
_KIND = b"[%s]" % re.escape(bytes([_MOTION, *_AVF_KINDS]))
_IN_FIRST_SECOND = re.compile(rb"(?=%s[\0-\x0f]\x01...\0)" % _KIND, re.DOTALL)
# The events end at one whose two bytes of seconds are zero.
_EVENTS = re.compile(rb"(?:(?!..\0...\0)%s.{7})*+" % _KIND, re.DOTALL)
_SIGNATURE = b"Minesweeper Arbiter  Copyright \xa9 - Dmitriy I Sukhomlynov"
"""The last line, without its digits and dots, from version 0.52 on."""
_SIGNED_SINCE = 52


def read_avf(data: bytes) -> Contents:
    check_size(len(data))
    fields = _Fields(data, "AVF")
    (width, height), mines, marks = _avf_header(fields)
    stamp = data[: fields.at].rpartition(b"[")[2].decode(errors="replace")
    records = _event_records(fields)
    count = len(records) // 8
    fields.until(b"cs=")
    thousandths = fields.take(count + 1) if data[0] == _FREESWEEPER else bytes(count)
    player = _player(fields)
    layout = _listed_layout(Grid(width, height), [(column, row) for row, column in mines])
    events = (
        _avf_event(records[8 * index : 8 * index + 8], thousandths[index] & 0x0F)
        for index in range(count)
        if records[8 * index] != _MOTION
    )
    return played(layout, events, marks=marks)._replace(
        player=player, began=recording.date_of(stamp)
    )


def _avf_header(fields: _Fields) -> tuple[tuple[int, int], list[tuple[int, int]], bool]:
    """The board's size, its mines as (row, column), and whether question marks are on."""
    level = fields.take(6)[5]
    if level == _CUSTOM:
        width, height, count = fields.number(1) + 1, fields.number(1) + 1, fields.number(2)
    elif level in _LEVELS:
        width, height, count = _LEVELS[level]
    else:
        raise fields.damaged(f"the unknown level {level}")
    mines = fields.pairs(count)
    stamp = _STAMP.search(fields.data, fields.at, fields.at + _MAX_FILLER)
    if stamp is None:
        raise _missing(fields, "time stamp after its mines")
    fields.at = stamp.end()
    return (width, height), mines, fields.data[stamp.start() - 2] == _MARKS_ON


def _event_records(fields: _Fields) -> bytes:
    """The events, 8 bytes each. Filler can look like one, so the longest run is taken."""
    # A start that is in step with an earlier one is only a later event of the same run.
    starts: dict[int, int] = {}
    for found in _IN_FIRST_SECOND.finditer(fields.data, fields.at, fields.at + _MAX_FILLER):
        starts.setdefault(found.start() % 8, found.start())
    runs = (_EVENTS.match(fields.data, start) for start in starts.values())
    run = max(filter(None, runs), key=lambda run: run.end() - run.start(), default=None)
    if run is None:
        raise _missing(fields, "events")
    fields.at = run.end()
    last = fields.take(8)
    if last[2] or last[6]:
        raise fields.damaged(f"an event of the unknown kind {last[0]}")
    return run[0]


def _missing(fields: _Fields, part: str) -> InputError:
    """The error for a part that was not found: the file is cut short, or else damaged."""
    near_the_end = len(fields.data) < fields.at + _MAX_FILLER
    return fields.cut_short() if near_the_end else fields.damaged(f"no {part}")


def _avf_event(record: bytes, thousandths: int) -> MouseEvent:
    kind, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low = record
    ms = 1000 * (256 * seconds_high + seconds_low - 1) + 10 * hundredths + thousandths
    x, y = 256 * x_high + x_low, 256 * y_high + y_low
    return MouseEvent.at_pixel(ms, _AVF_KINDS[kind], x, y, _SQUARE)


def _player(fields: _Fields) -> str | None:
    """The player's name. It is the line before the last, which names the program."""
    version = fields.data[0]
    fields.take(17)
    if version == _FREESWEEPER:
        fields.until(b"\r")
    footer = fields.data[fields.at :].rstrip().split(b"\r")
    lines = [line for line in footer if not line.startswith((b"RealTime:", b"Skin:"))]
    if len(lines) < 2:
        raise fields.cut_short()
    # Nothing gives the file's length, so only the known wording shows a cut in the last line.
    program = lines[-1].translate(None, b"0123456789.")
    if version >= _SIGNED_SINCE and program != _SIGNATURE and _SIGNATURE.startswith(program):
        raise fields.cut_short()
    return recording.player_name(lines[-2].decode("gb18030", errors="replace"))


# EVF, versions 3 and 4: the replays of Metasweeper.

_FAIR, _CONVERTED = 0x20, 0x08
_EVF_KINDS = dict(
    enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1)
)
_EVF_SKIPPED = dict.fromkeys(range(81, 100), 0) | dict.fromkeys(range(100, 122), 2) | {200: 10}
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
    fields = _Fields(data, "EVF")
    header = _evf_header(fields)
    unfair = _unfairness(header.mode) or (None if header.summary & _FAIR else Unfair.CHEAT)
    events = (_events_3 if header.version == 3 else _events_4)(fields, header.square)
    strokes = list(_strokes(events))
    # Programs set the bit for question marks in opposite ways. A recording stops when its game
    # ends, so the right setting is the one that reaches an end, and with the most clicks.
    readings = [played(header.layout, strokes, marks=marks) for marks in (False, True)]
    contents = max(readings, key=lambda each: (each.session().game.over, len(each.moves)))
    return contents._replace(
        player=recording.player_name(header.player),
        began=recording.date_of(header.stamp),
        unfair=unfair,
    )


def _evf_header(fields: _Fields) -> _Preamble:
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


def _events_3(fields: _Fields, square: int) -> Iterator[MouseEvent]:
    """The mouse events of EVF version 3."""
    while (code := fields.number(1)) in _EVF_KINDS:
        ms, x, y = map(fields.number, (3, 2, 2))
        yield MouseEvent.at_pixel(ms, _EVF_KINDS[code], x, y, square)
    if code == 0:
        fields.take(32)  # The checksum.
    elif code != 255:
        raise fields.damaged(f"an event of the unknown kind {code}")


def _events_4(fields: _Fields, square: int) -> Iterator[MouseEvent]:
    """The mouse events of EVF version 4, which stores changes."""
    for _ in range(fields.number(2)):  # The names of the figures.
        fields.until()
    ms = x = y = 0
    while code := fields.number(1):
        ms += fields.number(2 if code == _PAUSE else 1)
        if code in _EVF_KINDS:
            x += fields.number(2, signed=True)
            y += fields.number(2, signed=True)
            yield MouseEvent.at_pixel(ms, _EVF_KINDS[code], x, y, square)
        elif code in _EVF_SKIPPED:
            fields.take(_EVF_SKIPPED[code])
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


# RMV, versions 1 and 2: the replays of Viennasweeper.

_MAGIC = b"*rmv"
_RMV_KINDS = {2: "lc", 3: "lr", 4: "rc", 5: "rr", 6: "mc", 7: "mr"}
_ENDINGS = (15, 16, 17)
_RMV_SKIPPED = {0: 4, 1: 8, 28: 2} | dict.fromkeys([*range(9, 15), *range(18, 28)], 2)
"""The lengths of the other events: a change of clock, two kinds of motion, changes of a cell."""


def is_rmv(data: bytes) -> bool:
    return data.startswith(_MAGIC)


def read_rmv(data: bytes) -> Contents:
    check_size(len(data))
    fields = _Fields(data, "RMV")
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
    began = recording.date_of(str(fields.number(4)))
    grid = Grid(fields.number(1), fields.number(1))
    layout = _listed_layout(grid, [(x + 1, y + 1) for x, y in fields.pairs(fields.number(2))])
    flags = fields.pairs(fields.number(2)) if flags_size else []
    settings = fields.take(settings_size)
    if len(settings) < (4 if version == 1 else 7):
        raise fields.damaged("too few settings")
    unfair = _unfairness(settings[2])
    # Version 1 counts pixels from the window's corner, and version 2 from the board's.
    left, top, square = (12, 56, 16) if version == 1 else (0, 0, settings[6])
    if square < 1:
        raise fields.damaged("cells of no size")
    if version == 2:
        for _ in range(2 * fields.number(2)):  # The names and values of further settings.
            fields.take(fields.number(1))
    events = [MouseEvent(0, "pf", x + 1, y + 1) for x, y in flags]
    events += _rmv_events(fields, left, top, square)
    player = recording.player_name(names[0].decode(errors="replace")) if names else None
    contents = played(layout, events, marks=bool(settings[0]))
    return contents._replace(player=player, began=began, unfair=unfair)


def _rmv_events(fields: _Fields, left: int, top: int, square: int) -> Iterator[MouseEvent]:
    """The mouse events up to the game's end. The board begins at the pixel (left, top)."""
    while (code := fields.number(1)) not in _ENDINGS:
        if code in _RMV_KINDS:
            ms, _, x, y = (fields.number(length) for length in (3, 1, 2, 2))
            yield MouseEvent.at_pixel(ms, _RMV_KINDS[code], x - left, y - top, square)
        elif code in _RMV_SKIPPED:
            fields.take(_RMV_SKIPPED[code])
        else:
            raise fields.damaged(f"an event of the unknown kind {code}")
