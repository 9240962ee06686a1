"""Positions as text: a `WxHxMINES` line, then rows of `# F _ 1-8`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.rows import HEADER, Line, check_alphabet, read_header, sized_rows

GLYPHS = "#F?_M012345678"


def write(contents: Contents) -> str:
    position = contents.visible()
    return f"{position.grid}x{position.mines}\n{str(position).replace('?', '#')}\n"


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
