"""Reading a board in anyone's notation: try each way to take its lines, and keep one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.grid_text import HEADER, Document, Line, read_header
from minesweeper_tui.formats.notation import framing
from minesweeper_tui.formats.notation.framing import Row, cells, fields
from minesweeper_tui.formats.notation.readings import BLANK, Ambiguous, MarkedGrid, is_mark

_NUMBERS = re.compile(
    r"[\s\",;]*[1-9]\d{0,6}(?:[\s\",;x\xd7\ufffd]+[1-9]\d{0,6}){0,2}[\s\",;]*", re.IGNORECASE
)
_PAIR = re.compile(r"\d+[\s,;]+\d+[\s,;]*")
_LINK = re.compile(r"\s*[<\"']?(?:https?://|www\.)\S+\s*", re.IGNORECASE)
_MAX_LINES = 3 * MAX_SIDE
_MARGIN = "took the blanks at its edge for a margin; if they are cells, put each row in quotes"


def read(document: Document) -> Contents:
    """Read a layout or a position. A text that allows two different boards is refused."""
    if _LINK.fullmatch(document.text[:10_000]):
        raise InputError("it is a web link of a kind that cannot be read: copy the board itself")
    if (text := framing.with_first_fields(document.text)) != document.text:
        document = Document(text, document.mines, document.cut)
    lines = [line for line in framing.unfenced(document) if not _ONLY_A_TOTAL.fullmatch(line.text)]
    lines = list(framing.plain_lines(lines))
    if len(lines) > _MAX_LINES:
        raise InputError(f"it has {len(lines):,} lines, and a board at most {MAX_SIDE} rows")
    lines = _without_closing_line(framing.without_remarks(lines))
    if not lines:
        raise InputError("it has no rows of cells, and is in no other known format")
    return _only_reading(lines, document)


def _without_closing_line(lines: list[Line]) -> list[Line]:
    """The lines without the `0 0` that ends a contest's input, if a size line counts it out."""
    if len(lines) < 3 or lines[-1].text.split() != ["0", "0"] or len(fields(lines[1].text)) == 2:
        return lines
    size = map(str, (len(cells(lines[1].text)), len(lines) - 2))
    return lines[:-1] if sorted(lines[0].text.split()) == sorted(size) else lines


def _only_reading(lines: list[Line], document: Document) -> Contents:
    """The one board that the lines make, over every choice of header and of rows."""
    found: list[Contents] = []
    faults: list[InputError] = []
    for numbers, rest in _header_choices(lines):
        for rows, notes in framing.row_choices(framing.with_outer_blanks(rest, document)):
            try:
                contents = _read_rows(numbers, rows, lines[0], document)
                found.append(contents._replace(notes=(*contents.notes, *notes)))
            except Ambiguous:
                raise
            except InputError as fault:
                faults.append(fault)
    with_margin = list(_readings_with_margin(lines, document))
    if not found:
        if len(with_margin) == 1:
            return with_margin[0]
        raise _clearest_fault(faults[0], lines, document)
    if len({(each.layout, each.position) for each in found}) > 1:
        raise InputError(
            "it is unclear whether its first line, or its blanks, are cells: "
            "begin with a line WxHxMINES"
        )
    if any(_area(each) > _area(found[0]) for each in with_margin):
        return found[0].noting(_MARGIN)
    return found[0]


def _area(contents: Contents) -> int:
    return (contents.position or contents.need_layout()).grid.area


