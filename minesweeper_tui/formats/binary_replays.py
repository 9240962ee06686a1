"""Arbiter's AVF and Viennasweeper's RMV, read by the optional package sweeping-view."""

import re
from collections.abc import Iterator
from importlib import import_module
from io import BytesIO
from logging import ERROR, getLogger
from typing import Any

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.mouse import MouseEvent, played

_KINDS = {
    "lmb_down": "lc",
    "lmb_up": "lr",
    "rmb_down": "rc",
    "rmb_up": "rr",
    "mmb_down": "mc",
    "mmb_up": "mr",
    "shift_lmb_down": "sc",
    "chord": "cc",
    "preflag": "pf",
}
_AVF_MINES = {3: 10, 4: 40, 5: 99}
_AVF_CUSTOM = 6
_AVF_STAMP = re.compile(rb"[^[]{0,2000}\[[^]]{0,20}\|[^]]{0,500}\]")


class _Ended(Exception):
    pass


class _Lenient(bytes):
    """Players' names come in any encoding, and sweeping-view fails on a wrong guess."""

    def decode(self, encoding: str = "utf-8", errors: str = "replace") -> str:
        return super().decode(encoding, errors)


class _Stream(BytesIO):
    """sweeping-view loops for ever on some files that are cut short, so their end raises."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            # Only an AVF's footer is read so. We need none of it, and many names break its parser.
            return b"player\rprogram"
        data = super().read(size)
        if len(data) < size:
            raise _Ended
        return _Lenient(data)


def is_rmv(data: bytes) -> bool:
    return data.startswith(b"*rmv")


def is_avf(data: bytes) -> bool:
    """The format has no magic number, but a time stamp in brackets follows the mines."""
    level = data[5] if len(data) > 10 else 0
    if level == _AVF_CUSTOM:
        return bool(_AVF_STAMP.match(data, 10 + 2 * int.from_bytes(data[8:10])))
    return level in _AVF_MINES and bool(_AVF_STAMP.match(data, 6 + 2 * _AVF_MINES[level]))


def read_avf(data: bytes) -> Contents:
    if not is_avf(data):
        raise InputError("it does not begin as an AVF replay does: a level, mines, a time stamp")
    replay = _parse("AVF", data)
    # The last event only marks the end.
    return _contents(replay, replay.mines, replay.events[:-1], 16)


def read_rmv(data: bytes) -> Contents:
    replay = _parse("RMV", data)
    if replay.square_size < 1:
        raise InputError("the RMV header gives its cells no size")
    mines = [(row + 1, column + 1) for row, column in replay.mines]
    return _contents(replay, mines, replay.events, replay.square_size)


def _parse(name: str, data: bytes) -> Any:
    try:
        reader = getattr(import_module(f"sweeping_view.{name.lower()}"), f"{name}Replay")
    except ImportError:
        raise InputError(
            f"{name} replays need the package sweeping-view. Install it with: "
            "pip install sweeping-view, or in a clone, pip install '.[replays]'"
        ) from None
    getLogger("sweeping_view").setLevel(ERROR)
    stream = _Stream(data)
    try:
        return reader(stream)
    except _Ended:
        raise InputError(f"byte {len(data)}: the {name} replay is cut short") from None
    except Exception:  # its errors are of every type, and quote the file
        raise InputError(f"byte {stream.tell()}: this is not a readable {name} replay") from None


def _contents(
    replay: Any, mines: list[tuple[int, int]], events: list[Any], square: int
) -> Contents:
    grid = Grid(replay.cols, replay.rows)
    try:
        layout = Layout.from_cells(grid, (grid.cell(column, row) for row, column in mines))
    except InputError as error:
        raise InputError(f"in its list of mines, {error}") from None
    if layout.mines != len(mines):
        raise InputError("in its list of mines, one is there twice")

    def mouse_events() -> Iterator[MouseEvent]:
        for row, column in getattr(replay, "preflags", ()):
            yield MouseEvent(0, "pf", column + 1, row + 1)
        for event in events:
            if event["type"] == "mouse" and (kind := _KINDS.get(event["subtype"])):
                x, y = event["xpos"] // square + 1, event["ypos"] // square + 1
                yield MouseEvent(event["gametime"], kind, x, y)

    return played(layout, mouse_events(), marks=replay.properties["questionmarks"])
