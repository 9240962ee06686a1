"""Our own text for layouts and positions.

A layout is rows of `*` for a mine and `_` for a safe cell, with `S` for the start.
A position is a `WxHxMINES` line, then rows of `# F _ 1-8`.
A piece of a larger board names its cut sides in a line such as `cut: top, left`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.grid import MAX_SIDE, Grid
from minesweeper_tui.engine.position import NO_TOTAL, SIDES, Position
from minesweeper_tui.formats import grid_text
from minesweeper_tui.formats.contents import Contents, position_of
from minesweeper_tui.formats.grid_text import HEADER, Document, Line, is_prose, squeezed
from minesweeper_tui.formats.notation.framing import unfenced
from minesweeper_tui.formats.notation.readings import MarkedGrid
from minesweeper_tui.solver.partial import sides_named

GLYPHS = "#F?_M012345678"
_TITLE = "minesweeper_tui position"
"""Marks rows that could pass for another notation, as `#__` passes for a layout."""
_EXACT_HEADER = re.compile(r"\d{1,4}x\d{1,4}x[1-9]\d{0,6}")
_CUT = re.compile(
    rf"^[^\w\n]*+cut(?: sides?)?"
    rf"(?:[^\S\n]*+[:=]|[^\S\n]++(?=(?:all|{'|'.join(SIDES)})\b))(.*)",
    re.IGNORECASE | re.MULTILINE,
)
"""The cut line. With no colon it must name a side, so that "Cut from my game" stays a title."""

Piece = tuple[Position, tuple[str, ...]]
"""A position and its cut sides. A whole board has none."""


def write_layout(contents: Contents) -> str:
    return f"{contents.need_layout()}\n"


def write(contents: Contents) -> str:
    if contents.cut and contents.position:
        return as_text(contents.position, contents.cut)
    position = contents.visible()
    return f"{position.grid}x{position.mines}\n{str(position).replace('?', '#')}\n"


def as_text(position: Position, cut: Sequence[str] = ()) -> str:
    """Any position, possible or not, with or without a total, as text that reads back the same.

    A piece is written with its `cut` sides and no total, which says nothing about a piece.
    """
    rows = f"{position}\n"
    if cut:
        return f"{_TITLE}\ncut: {', '.join(cut)}\n{rows}"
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


def is_piece(document: Document) -> bool:
    """Whether the text has a cut line, which any other reader would skip as a remark."""
    return bool(_CUT.search(document.text))


def read_piece(document: Document) -> Contents:
    """Read a text with a cut line. It is in our glyphs, or has `.` or `x` in place of `#`."""
    lines = unfenced(document)
    head = [line for line in lines if _is_heading(line.text)]
    # Words above the headings are a title. Anywhere else they may be a spoilt row.
    rest = dropwhile(lambda line: not _is_heading(line.text) and is_prose(line.text, GLYPHS), lines)
    rows = [line for line in rest if not _is_heading(line.text)]
    cells = [squeezed(line.text) for line in rows]
    marks = set().union(*cells)
    foreign = "" if "#" in marks else "".join(marks & set(".X"))
    position, cut = _read_block(head, rows, GLYPHS + foreign)
    if foreign:
        return MarkedGrid(cells, position.mines or None, cut).read()._replace(cut=cut)
    return Contents(position=position, cut=cut)


def _is_heading(text: str) -> bool:
    """Whether the line is our title, a header or a cut line."""
    return text.strip().lower() == _TITLE or bool(HEADER.fullmatch(text) or _CUT.match(text))


def stream(lines: Iterable[str]) -> Iterator[Callable[[], Piece]]:
    """Yield a function that returns each position, or raises, once its last row has come.

    With our title and no header, a position ends where the next begins.
    Lines after a bad start are skipped up to the next heading, so each fault gets one answer.
    """
    head: list[Line] = []
    rows: list[Line] = []
    height: int | None = None
    skipping = False
    for number, text in enumerate(lines, 1):
        line = Line(number, text.lstrip("\ufeff").strip())
        if _is_heading(line.text):
            is_header = HEADER.fullmatch(line.text)
            if rows or (is_header and height):
                yield partial(_read_block, head, rows)
                head, rows, height = [], [], None
            head.append(line)
            height, skipping = _height(line.text) if is_header else height, False
        elif line.text and not skipping:
            rows.append(line)
            if height is None and not any(text.lower() == _TITLE for _, text in head):
                yield partial(_read_block, [], rows)
                head, rows, skipping = [], [], True
        if len(rows) == (MAX_SIDE + 1 if height is None else height):
            yield partial(_read_block, head, rows)
            head, rows, height, skipping = [], [], None, not height
    if head:
        yield partial(_read_block, head, rows)


def _height(line: str) -> int:
    """The height that a header gives, or 0 if the header is bad."""
    try:
        header = grid_text.read_header(Line(0, line))
    except InputError:
        return 0
    return header.grid.height if header else 0


def _read_block(head: list[Line], rows: list[Line], glyphs: str = GLYPHS) -> Piece:
    """The position in these rows, with the size, total and cut that the headings give."""
    if not head:
        raise InputError(f"line {rows[0].number}: expected WxHxMINES, not {quoted(rows[0].text)}")
    headers = list(filter(None, map(grid_text.read_header, head)))
    cuts = [(number, found[1]) for number, text in head if (found := _CUT.match(text))]
    if headers[1:] or cuts[1:]:
        raise InputError("it has more than one header or cut line: keep one position")
    cut = sides_named(cuts[0][1], f"line {cuts[0][0]}: cut") if cuts else ()
    if headers:
        grid, total = headers[0]
    elif not rows:
        raise InputError(f"line {head[-1].number} has no rows of cells under it")
    else:
        grid, total = Grid(len(squeezed(rows[0].text)), len(rows)), NO_TOTAL
        for number, text in rows:
            if len(squeezed(text)) != grid.width:
                raise InputError(f"line {number} is not a row of {grid.width} cells like the first")
    return position_of(
        grid, total, grid_text.sized_cells(rows, grid, glyphs).replace("0", "_")
    ), cut