def _readings_with_margin(lines: list[Line], document: Document) -> Iterator[Contents]:
    """The boards in which the blanks around the rows are cells too."""
    typed = document.text.split("\n", lines[-1].number + MAX_SIDE)
    for numbers, rest in _header_choices(lines):
        start, end = rest[0].number - 1, rest[-1].number
        blank = BLANK * len(typed[start])
        while start and typed[start - 1] == blank:
            start -= 1
        while typed[end : end + 1] == [blank]:
            end += 1
        texts = typed[start:end]
        if len(set(map(len, texts))) > 1 or all(text == text.strip() for text in texts):
            continue
        # In spaced rows, every other column holds the cells.
        tables = [texts] + [
            [text[first::2] for text in texts]
            for first in (0, 1)
            if any(BLANK in text.strip() for text in texts)
            and not any(text[1 - first :: 2].strip() for text in texts)
        ]
        for table in tables:
            rows = [Row(number, row) for number, row in enumerate(table, start + 1)]
            with suppress(InputError):
                yield _read_rows(numbers, rows, lines[0], document)


def _header_choices(lines: list[Line]) -> Iterator[tuple[list[int], list[Line]]]:
    """The numbers of the header with the lines under it, for each way to begin."""
    first = lines[0].text[:200]
    if not _NUMBERS.fullmatch(first) or len(lines) == 1:
        if HEADER.fullmatch(first) and not all(map(is_mark, first)):
            read_header(lines[0])
        yield [], lines
        return
    numbers = list(map(int, re.findall(r"\d+", first)))
    like_a_row = len(cells(first)) == len(cells(lines[-1].text))
    if like_a_row and not HEADER.fullmatch(first):
        yield [], lines
        # A lone digit may be the total, unless it tops a column of our own glyphs.
        texts = {text for _, text in lines}
        lone = len(first) == 1 and not {"#"} <= texts <= set("#F_012345678")
        if len(numbers) > 1 or not all(map(is_mark, first)) or lone:
            yield numbers, lines[1:]
        return
    second = lines[1].text
    is_total = re.fullmatch(r"[1-9]\d{0,5}", second) and len(second) != len(cells(lines[-1].text))
    if len(numbers) == 2 and is_total:
        yield [*numbers, int(second)], lines[2:]
        return
    yield numbers, lines[1:]
    yield [], lines


def _read_rows(numbers: list[int], rows: list[Row], first: Line, document: Document) -> Contents:
    """Read the rows under the `numbers` of a header, which stood on the `first` line."""
    declared = bool(numbers) and bool(HEADER.fullmatch(first.text))
    framing.check_rectangle(rows, numbers[0] if declared else None)
    width, height = len(rows[0].cells), len(rows)
    total = _header_total(numbers, width, height, declared)
    if len(numbers) < 2:
        _refuse_a_series(rows, document)
    table = [row for _, row in rows]
    if total is None and document.mines is None and (stated := stated_total(document.lines)):
        return _under_stated_total(table, stated, document.cut)
    board = MarkedGrid(table, total if document.mines is None else document.mines, document.cut)
    if board.is_our_layout() or len(numbers) == 1:
        try:
            layout = MarkedGrid(table, None).read()
        except InputError:
            layout = Contents()
        # Over a square layout, a lone number may be its side.
        if layout.layout and (numbers == [width] == [height] or total is None):
            return layout
        if layout.layout and board.is_our_layout() and total != layout.layout.mines:
            raise InputError(f"the header says {total} mines, but there are {layout.layout.mines}")
    contents = board.as_our_position() if declared and board.is_our_position() else board.read()
    if declared and numbers[0] != width:
        return contents.noting(f"read the header as height first: the board is {board.grid}")
    if len(numbers) == 1:
        board.grid.check_mines(numbers[0])
        return contents.noting(f"read the {total} on line {first.number} as the mine total")
    return contents


def _under_stated_total(table: list[Sequence[str]], total: int, cut: Sequence[str]) -> Contents:
    """Read a table whose total is in a title, which cannot overrule a layout of ours."""
    board = MarkedGrid(table, None)
    contents = (board if board.is_our_layout() else MarkedGrid(table, total, cut)).read()
    if contents.layout is None:
        return contents.noting(f"read the {total} in its text as the mine total")
    if contents.layout.mines != total:
        return contents.noting(f"its text says {total} mines, but it has {contents.layout.mines}")
    return contents


