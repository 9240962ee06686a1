"""RAWVF: a replay as text, with a header, the board, and mouse events."""

import re
from collections.abc import Iterator
from itertools import islice

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.grid import Grid, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents, Unfair, as_clicks
from minesweeper_tui.formats.grid_text import Document, Line, numbered_lines, sized_cells
from minesweeper_tui.formats.replays import recording
from minesweeper_tui.formats.replays.recording import MouseEvent, check_size, played

_SQUARE = 16
_MAX_HEADER_LINES = 1000
_BUTTONS = {Action.REVEAL: "l", Action.MISS: "l", Action.CHORD: "m"}
_BUTTONS |= {Action.FLAG: "r", Action.MARK: "r"}
_UNFAIR_MODES = {mode.lower(): mode for mode in Unfair}
_LEVELS = {(8, 8, 10): "Beginner", (16, 16, 40): "Intermediate", (30, 16, 99): "Expert"}
_SIGN = re.compile(
    r"^[ \t\"']{0,99}(?:rawvf_version[ \t]{0,99}:|width[ \t]{0,99}:[^:\n]{0,99}$)",
    re.IGNORECASE | re.MULTILINE,
)
_EVENT = re.compile(r"(-?\d{1,9}(?:[.,]\d{1,9})?)[\s,]+([lrm][cr]|sc|mt|mv)\b(.*)", re.IGNORECASE)
_PIXELS = re.compile(r"[^(]*\(\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*\)")
_ROW = re.compile("[*0]{2,}")


def is_rawvf(document: Document) -> bool:
    return bool(_SIGN.search(document.text, 0, 100_000))


def read(document: Document) -> Contents:
    check_size(len(document.text))
    lines = numbered_lines(document.text)
    written = _header(lines)
    header = {key: value.lower() for key, value in written.items()}
    if header.get("level") == "marathon":
        raise InputError("a Marathon recording is not a single game")
    grid = Grid(_number(header, "Width"), _number(header, "Height"))
    letters = sized_cells(list(islice(lines, grid.height)), grid, "*0")
    layout = Layout(grid, grid.bordered(letters.encode()).translate(selector(b"*")))
    if (claimed := _number(header, "Mines", layout.mines)) != layout.mines:
        raise InputError(f"the header says {claimed} mines, but the board has {layout.mines}")
    square = _number(header, "SquareSize", _SQUARE)
    if square < 1:
        raise InputError(f"SquareSize must be at least 1, not {square}")
    marks = header.get("marks", header.get("questionmarks")) == "on"
    super_click = header.get("superclick") == "on"
    contents = played(layout, _events(lines, square), marks=marks, super_click=super_click)
    return contents._replace(
        player=recording.player_name(written.get("player", "")),
        began=recording.date_of(written.get("timestamp", "")),
        unfair=_UNFAIR_MODES.get(header.get("mode", "")),
    )


def _header(lines: Iterator[Line]) -> dict[str, str]:
    """Read up to the `Board:` line, and return the values by their keys in lower case."""
    header: dict[str, str] = {}
    for _, line in islice(lines, _MAX_HEADER_LINES):
        key, colon, value = (part.strip(" \t,\"'") for part in line.partition(":"))
        if key.lower() == "board" and colon and not value:
            return header
        header[key.lower()] = value
    raise InputError("the RAWVF header ends before its Board: line")


def _number(header: dict[str, str], key: str, default: int | None = None) -> int:
    if text := header.get(key.lower()):
        return whole_number(text, key)
    if default is None:
        raise InputError(f"the header has no {key}")
    return default


def _events(lines: Iterator[Line], square: int) -> Iterator[MouseEvent]:
    """The mouse events among the lines. Lines about anything else are skipped."""
    for number, line in lines:
        event = _EVENT.match(line.strip())
        if event is None:
            if _ROW.fullmatch(line.strip()):
                raise InputError(f"line {number}: the board has more rows than its Height")
            continue
        # The column and row are counted differently by each program, so only the pixels count.
        kind, pixels = event[2].lower(), _PIXELS.match(event[3])
        if pixels is None and kind != "mt":
            raise InputError(f"line {number}: {quoted(line.strip())} has no (X Y) pixels")
        if kind != "mv":
            x, y = map(int, pixels.groups()) if pixels else (-1, -1)
            ms = round(float(event[1].replace(",", ".")) * 1000)
            yield MouseEvent.at_pixel(ms, kind, x, y, square)


def write(contents: Contents) -> str:
    """Write the game as the mouse events that would play it."""
    layout = contents.need_layout()
    grid, moves = layout.grid, as_clicks(layout, contents.moves)
    header = {
        "RawVF_Version": "Rev6.1",
        "Program": "minesweeper_tui",
        "Player": contents.player,
        "Timestamp": None if contents.began is None else recording.stamp_of(contents.began),
        "Level": _LEVELS.get((grid.width, grid.height, layout.mines), "Custom"),
        "Width": grid.width,
        "Height": grid.height,
        "Mines": layout.mines,
        "Marks": "On" if any(move.action is Action.MARK for move in moves) else "Off",
        "Mode": contents.unfair,
        "Time": f"{moves[-1].ms / 1000:.3f}" if contents.moves else None,
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value not in (None, "")]
    lines += ["Board:", str(layout.starting_at(None)).replace("_", "0"), "Events:"]
    for action, cell, ms, _ in moves:
        place = _place(grid, None if action is Action.MISS else cell)
        lines += [f"{ms / 1000:.3f} {_BUTTONS[action]}{stroke} {place}" for stroke in "cr"]
    return "\n".join(lines) + "\n"


def _place(grid: Grid, cell: int | None) -> str:
    """The column, the row and the pixel of a click on a cell, or beside the board."""
    x, y = (grid.width + 1, grid.height + 1) if cell is None else grid.xy(cell)
    # Some readers round towards zero, which would put a negative pixel on the first cell.
    inset = 0 if cell is None else _SQUARE // 2
    return f"{x} {y} ({(x - 1) * _SQUARE + inset} {(y - 1) * _SQUARE + inset})"
