"""Positions as text: a `WxHxMINES` line, then rows of `# F _ 1-8`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.notation.readings import MarkedGrid
from minesweeper_tui.formats.notation.remarks import unfenced
from minesweeper_tui.formats.rows import (
    HEADER,
    Document,
    Line,
    check_alphabet,
    read_header,
    sized_rows,
)

GLYPHS = "#F?_M012345678"
_TITLE = "minesweeper_tui position"
"""Marks rows that could pass for another notation, as `#__` passes for a layout."""
_EXACT_HEADER = re.compile(r"\d{1,4}x\d{1,4}x[1-9]\d{0,6}")


def write(contents: Contents) -> str:
    position = contents.visible()
    return f"{position.grid}x{position.mines}\n{str(position).replace('?', '#')}\n"


def as_text(position: Position) -> str:
    """Any position, possible or not, with or without a total, as text that reads back the same."""
    rows = f"{position}\n"
    if position.mines == NO_TOTAL:
        return f"{_TITLE}\n{rows}"
    title = "" if _can_only_be_ours(rows) else f"{_TITLE}\n"
    return f"{title}{position.grid}x{position.mines}\n{rows}"


def _can_only_be_ours(rows: str) -> bool:
    """Whether these glyphs, under a header, are no .mine file and no one else's notation."""
    return "#" in rows or set(rows) <= set("_F\n")


def is_position(document: Document) -> bool:
    """Whether the text is just as `as_text` writes it, so that nothing need be guessed."""
    titled, header, rows = _parts(document)
    cells = "".join(rows)
    if not cells or not set(cells) <= set(GLYPHS) or len(set(map(len, rows))) > 1:
        return False
    if header is None:
        return titled
    fits = header.startswith(f"{len(rows[0])}x{len(rows)}x")
    return fits and (titled or _can_only_be_ours(cells))


def read(document: Document) -> Contents:
    """Read a text that `is_position` accepts."""
    _, header, rows = _parts(document)
    total = document.mines
    if total is None and header:
        total = int(header.rpartition("x")[2])
    return MarkedGrid(rows, total).as_our_position()


def _parts(document: Document) -> tuple[bool, str | None, list[str]]:
    """Whether the text has our title; its header, if it has one; and the lines after them."""
    lines = [text.rstrip() for _, text in unfenced(document)]
    if titled := lines.count(_TITLE) == 1:
        lines = lines[lines.index(_TITLE) + 1 :]
    if lines and _EXACT_HEADER.fullmatch(lines[0]):
        return titled, lines[0], lines[1:]
    return titled, None, lines


def stream(lines: Iterable[str]) -> Iterator[Callable[[], Position]]:
    """Yield a function that returns each position, or raises, once its last row has come.

    Lines after a bad start are skipped up to the next header, so each fault gets one answer.
    """
    block: list[Line] = []
    height = 0
    skipping = False
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff").strip()
        if not line:
            continue
        if HEADER.fullmatch(line):
            if block:
                yield partial(_read_block, block)
            block, height, skipping = [], _height(line), False
        elif not block and not skipping:
            height = 0
        if not skipping:
            block.append(Line(number, line))
            if len(block) > height:
                yield partial(_read_block, block)
                block, skipping = [], height == 0
    if block:
        yield partial(_read_block, block)


def _height(line: str) -> int:
    """The height that a header gives, or 0 if the header is bad."""
    try:
        header = read_header(Line(0, line))
    except InputError:
        return 0
    return header.grid.height if header else 0


def _read_block(block: list[Line]) -> Position:
    """The position in a header line and the rows under it."""
    first, *rows = block
    header = read_header(first)
    if header is None:
        raise InputError(f"line {first.number}: expected WxHxMINES, not {quoted(first.text)}")
    rows = sized_rows(rows, header.grid)
    check_alphabet(rows, GLYPHS)
    return Position.from_text("\n".join(row.text for row in rows), header.mines)