def _header_total(numbers: list[int], width: int, height: int, declared: bool) -> int | None:
    """The total that a header gives, if its size fits the rows in either order."""
    if len(numbers) < 2:
        return numbers[0] if numbers else None
    size = sorted((width, height))
    if sorted(numbers[:2]) == size:
        return numbers[2] if numbers[2:] else None
    if declared and numbers[0] == width:
        raise InputError(f"the height is {height}, but the header says {numbers[1]}")
    raise InputError(
        f"the header says {numbers[0]}x{numbers[1]}, but the rows are {width}x{height}"
    )


def _refuse_a_series(rows: list[Row], document: Document) -> None:
    """Refuse boards with empty lines between, as `generate` prints them, as one board."""
    gaps = {number: number - index for index, (number, _) in enumerate(framing.unfenced(document))}
    blocks = [list(block) for _, block in groupby(rows, key=lambda row: gaps.get(row.number))]
    alike = len(blocks) > 1 and len(set(map(len, blocks))) == 1
    if alike and (len(blocks[0]) > 1 or all("S" in row for _, row in rows)):
        raise Ambiguous(
            f"it seems to hold {len(blocks)} boards, with empty lines between: keep one"
        )


def _clearest_fault(fault: InputError, lines: list[Line], document: Document) -> InputError:
    """The fault, or a better one if the text is coordinates, several boards, or trimmed."""
    texts = [text[:200] for _, text in lines]
    if len(texts) > 1 and all(map(_PAIR.fullmatch, texts[1:])) and texts[0][0].isdigit():
        return InputError(
            "it looks like a list of coordinates, which does not say whether rows or columns "
            "come first, or where they count from: write the board as rows of cells"
        )
    sizes = [bool(_PAIR.fullmatch(text) or HEADER.fullmatch(text)) for text in texts]
    if sizes[0] and any(sizes[2:-1]) and not sizes[1]:
        return InputError("it holds several boards, each under its own size line: keep one")
    typed = document.text.split("\n", lines[-1].number)[lines[0].number - 1 : lines[-1].number]
    indents = {len(text) - len(text.lstrip(BLANK)) for text in typed if text.strip()}
    if len(indents) > 1 and " cells, but line " in str(fault):
        return InputError(
            "its rows differ in length and indent: if a space is an empty cell, write 0 for each, "
            "at the ends of the rows too"
        )
    return fault


# A mine total that is given in words, or under a key, beside a board.

_MINES = r"(?:(?:total|n|num|number[ _]?of)[ _]?)?(?:mine|bomb)s?(?:[ _]?(?:count|total))?"
_TOTAL = (
    rf"[\"']?{_MINES}[\"']? {{0,9}}[:=,;\t ] {{0,9}}\"?(\d{{1,7}})\"?"
    r"|(\d{1,7}) (?:mine|bomb)s?(?: in total| total)?"
)
# Only a whole clause counts: "3 mines left" and "flagged mines: 2" are not the total.
_CLAUSE = re.compile(
    rf"(?:^|[,;({{#|]|\d |- |\bwith ) {{0,9}}(?:{_TOTAL})(?=\s{{0,9}}(?:$|[,;.)}}|]))",
    re.IGNORECASE,
)
_ONLY_A_TOTAL = re.compile(rf"(?:{_TOTAL})[\s,;.]*", re.IGNORECASE)
_NEAR = 20


def stated_total(lines: Sequence[Line]) -> int | None:
    """The total in the first or last lines, unless they give several."""
    totals = {
        int(keyed or counted)
        for _, text in {*lines[:_NEAR], *lines[-_NEAR:]}
        if "mine" in text.lower() or "bomb" in text.lower()
        for keyed, counted in _CLAUSE.findall(text)
    }
    return totals.pop() if len(totals) == 1 else None
