"""A board in anyone's notation: find its rows and its header, and keep the one reading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.grid import MAX_SIDE, check_side
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.notation.labels import unlabelled
from minesweeper_tui.formats.notation.marks import BLANK, is_mark
from minesweeper_tui.formats.notation.readings import Ambiguous, Board
from minesweeper_tui.formats.notation.splitting import (
    EMPTY_FIELD,
    cells,
    fields,
    is_run,
    plain_lines,
    with_first_fields,
)
from minesweeper_tui.formats.notation.totals import is_only_a_total, stated_total
from minesweeper_tui.formats.rows import HEADER, Document, Line, is_prose, read_header, squeezed
from minesweeper_tui.formats.text import UNDECODED

Row = tuple[int, Sequence[str]]
"""A line's number in its file, and its cells."""

_NUMBERS = re.compile(
    r"[\s\",;]*[1-9]\d{0,6}(?:[\s\",;x\xd7\ufffd]+[1-9]\d{0,6}){0,2}[\s\",;]*", re.IGNORECASE
)
_RULE = re.compile(r"(?=.*(?:[-=~]{2}|-\+|[─━═]))[-=~+|:\s\u2500-\u257f]+")
_DATE = re.compile(r"[A-Za-z]{3} \d{4}|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?:\d\d.{0,9}")
_PAIR = re.compile(r"\d+[\s,;]+\d+[\s,;]*")
_LINK = re.compile(r"\s*[<\"']?(?:https?://|www\.)\S+\s*", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")
_FENCE = re.compile(r"(?:```[a-z]{0,20}|sep=.)\s*", re.IGNORECASE)
"""A code fence, or the line that tells a spreadsheet its separator."""
_MAX_LINES = 3 * MAX_SIDE
_MARGIN = "took the blanks at its edge for a margin; if they are cells, put each row in quotes"
_PADDING = "left out the empty fields at its edge; if they are cells, give each a mark"


def read(document: Document) -> Contents:
    if _LINK.fullmatch(document.text[:10_000]):
        raise InputError("it is a web link, which holds no board: copy the board itself")
    if (text := with_first_fields(document.text)) != document.text:
        document = Document(text, document.mines)
    lines = list(plain_lines([line for line in _unfenced(document) if not is_only_a_total(line)]))
    if len(lines) > _MAX_LINES:
        raise InputError(f"it has {len(lines):,} lines, and a board at most {MAX_SIDE} rows")
    lines = _trimmed(lines)
    if not lines:
        raise InputError("it has no rows of cells, and is in no other known format")
    return _only_reading(lines, document)


def _only_reading(lines: list[Line], document: Document) -> Contents:
    found: list[Contents] = []
    faults: list[InputError] = []
    for numbers, rest in _headings(lines):
        for rows, notes in _tables(_with_outer_blanks(rest, document)):
            try:
                contents = _read(numbers, rows, lines[0], document)
                found.append(contents._replace(notes=(*contents.notes, *notes)))
            except Ambiguous:
                raise
            except InputError as fault:
                faults.append(fault)
    with_margin = list(_with_margin(lines, document))
    if not found:
        if len(with_margin) == 1:
            return with_margin[0]
        raise _likeliest(faults[0], lines)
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


def _with_margin(lines: list[Line], document: Document) -> Iterator[Contents]:
    """The boards in which the blanks around the rows are cells too."""
    typed = document.text.split("\n", lines[-1][0] + MAX_SIDE)
    for numbers, rest in _headings(lines):
        start, end = rest[0][0] - 1, rest[-1][0]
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
            with suppress(InputError):
                yield _read(numbers, list(enumerate(table, start + 1)), lines[0], document)


def _unfenced(document: Document) -> list[Line]:
    return [line for line in document.lines if not _FENCE.fullmatch(line[1])]


def _trimmed(lines: list[Line]) -> list[Line]:
    """Without the titles above, the remarks below, and the ruled lines."""
    for index, (_, text) in enumerate(lines[:20]):
        if HEADER.fullmatch(text[:200]) and not any(map(_is_row, lines[:index])):
            lines = lines[index:]
            break
    sample = [text for _, text in filter(_is_row, lines[-50:]) if not _RULE.fullmatch(text)]
    widths = Counter(len(cells(text)) for text in reversed(sample))
    width = widths.most_common(1)[0][0] if widths else 0

    def is_rule(text: str) -> bool:
        if not (width and _RULE.fullmatch(text)):
            return False
        row = cells(text)
        if not all(map(is_mark, row)) or ("=" in row and "=" not in "".join(sample)):
            return True
        # Dashes are cells if they are spaced out, or about as many as a dense row has.
        dense = all(len(fields(each)) == 1 for each in sample[-2:])
        return isinstance(row, str) and (not dense or abs(len(row) - width) > 1)

    def is_remark(line: Line) -> bool:
        """A line with the shape of a row is never dropped, however odd its marks."""
        row = cells(line[1][:20_000])
        # A spreadsheet pads a title with empty fields.
        alone = isinstance(row, str) or not any(row[1:])
        if alone and not _is_row(line) and (_has_a_word(line[1][:200]) or not isinstance(row, str)):
            return True
        shaped = len(row) == width and not (isinstance(row, str) and " " in row)
        return not shaped and not _is_row(line) and not HEADER.fullmatch(line[1][:200])

    lines = [line for line in lines if not is_rule(line[1])]
    start, end = 0, len(lines)
    while start < end and (is_remark(lines[start]) or (start and not any(cells(lines[start][1])))):
        start += 1
    # Below the board, one odd word is more likely a spoilt row than a remark.
    while start < end and is_remark(lines[end - 1]) and " " in lines[end - 1][1]:
        end -= 1
    return lines[start:end]


def _has_a_word(text: str) -> bool:
    """A word has varied letters, and a capital or a space after it; a run of cells has not."""
    return any(
        len(set(word.lower())) > 2
        and not is_mark(word)
        and (word.istitle() or (word.islower() and f"{word} " in text))
        for word in _WORD.findall(text)
    )


def _is_row(line: Line) -> bool:
    text = line[1][:200]
    if _DATE.fullmatch(text.strip(',;"\t')) and not all(map(str.isdigit, text)):
        return False
    words = re.sub(r"[A-Za-z]{3,5}", lambda word: "#" if is_mark(word[0]) else word[0], text)
    if _has_a_word(text):
        return False
    return not is_prose(words, "".join(filter(is_mark, set(squeezed(words))))) or not squeezed(text)


def _headings(lines: list[Line]) -> Iterator[tuple[list[int], list[Line]]]:
    """The numbers of the header with the lines under it, for each way to begin."""
    first = lines[0][1][:200]
    if not _NUMBERS.fullmatch(first) or len(lines) == 1:
        if HEADER.fullmatch(first) and not all(map(is_mark, first)):
            read_header(lines[0])
        yield [], lines
        return
    numbers = list(map(int, re.findall(r"\d+", first)))
    like_a_row = len(cells(first)) == len(cells(lines[-1][1]))
    if like_a_row and not HEADER.fullmatch(first):
        yield [], lines
        if len(numbers) > 1 or not all(map(is_mark, first)) or len(first) == 1:
            yield numbers, lines[1:]
        return
    second = lines[1][1]
    is_total = re.fullmatch(r"[1-9]\d{0,5}", second) and len(second) != len(cells(lines[-1][1]))
    if len(numbers) == 2 and is_total:
        yield [*numbers, int(second)], lines[2:]
        return
    yield numbers, lines[1:]
    yield [], lines


def _with_outer_blanks(lines: list[Line], document: Document) -> list[Line]:
    """Packed rows that are equally long only with their uneven margins have blank cells there."""
    typed = document.text.split("\n", lines[-1][0])[lines[0][0] - 1 : lines[-1][0]]
    margins = {len(text) - len(text.lstrip(" ")) for text in typed}
    if len(margins) == 1 or len(set(map(len, typed))) > 1 or unlabelled(lines) is not lines:
        return lines
    packed = any(is_run(word) for text in typed for word in text.split())
    if not packed or not all(map(is_mark, set("".join(typed)))):
        return lines
    return [(number, f'"{text}"') for number, text in enumerate(typed, lines[0][0])]


def _tables(lines: Sequence[Line]) -> Iterator[tuple[list[Row], list[str]]]:
    """The rows of cells, with notes: empty fields as padding if they can be, and as blank cells."""
    rows: list[Row] = []
    notes = []
    for number, text in unlabelled(lines):
        row = cells(text)
        # One line may hold all the rows, as runs of the same length.
        runs = row.split() if isinstance(row, str) and len(lines) == 1 else row
        alike = not isinstance(runs, str) and len(runs) > 1 and len(set(map(len, runs))) == 1
        if alike and any(map(is_run, set(runs))):
            rows += [(number, cells(f'"{run}"')) for run in runs]
            if isinstance(row, str):
                notes.append(f"read the {len(runs)} groups on line {number} as rows")
            continue
        if len(row) > 2 * MAX_SIDE:
            check_side("width", len(row))
        rows.append((number, row))
    if any(not isinstance(row, str) and len(row) > 2 for _, row in rows):
        # Among spaced rows, a missing space is a slip.
        spaced = all(" " in text and not re.search('["|]', text) for _, text in lines)
        rows = [
            (n, row.replace(" ", "") if spaced and isinstance(row, str) else row) for n, row in rows
        ]
    if _is_grouped(rows):
        yield [(number, "".join(row).replace(" ", "")) for number, row in rows], notes
    if not any(EMPTY_FIELD in row for _, row in rows if not isinstance(row, str)):
        yield rows, notes
        return
    filled = [(number, row) for number, row in rows if any(row)]
    margin = min((next(at for at, cell in enumerate(row) if cell) for _, row in filled), default=0)
    trimmed = [(number, _unpadded(row[margin:])) for number, row in filled]
    if trimmed and all(all(row) for _, row in trimmed):
        yield trimmed, [*notes, _PADDING]
    yield [(number, [cell or BLANK for cell in row]) for number, row in rows], notes


def _is_grouped(rows: list[Row]) -> bool:
    """Whether single spaces cut all the packed rows alike, perhaps only to ease counting."""
    shapes = {tuple(map(len, row.split(" "))) if isinstance(row, str) else () for _, row in rows}
    return len(shapes) == 1 and all(len(shape) > 1 and all(shape) for shape in shapes)


def _unpadded(row: Sequence[str]) -> Sequence[str]:
    end = max(at for at, cell in enumerate(row) if cell) + 1
    return cells(f'"{row[0]}"') if end == 1 else row[:end]


def _read(numbers: list[int], rows: list[Row], first: Line, document: Document) -> Contents:
    declared = bool(numbers) and bool(HEADER.fullmatch(first[1]))
    _check_rectangle(rows, numbers[0] if declared else None)
    width, height = len(rows[0][1]), len(rows)
    total = _total(numbers, width, height, declared)
    if len(numbers) < 2:
        _refuse_a_series(rows, document)
    table = [row for _, row in rows]
    if total is None and document.mines is None and (stated := stated_total(document.lines)):
        return _under_stated_total(table, stated)
    board = Board(table, total if document.mines is None else document.mines)
    if board.is_our_layout() or len(numbers) == 1:
        try:
            layout = Board(table, None).read()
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
        return contents.noting(f"read the {total} on line {first[0]} as the mine total")
    return contents


def _under_stated_total(table: list[Sequence[str]], total: int) -> Contents:
    """A title is no header, so it cannot overrule a layout in our own glyphs."""
    board = Board(table, None)
    contents = (board if board.is_our_layout() else Board(table, total)).read()
    if contents.layout is None:
        return contents.noting(f"read the {total} in its text as the mine total")
    if contents.layout.mines != total:
        return contents.noting(f"its text says {total} mines, but it has {contents.layout.mines}")
    return contents


def _check_rectangle(rows: list[Row], declared_width: int | None) -> None:
    for number, row in rows:
        if odd := [cell for cell in set(row) if not is_mark(cell)]:
            at = min(map(row.index, odd))
            place = f"line {number}, cell {at + 1}"
            if UNDECODED in row[at]:
                raise InputError(f"{place} is not UTF-8 or UTF-16 text: save the file as UTF-8")
            raise InputError(f"{place}: {quoted(row[at])} is no known mark for a cell")
    first, width = rows[0][0], check_side("width", len(rows[0][1]))
    if any(len(row) != width for _, row in rows):
        said = "the header says" if declared_width else f"line {first} has"
        width = declared_width or width
        number, row = next((number, row) for number, row in rows if len(row) != width)
        raise InputError(f"line {number} has {len(row)} cells, but {said} {width}")
    check_side("height", len(rows))


def _total(numbers: list[int], width: int, height: int, declared: bool) -> int | None:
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
    """`generate` prints boards with an empty line between them, and they are not one tall board."""
    gaps = {number: number - index for index, (number, _) in enumerate(_unfenced(document))}
    blocks = [list(block) for _, block in groupby(rows, key=lambda row: gaps.get(row[0]))]
    alike = len(blocks) > 1 and len(set(map(len, blocks))) == 1
    if alike and (len(blocks[0]) > 1 or all("S" in row for _, row in rows)):
        raise Ambiguous(
            f"it seems to hold {len(blocks)} boards, with empty lines between: keep one"
        )


def _likeliest(fault: InputError, lines: list[Line]) -> InputError:
    """Name the two kinds of file that look like a board with faults, but are something else."""
    texts = [text[:200] for _, text in lines]
    if len(texts) > 1 and all(map(_PAIR.fullmatch, texts[1:])) and texts[0][0].isdigit():
        return InputError(
            "it looks like a list of coordinates, which does not say whether rows or columns "
            "come first, or where they count from: write the board as rows of cells"
        )
    sizes = [bool(_PAIR.fullmatch(text) or HEADER.fullmatch(text)) for text in texts]
    if sizes[0] and any(sizes[2:-1]) and not sizes[1]:
        return InputError("it holds several boards, each under its own size line: keep one")
    return fault
