"""AVF: the replays of Minesweeper Arbiter and FreeSweeper."""

import re

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.replays.dates import date_of
from minesweeper_tui.formats.replays.mouse import MouseEvent, played
from minesweeper_tui.formats.replays.recording import Fields, check_size, listed_layout, player_name

_SQUARE = 16
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_FREESWEEPER = 0
_MARKS_ON = 17
_MOTION = 1
_KINDS = {3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr", 11: "sc"}
_KINDS |= {33: "mc", 65: "mr", 193: "mr"}
_MAX_FILLER = 2000
_STAMP = re.compile(rb"\[\d\|[^][\0]{10,500}\]")
_KIND = b"[%s]" % re.escape(bytes([_MOTION, *_KINDS]))
_IN_FIRST_SECOND = re.compile(rb"(?=%s[\0-\x0f]\x01...\0)" % _KIND, re.DOTALL)
# The events end at one whose two bytes of seconds are zero.
_EVENTS = re.compile(rb"(?:(?!..\0...\0)%s.{7})*+" % _KIND, re.DOTALL)
_SIGNATURE = b"Minesweeper Arbiter  Copyright \xa9 - Dmitriy I Sukhomlynov"
"""The last line, without its digits and dots, from version 0.52 on."""
_SIGNED_SINCE = 52


def read_avf(data: bytes) -> Contents:
    check_size(len(data))
    fields = Fields(data, "AVF")
    (width, height), mines, marks = avf_header(fields)
    stamp = data[: fields.at].rpartition(b"[")[2].decode(errors="replace")
    records = _event_records(fields)
    count = len(records) // 8
    fields.until(b"cs=")
    thousandths = fields.take(count + 1) if data[0] == _FREESWEEPER else bytes(count)
    player = _player(fields)
    layout = listed_layout(Grid(width, height), [(column, row) for row, column in mines])
    events = (
        _event(records[8 * index : 8 * index + 8], thousandths[index] & 0x0F)
        for index in range(count)
        if records[8 * index] != _MOTION
    )
    return played(layout, events, marks=marks)._replace(player=player, began=date_of(stamp))


def avf_header(fields: Fields) -> tuple[tuple[int, int], list[tuple[int, int]], bool]:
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


def _event_records(fields: Fields) -> bytes:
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


def _missing(fields: Fields, part: str) -> InputError:
    """The error for a part that was not found: the file is cut short, or else damaged."""
    near_the_end = len(fields.data) < fields.at + _MAX_FILLER
    return fields.cut_short() if near_the_end else fields.damaged(f"no {part}")


def _event(record: bytes, thousandths: int) -> MouseEvent:
    kind, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low = record
    ms = 1000 * (256 * seconds_high + seconds_low - 1) + 10 * hundredths + thousandths
    x, y = 256 * x_high + x_low, 256 * y_high + y_low
    return MouseEvent.at_pixel(ms, _KINDS[kind], x, y, _SQUARE)


def _player(fields: Fields) -> str | None:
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
    return player_name(lines[-2].decode("gb18030", errors="replace"))
