"""Boards copied from our own full screen or from line mode, with their labels and marks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.engine.position import NO_TOTAL, Position
from minesweeper_tui.formats import grid_text
from minesweeper_tui.formats.contents import Contents, layout_behind
from minesweeper_tui.formats.grid_text import Document, Line, is_prose, squeezed
from minesweeper_tui.formats.notation.framing import CORNER
from minesweeper_tui.formats.own import GLYPHS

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
_MARKS = "[]()<>+*?@!x"
"""What may stand beside a glyph: the cursor, the marks of a hint, and those of a lost game."""
_CURSOR = re.compile(
    r"\[[#F?_M1-8][])*+<?@x]|[(*+>?@x~&$!A-Z-][#F?_M1-8][]<]"
    r"|>[#F?_M1-8][(*+>?@x~&$!A-Z.-][#F?_M\d]|[ \[][+*][]<]"
    r"|[ \d]\d%\]|[ .\d]\d<"
)
_TOO_MANY_FLAGS = re.compile(r"[#F_\d] +[#F_\d]?x[1-7]|x[1-7] +[#F_\dx]")
_TYPED_FLAGS = re.compile(r"x(?![1-7])|^\d+x\d|[#F_.][#F_.\d]|\d[#F_.]")
"""An `x` that stands alone, in a size or among packed cells is not our mark."""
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
    if "x" in text and not _TYPED_FLAGS.search(text) and _TOO_MANY_FLAGS.search(text):
        return True
    one_cursor = text.count("[") <= 1 and text.count("]") <= 1
    return one_cursor and any(mark in text for mark in "[]<>") and bool(_CURSOR.search(text))


def read(document: Document) -> Contents:
    """Read a copied screen. The total is the one given, else a header's, else from the counter."""
    if _drawn_large(document.text):
        raise InputError(_DRAWN_LARGE)
    header, lines = grid_text.split_header(document.lines)
    counters = _counters(document.text)
    rows = _glyph_rows(lines, whole=bool(counters))
    mines = document.mines
    if mines is None and header:
        mines = header.mines
    if mines is None and counters:
        mines = int(counters[-1]) + rows.count("F")
    if mines is None:
        return Contents(None, Position.from_text(rows, 1)._replace(mines=NO_TOTAL))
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
    rows = [] if line_mode else _tiled_rows(lines)
    if not rows:
        if any(_TILE_EDGE.match(text) for _, text in lines):
            raise InputError("its tiles do not line up: copy the whole screen, with odds off")
        rows = _labelled_rows(lines)
    if whole and not rows:
        raise InputError(_PARTIAL)
    rows = rows or _bare_rows(lines)
    grid_text.check_alphabet(rows, GLYPHS)
    title = _TITLE.match(lines[0].text) if rows and not line_mode else None
    if title and title[1] != f"{len(rows[0].text)}x{len(rows)}":
        raise InputError(_PARTIAL)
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
    forms = (
        grid_text.column_labels(range(1, width + 1), size, width)[-1].split() for size in (2, 3)
    )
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


# The cells of a copied full screen. They stand at even steps, which tells them from the panel.

_PARTIAL = "this screen does not show the whole board: enlarge it, and turn odds off"

_TILE_WIDTHS = (2, 3, 5, 7, 9, 11)
_MOST_LINES, _MOST_COLUMNS = 1000, 4000
"""No window is larger."""
_FIGURE = r"[ \d]\d(?=[%<])|\.\d|[][ <>][+*](?![#F?])"
"""The odds or a verdict, in place of a covered cell's glyph. The cursor may hide a percent sign."""
_CELL = re.compile(rf"(?P<figure>{_FIGURE})|[][ <>()+*?@~&$!xA-Z][#F?_M1-8](?![a-z]{{2}})|-[#F?]")
"""A glyph, and the mark or blank on its left."""
_BETWEEN = r"[][ %<>()+*?x│|]"
_PANEL = re.compile(r"\S?[ │|\]]*$|.[ │|\]]{2}(?=[^#_]*$).*[^][\sF1-8M│|]")
"""What may follow a row's last glyph: the rest of its tile, then a gap and text."""
_MORE_ROWS = re.compile(r"[v^](?: {5}[v^])*(?: {3}|\s*$)")
_MORE_COLUMNS = re.compile(r"\d*<|.*[#F?_M\d][] <]>(?:\s|$)")


