"""Boards copied from our own full screen or from line mode, with their labels and marks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.formats.contents import Contents, layout_behind
from minesweeper_tui.formats.grid_text import column_labels
from minesweeper_tui.formats.positions import GLYPHS
from minesweeper_tui.formats.rows import (
    Document,
    Line,
    check_alphabet,
    is_prose,
    split_header,
    squeezed,
)
from minesweeper_tui.formats.screens.tiles import CORNER, PARTIAL, tiled_rows

_COUNTER = re.compile(
    r"\bMines(?: left:)?[ \t]+(-?\d{1,7})"
    r"(?:[ \t]+(?:Time|Deal)|[ \t\r]*\n.{0,4000}Time \d+:(?:.{0,4000}\n){1,2}.{0,4000}\d%"
    r"|(?:[ \t]+[━─=-]{0,200}|[ \t\r]*\n(?:.{0,4000}\n){0,3}.{0,4000})[━─=-] {1,3}\d{1,3}%)",
    re.IGNORECASE,
)
"""The clock follows it, or the progress if the clock is hidden: in a narrow panel, lines below."""
_BAR_COUNTER = re.compile(r"\A\s{0,99}.{0,40}\dx\d.{0,4000}  Mines (-?\d{1,7})[ \t\r]*\n")
"""In a small window the counter is in the bar. With the clock hidden, nothing follows it."""
_TITLE = re.compile(r"\s*Minesweeper {3}\S+ (\d+x\d+)")
_TILE_EDGE = re.compile(r"[▀▄]{5}|[┌├└]───|[.|']-{3,9}[.|'](?:[.|']-| |$)", re.MULTILINE)
_LARGE_TILE = re.compile(r"[╺╸╻╹▗▐]|[┏┣┗ ]━[┓┫┛]|┃ {3}[ │┃]|[ │] {3}┃|┃ {2,4}[#_M?┃] {2,4}┃")
"""A piece of a large digit, of a flag's pole, or of the cursor's frame."""
_TABLE_JOINTS = "┳╋┯┿╂"
"""A table in heavy lines has these, and a large tile never does."""
_DRAWN_LARGE = (
    "large tiles cannot be read back: press z in the game and choose Copy in its menu, "
    "or run `export last --format position`"
)
_SEARCHED = 200_000
_MARKS = "[]()<>+*?!x"
"""What may stand beside a glyph: the cursor, the marks of a hint, and those of a lost game."""
_CURSOR = re.compile(
    r"\[[#F?_M1-8][])*+<?x]|[(*+>?x~!A-Z-][#F?_M1-8][]<]"
    r"|>[#F?_M1-8][(*+>?x~!A-Z.-][#F?_M\d]|[ \[][+*][]<]"
    r"|[ \d]\d%\]|[ .\d]\d<"
)
_TOO_MANY_FLAGS = re.compile(r"[#F_\d] +[#F_\d]?![1-7]|![1-7] +[#F_\d!]")
_TYPED_FLAGS = re.compile(r"!(?![1-7])|[#F_.][#F_.\d]|\d[#F_.]")
"""Where a `!` stands alone or the cells are packed, it is somebody's flag, and not our mark."""
_ROW_LABEL = re.compile(r"(\d{1,4})[\s<,]")


def is_screen(document: Document) -> bool:
    """Whether our count of mines, or a large tile, is near the start or the end of the text."""
    text = document.text
    return bool(_counters(text[:_SEARCHED]) or _counters(text[-_SEARCHED:])) or _drawn_large(text)


def _counters(text: str) -> list[str]:
    return _COUNTER.findall(text) or _BAR_COUNTER.findall(text)


def _drawn_large(text: str) -> bool:
    start = text[:_SEARCHED]
    return bool(_LARGE_TILE.search(start)) and not any(joint in start for joint in _TABLE_JOINTS)


def has_cursor(document: Document) -> bool:
    """Whether the text shows our cursor, or our mark on a number that has too many flags.

    The cursor is one pair of brackets, or an arrow beside a mark.
    """
    text = document.text
    if "!" in text and not _TYPED_FLAGS.search(text) and _TOO_MANY_FLAGS.search(text):
        return True
    one_cursor = text.count("[") <= 1 and text.count("]") <= 1
    return one_cursor and any(mark in text for mark in "[]<>") and bool(_CURSOR.search(text))


