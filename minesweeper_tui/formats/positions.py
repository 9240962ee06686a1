"""Positions as text: an optional `WxHxMINES` line, then rows of `# F _ 1-8`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.rows import Line, board_rows

_HEADER = re.compile(r"\s*(\d+)\s*x\s*(\d+)\s*x\s*(\d+)\s*", re.IGNORECASE)
_COUNTER = re.compile(r"\bMines(?: left:)? (-?\d{1,7})\b")
_GLYPHS = "#F?_M012345678"


def read_position(text: str, mines: int | None = None) -> Position:
    """The total is `mines`, else the header's, else a copied screen's counter plus its flags."""
    lines = list(enumerate(text.split("\n"), 1))
    grid = None
    for index, (_, line) in enumerate(lines):
        if header := _read_header(line):
            grid, total = header
            mines, lines = total if mines is None else mines, lines[index + 1 :]
            break
    rows = board_rows(lines, _GLYPHS, grid)
    if mines is None and (counters := _COUNTER.findall(text)):
        mines = int(counters[-1]) + sum(row.count("F") for row in rows)
    if mines is None:
        raise InputError("the mine total is missing: give --mines N, or a first line WxHxMINES")
    return Position.from_text("\n".join(rows), mines)


def _read_header(line: str) -> tuple[Grid, int] | None:
    match = _HEADER.fullmatch(line)
    if match is None:
        return None
    width, height, mines = map(whole_number, match.groups(), ("width", "height", "mines"))
    grid = Grid(width, height)
    return grid, grid.check_mines(mines)


def stream_positions(lines: Iterable[str]) -> Iterator[Callable[[], Position]]:
    """A reader for each position as soon as its last row has come. A bad one's reader raises.

    Lines after a bad start are skipped up to the next header, so each fault gets one answer.
    """
    block: list[Line] = []
    height = 0
    skipping = False
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff").rstrip("\r\n")
        if not line.strip():
            continue
        if _HEADER.fullmatch(line):
            if block:
                yield partial(_read_block, block)
            block, height, skipping = [], _height(line), False
        elif not block and not skipping:
            height = 0
        if not skipping:
            block.append((number, line))
            if len(block) > height:
                yield partial(_read_block, block)
                block, skipping = [], height == 0
    if block:
        yield partial(_read_block, block)


def _height(header: str) -> int:
    try:
        size = _read_header(header)
    except InputError:
        return 0
    return size[0].height if size else 0


def _read_block(block: list[Line]) -> Position:
    (number, first), *rows = block
    header = _read_header(first)
    if header is None:
        raise InputError(f"line {number}: expected WxHxMINES, not {quoted(first)}")
    return Position.from_text("\n".join(board_rows(rows, _GLYPHS, header[0])), header[1])
