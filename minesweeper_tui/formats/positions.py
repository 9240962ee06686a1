"""Positions as text: an optional `WxHxMINES` line, then rows of `# F _ 1-8`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.contents import Contents, layout_behind
from minesweeper_tui.formats.rows import HEADER, Line, board_rows, read_header, split_header

_COUNTER = re.compile(r"\bMines(?: left:)?[ \t]+(-?\d{1,7})[ \t]+(?:Time|Deal)", re.IGNORECASE)
_GLYPHS = "#F?_M012345678"


class NoTotal(InputError):
    """The rows are a position, but nothing says how many mines there are."""


def is_screen(text: str) -> bool:
    """Whether the text was copied from the full screen or from line mode."""
    return bool(_COUNTER.search(text))


def read(lines: Sequence[Line], mines: int | None = None) -> Contents:
    """The total is `mines`, else the header's, else a copied screen's counter plus its flags."""
    header, lines = split_header(lines)
    text = "\n".join(line for _, line in lines)
    counters = _COUNTER.findall(text)
    rows = board_rows(lines, _GLYPHS, header and header.grid, screen=bool(counters))
    if mines is None and header:
        mines = header.mines
    if mines is None and counters:
        mines = int(counters[-1]) + sum(row.count("F") for row in rows)
    if mines is None:
        raise NoTotal("the mine total is missing: give --mines N, or a first line WxHxMINES")
    position = Position.from_text("\n".join(rows), mines)
    # The screen of a finished game gives all the mines away, once its wrong flags are taken off.
    unmarked = [(number, line.replace("xF", " #")) for number, line in lines]
    ended = (
        Position.from_text("\n".join(board_rows(unmarked, _GLYPHS)), mines)
        if "xF" in text
        else position
    )
    for mine_glyphs in (b"#?FM", b"FM") if "You win" in text or "You lose" in text else ():
        with suppress(InputError):
            return Contents(layout_behind(ended, mine_glyphs), position)
    return Contents(None, position)


def write(contents: Contents) -> str:
    position = contents.visible()
    return f"{position.grid}x{position.mines}\n{str(position).replace('?', '#')}\n"


def stream(lines: Iterable[str]) -> Iterator[Callable[[], Position]]:
    """A reader for each position as soon as its last row has come. A bad one's reader raises.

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
            block.append((number, line))
            if len(block) > height:
                yield partial(_read_block, block)
                block, skipping = [], height == 0
    if block:
        yield partial(_read_block, block)


def _height(line: str) -> int:
    try:
        header = read_header((0, line))
    except InputError:
        return 0
    return header.grid.height if header else 0


def _read_block(block: list[Line]) -> Position:
    first, *rows = block
    header = read_header(first)
    if header is None:
        raise InputError(f"line {first[0]}: expected WxHxMINES, not {quoted(first[1])}")
    return Position.from_text("\n".join(board_rows(rows, _GLYPHS, header.grid)), header.mines)