def read(document: Document) -> Contents:
    """Read a copied screen. The total is the one given, else a header's, else from the counter."""
    if _drawn_large(document.text):
        raise InputError(_DRAWN_LARGE)
    header, lines = split_header(document.lines)
    counters = _counters(document.text)
    rows = _glyph_rows(lines, whole=bool(counters))
    mines = document.mines
    if mines is None and header:
        mines = header.mines
    if mines is None and counters:
        mines = int(counters[-1]) + rows.count("F")
    if mines is None:
        shown = Position.from_text(rows, 1)
        return Contents(None, Position(shown.grid, NO_TOTAL, shown.glyphs))
    position = Position.from_text(rows, mines)
    if "You win" in document.text or "You lose" in document.text:
        # A finished game gives all the mines away, once its wrong flags are taken off.
        unmarked = [Line(number, line.replace("xF", " ?")) for number, line in lines]
        ended = Position.from_text(_glyph_rows(unmarked, whole=bool(counters)), mines)
        for mine_glyphs in (b"#?FM", b"FM"):
            with suppress(InputError):
                return Contents(layout_behind(ended, mine_glyphs), position)
    return Contents(None, position)


def _glyph_rows(lines: Sequence[Line], *, whole: bool) -> str:
    """The board's glyphs, a line a row, found by the spacing of its tiles or by its labels.

    Only text that is not a `whole` screen may lack both.
    """
    line_mode = any("Mines left:" in text for _, text in lines)
    rows = [] if line_mode else tiled_rows(lines)
    if not rows:
        if any(_TILE_EDGE.match(text) for _, text in lines):
            raise InputError("its tiles do not line up: copy the whole screen, with odds off")
        rows = _labelled_rows(lines)
    if whole and not rows:
        raise InputError(PARTIAL)
    rows = rows or _bare_rows(lines)
    check_alphabet(rows, GLYPHS)
    title = _TITLE.match(lines[0].text) if rows and not line_mode else None
    if title and title[1] != f"{len(rows[0].text)}x{len(rows)}":
        raise InputError(PARTIAL)
    return "\n".join(row for _, row in rows)


def _bare_rows(lines: Sequence[Line]) -> list[Line]:
    """Rows that were copied without the labels above them."""
    lines = [line for line in lines if not is_prose(line.text, GLYPHS + _MARKS)]
    if len(lines) > CORNER and len(rows := _numbered_rows(iter(lines))) == len(lines):
        return rows
    return [Line(number, _cells(text)) for number, text in lines]


def _labelled_rows(lines: Sequence[Line]) -> list[Line]:
    """The rows of the last board that stands under our own column labels, if there is one."""
    for index in reversed(range(len(lines) - 1)):
        if width := _labelled_width(lines[index].text):
            below = (lines[at] for at in range(index + 1, len(lines)))
            for rows in (_numbered_rows(below), _one_row(lines[index + 1 : index + 3])):
                if rows and len(rows[0].text) == width:
                    return rows
    return []


def _labelled_width(text: str) -> int:
    """How many columns a line of labels counts from 1, or 0 if it is no such line."""
    labels = text.split(None, MAX_SIDE)
    width = len(labels)
    if not 0 < width <= MAX_SIDE or labels[0] != "1":
        return 0
    forms = (column_labels(range(1, width + 1), size, width)[-1].split() for size in (2, 3))
    return width if labels in forms else 0


def _numbered_rows(lines: Iterator[Line]) -> list[Line]:
    """The cells of the lines that are numbered 1, 2, 3 and so on, as far as they go."""
    rows: list[Line] = []
    for number, text in islice(lines, MAX_SIDE + 1):
        label = _ROW_LABEL.match(text)
        if not (label and int(label[1]) == len(rows) + 1):
            break
        rows.append(Line(number, _cells(text[label.end() :])))
    return rows


def _one_row(lines: Sequence[Line]) -> list[Line]:
    """The row of a 1-D board, which the full screen gives no label. Otherwise nothing."""
    (number, text), *after = lines
    alone = all(is_prose(line, GLYPHS) for _, line in after)
    return [Line(number, _cells(text))] if alone and _CURSOR.search(text) else []


def _cells(text: str) -> str:
    """The glyphs in a row's text, without the cursor and the marks beside them."""
    # A question mark is a cell where it stands alone, and a mark where it hugs a glyph.
    text = re.sub(r"(?<![#F])\?(?![#F])", "#", text)
    return squeezed(text.translate(dict.fromkeys(map(ord, _MARKS))))