def _tiled_rows(lines: Sequence[Line]) -> list[Line]:
    """The glyphs of each row, or nothing if the lines are not laid out as the screen does it."""
    if len(lines) > _MOST_LINES or any(len(text) > _MOST_COLUMNS for _, text in lines):
        return []
    if any(_MORE_ROWS.match(text) or _MORE_COLUMNS.match(text) for _, text in lines):
        raise InputError(_PARTIAL)
    body = _under_ruler(lines)
    labelled, bare = (
        max((_rows_at_width(body, width, labelled=labels) for width in _TILE_WIDTHS), key=_area)
        for labels in (True, False)
    )
    if len(labelled) < 2 or _area(bare) > _area(labelled) + len(labelled):
        return bare
    if _area(bare) > _area(labelled) and len(labelled) <= CORNER and len(body) == len(lines):
        raise InputError("the first column may be cells or row numbers: copy the whole screen")
    return labelled


def _area(rows: Sequence[Line]) -> int:
    return sum(len(row) for _, row in rows)


def _under_ruler(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines under the column numbers, or all of them if there are none.

    Numbers that rise are the ruler if the title is above them, or if no corner ends so high.
    """
    titled = bool(lines) and bool(re.search(r"[A-Za-z]{3}|\d:\d\d", lines[0].text))
    for index, (_, text) in enumerate(lines[: 2 if titled else 1]):
        if re.fullmatch(r"(?:\d{1,4}(?:\s+|$))+", text):
            numbers = list(map(int, text.split()))
            if numbers == sorted(set(numbers)) and (index or numbers[-1] > CORNER):
                return lines[index + 1 :]
    return lines


def _rows_at_width(lines: Sequence[Line], tile_width: int, *, labelled: bool) -> list[Line]:
    """The rows at this width of tile, if that accounts for every cell."""
    rows: list[tuple[int, list[re.Match[str]]]] = []
    for line in lines:
        lead = f" {len(rows) + 1}{_BETWEEN}{{{tile_width // 2}}}" if labelled else r"[ │|\[]*?"
        cells = _tiles(f" {line.text}", lead, tile_width)
        if len(cells) >= (1 if labelled else 2):
            rows.append((line.number, cells))
        elif "#" in line.text or "_" in line.text:
            return []
    width = min((len(cells) for _, cells in rows), default=0)
    rows = [(number, cells[:width]) for number, cells in rows]
    if not all(_PANEL.match(cells[-1].string, cells[-1].end()) for _, cells in rows):
        return []
    figured = any(cell["figure"] for _, cells in rows for cell in cells)
    if figured and tile_width > 5 and not labelled and len(rows) > 1:
        # A tall tile has its figure on a line of its own, which only a label tells from a row.
        return []
    return [Line(number, "".join(map(_glyph, cells))) for number, cells in rows]


def _tiles(text: str, lead: str, tile_width: int) -> list[re.Match[str]]:
    """The cells that follow the pattern `lead`, for as long as they stand a tile apart."""
    between = re.compile(f"{_BETWEEN}{{{tile_width - 2}}}")
    step = re.match(f"{lead}(?={_CELL.pattern})", text)
    cells = []
    while step and (cell := _CELL.match(text, step.end())):
        cells.append(cell)
        step = between.match(text, cell.end())
    return cells


def _glyph(cell: re.Match[str]) -> str:
    """A cell's glyph. One that shows odds, a verdict or a question mark is covered."""
    glyph = cell.group()[-1]
    return "#" if cell["figure"] or glyph == "?" else glyph
