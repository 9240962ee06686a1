"""Finding the cells of a board among its separators, titles and labels."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.grid import MAX_SIDE, check_side
from minesweeper_tui.formats import grid_text
from minesweeper_tui.formats.grid_text import HEADER, Document, Line, is_prose, squeezed
from minesweeper_tui.formats.notation.readings import BLANK, SHORTCODES, is_mark
from minesweeper_tui.formats.text import UNDECODED

# Cutting a line into cells, whatever stands between or around them.

EMPTY_FIELD = ""
"""Nothing between two commas: a blank cell, or a spreadsheet's padding."""

_PLAIN = str.maketrans(
    dict.fromkeys(grid_text.SPACES.replace("\t", ""), " ")
    | dict.fromkeys("\ufe0e\ufe0f\u20e3\u200b`", "")
    | dict.fromkeys("'\u2018\u2019\u201c\u201d", '"')
    | dict.fromkeys("│┃║", "|")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)
_SHORTCODE = re.compile(f":({'|'.join(SHORTCODES)}):")
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_BOXED = re.compile(r"\[([^][,])\]")
_KEY = re.compile(r"[A-Za-z]{2}[\"']? ?[:=]")
_NESTED = re.compile(r"\[\s*\[")
_LIST_NAME = re.compile(
    r"^[^][]{0,200}(?:[A-Za-z]\"?\s*[=:]|[a-z]\()\s*(?=\[)|(?<=\]),[^][]*[:=][^][]*$"
)
_NEXT_LIST = re.compile(r"(?<=[\])}])\s*,?\s*(?=[\[({])")
_NO_BRACKETS = str.maketrans("", "", "[](){}")
_QUOTED = re.compile(r'"([^"]*)"|([^\s,;"]+)')
_FRACTION = re.compile(r"\.0*(?:e\+00)?", re.IGNORECASE)
_WHOLE = r"-?\d{1,4}(?=[,;\t])|(?<=[,;\t])-?\d"
"""Among floats, a label or a column of integers. It is known by its separators."""
_DECIMALS = re.compile(
    rf"[\s,;]*+(?:(?:-?\d{_FRACTION.pattern}|nan|{_WHOLE})(?:[\s,;]++|$))++", re.IGNORECASE
)
_SEPARATOR = re.compile(r"[\s,;]")
_GAP = re.compile(" +")


def with_first_fields(text: str) -> str:
    """The text with a spreadsheet's tabs as commas, if its first cells would pass for indents."""
    if "\t" not in text or "," in text:
        return text
    rows = [row for row in text.split("\n", 3 * MAX_SIDE) if "\t" in row]
    is_table = len({row.count("\t") for row in rows}) == 1 and re.search(r"\S\t", text)
    if is_table and any(row.startswith("\t") for row in rows):
        return text.replace("\t", ",")
    return text


def plain_lines(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines without brackets and spoiler bars, and each inner list on a line of its own."""
    for number, text in _whole_lists(list(map(_with_empty_boxes_covered, lines))):
        text = _SHORTCODE.sub(lambda name: SHORTCODES[name[1]], text.translate(_PLAIN))
        if text.startswith("||"):
            text = _SPOILER.sub(lambda cell: f'"{cell[1].strip() or BLANK}" ', text)
        if "," not in text and text.count("[") > 1 and "[" not in _BOXED.sub("", text):
            text = _BOXED.sub(r'"\1" ', text)
        if "[" in text or "]" in text:
            text = _LIST_NAME.sub("", text)
        parts = _NEXT_LIST.split(text, 2 * MAX_SIDE) if re.search(r"[\[({]", text) else [text]
        for part in parts:
            bare = part.translate(_NO_BRACKETS)
            if bare := bare.strip(" ") if bare == part else bare.strip(" \t,;"):
                yield Line(number, _FRACTION.sub("", bare) if _is_decimal(bare) else bare)


def _with_empty_boxes_covered(line: Line) -> Line:
    """The line with `#` for each `[]`. After a key, as in JSON, that is an empty list instead."""
    number, text = line
    if "[]" not in text or _KEY.search(text):
        return line
    return Line(number, text.replace("[]", "[#]" if _BOXED.search(text) else "#"))


def _is_decimal(text: str) -> bool:
    """Whether the cells are floats, as NumPy and pandas write them. A lone `1.` is two cells."""
    return "." in text and bool(_DECIMALS.fullmatch(text) and _SEPARATOR.search(text))


def _whole_lists(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with each row of a list of lists joined into one line."""
    whole = "\n".join(text for _, text in lines)
    if not _NESTED.search(whole):
        yield from lines
        return
    if re.search(r"\]\s*\]\s*(?:,\s*)?\[\s*\[", whole):
        raise InputError("it holds several boards: keep one")
    start, parts = 0, list[str]()
    for number, text in lines:
        if parts and "[" in text:
            yield Line(start, " ".join(parts))
            parts = []
        if not parts:
            start = number
        parts.append(text)
        if ("]" in text or "[" not in parts[0]) and text.rfind("[") <= text.rfind("]"):
            yield Line(start, " ".join(parts))
            parts = []
    if parts:
        yield Line(start, " ".join(parts))


def fields(text: str) -> list[str]:
    """What stands between a line's separators. A field may be a run of cells."""
    if '"' in text:
        if "," in text and (",," in text or text.startswith(",")):
            return [_unquoted(field) for field in text.split(",")]
        found = [bare or inner or BLANK for inner, bare in _QUOTED.findall(text)]
        # A spreadsheet puts a whole line of separated cells in quotes.
        if len(found) == 1 and re.search("[,;|\t]", found[0]):
            return fields(found[0])
        return [field for field in found if field != "|"]
    if "|" in text:
        parts = text.strip().removeprefix("|").removesuffix("|").split("|")
        if len(parts) == 1:
            return fields(parts[0].strip()) if _is_spaced(parts[0]) else parts
        return [field for part in parts for field in part.split() or [BLANK]]
    for separator in ",;\t":
        if separator in text.strip():
            return [part.strip() for part in text.split(separator)]
    text = text.strip()
    return _spaced(text) if _is_spaced(text) else [text]


def _unquoted(field: str) -> str:
    field = field.strip()
    return (field.strip('"') or BLANK) if field else EMPTY_FIELD


def _is_spaced(text: str) -> bool:
    """Whether spaces stand between the cells, rather than for cells."""
    words = text.split()
    return len(words) > 1 and all(len(word) == 1 or is_mark(word) for word in set(words))


def _spaced(text: str) -> list[str]:
    """The cells of a spaced row. A gap with room for whole cells holds blank ones."""
    words = text.split()
    if "   " not in text or max(map(len, words)) > 1:
        return words
    steps = [len(gap) + 1 for gap in _GAP.findall(text)]
    pitch, found = min(steps, default=1), words[:1]
    for step, word in zip(steps, words[1:], strict=False):
        found += [BLANK] * (step // pitch - 1) + [word]
    return found


def is_run(field: str) -> bool:
    """Whether a field is several cells with nothing between them."""
    return len(field) > 1 and not is_mark(field)


def cells(text: str) -> Sequence[str]:
    """A line's cells: a list of its fields, or a string if each character is a cell."""
    found = fields(text)
    if len(found) == 1:
        only = found[0]
        if _is_spaced(only):
            return only.split()
        return found if only.isalpha() and is_mark(only) else only
    return found


# Telling the lines of a board from what stands around them: titles, remarks, rules, fences.

_RULE = re.compile(r"(?=.*(?:[-=~]{2}|-\+|[─━═]))[-=~+|:\s\u2500-\u257f]+")
_DATE = re.compile(r"[A-Za-z]{3} \d{4}|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?:\d\d.{0,9}")
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
_FENCE = re.compile(r"(?:```[a-z]{0,20}|sep=.)\s*", re.IGNORECASE)
"""A code fence, or the line that tells a spreadsheet its separator."""


def unfenced(document: Document) -> list[Line]:
    """The document's lines, without code fences."""
    return [line for line in document.lines if not _FENCE.fullmatch(line.text)]


def without_remarks(lines: list[Line]) -> list[Line]:
    """The lines without the titles above, the remarks below, and the ruled lines."""
    for index, (_, text) in enumerate(lines[:20]):
        if HEADER.fullmatch(text[:200]) and not any(map(_is_row, lines[:index])):
            lines = lines[index:]
            break
    sample = [text for _, text in filter(_is_row, lines[-50:]) if not _RULE.fullmatch(text)]
    widths = Counter(len(cells(text)) for text in reversed(sample))
    width = max(widths, key=widths.__getitem__, default=0)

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
        """Whether a line is no row. One with a row's shape is a row, however odd."""
        row = cells(line.text[:20_000])
        # A spreadsheet pads a title with empty fields.
        alone = isinstance(row, str) or not any(row[1:])
        wordy = not isinstance(row, str) or _has_a_word(line.text[:200])
        if alone and wordy and not _is_row(line):
            return True
        shaped = len(row) == width and not (isinstance(row, str) and " " in row)
        return not shaped and not _is_row(line) and not HEADER.fullmatch(line.text[:200])

    lines = [line for line in lines if not is_rule(line.text)]
    start, end = 0, len(lines)
    while start < end and (
        is_remark(lines[start]) or (start and not any(cells(lines[start].text)))
    ):
        start += 1
    # Below the board, one odd word is more likely a spoilt row than a remark.
    while start < end and is_remark(lines[end - 1]) and " " in lines[end - 1].text:
        end -= 1
    return lines[start:end]


def _has_a_word(text: str) -> bool:
    """Whether the text has a word: varied letters, with a capital or a space after them."""
    return any(
        len(set(word.lower())) > 2
        and not is_mark(word)
        and (word.istitle() or (word.islower() and f"{word} " in text))
        for word in _LONG_WORD.findall(text)
    )


def _is_row(line: Line) -> bool:
    """Whether a line could be a row of cells, and is no date or prose."""
    text = line.text[:200]
    if _DATE.fullmatch(text.strip(',;"\t')) and not all(map(str.isdigit, text)):
        return False
    words = re.sub(r"[A-Za-z]{3,5}", lambda word: "#" if is_mark(word[0]) else word[0], text)
    if _has_a_word(text):
        return False
    return not is_prose(words, "".join(filter(is_mark, set(squeezed(words))))) or not squeezed(text)


# The numbers or letters that people write above and beside a board.

_ROW_LABEL = re.compile(r'[|\s]*"?(\d{1,4}|[A-Za-z])"?(?: *([:|])|[,;\t<]| )')
CORNER = 3
"""The highest number that a corner cell can show. A count that passes it cannot be cells."""


def unlabelled(lines: Sequence[Line]) -> Sequence[Line]:
    """The rows without their labels. A short count on one side only could be cells, and stays."""
    for above in (1, 2, 3, 4, 0):
        rulers, rows = [squeezed(text) for _, text in lines[:above]], lines[above:]
        if above and len(rows) > 1 and squeezed(rows[-1].text) == rulers[-1]:
            rows = rows[:-1]
        if not rows or not all(ruler.isalnum() for ruler in rulers):
            continue
        # A Markdown table has a line of dashes under its first row.
        ruled = above and len(rows) > 1 and set(rows[0].text) <= set("|-: ")
        bare, sure = _without_row_labels(rows[1:] if ruled else rows)
        doubtful = above and not sure and _is_like_a_row(lines[0], rows)
        labelled = bare and (_numbers_columns(rulers, _width(bare)) if above else sure)
        if labelled and not doubtful:
            return bare
        width = _width(rows)
        if above and _numbers_columns(rulers, width):
            # A count that no corner cell could end, or the alphabet, cannot be a row of cells.
            last = width - 1 if rulers[0].startswith("0") else width
            if last > CORNER or rulers[0].startswith("A"):
                return rows
    return lines


def _is_like_a_row(line: Line, rows: Sequence[Line]) -> bool:
    """Whether it is numbers and then a blank cell. A ruler has its blank first, over the labels."""
    row = cells(line.text)
    return len(row) == _width(rows) and row[0].isdigit() and not row[-1].strip()


def _width(rows: Sequence[Line]) -> int:
    return len(cells(rows[0].text))


def _numbers_columns(rulers: list[str], width: int) -> bool:
    """Whether these lines number so many columns, in full, by last digits, or stacked."""
    if not 0 < width <= MAX_SIDE:
        return False
    forms = [[ascii_uppercase[:width]]]
    for columns in (range(width), range(1, width + 1)):
        forms += [["".join(map(str, columns))], ["".join(str(x % 10) for x in columns)]]
        forms.append(list(map(squeezed, grid_text.column_labels(columns, 2, columns[-1]))))
    return rulers in forms


def _without_row_labels(rows: Sequence[Line]) -> tuple[list[Line], bool]:
    """The rows after their labels, if each has one, and whether those cannot be cells."""
    found = [label for _, text in rows if (label := _ROW_LABEL.match(text))]
    names = [label[1].upper().lstrip("0") or "0" for label in found]
    height = len(rows)
    counts = [list(map(str, range(first, first + height))) for first in (0, 1)]
    counts.append(list(ascii_uppercase[:height]))
    if len(names) != height or not (names in counts or names[::-1] in counts):
        return [], False
    bare = []
    for (number, text), label in zip(rows, found, strict=True):
        rest = text[label.end() :].strip(" ")
        if label[2] == "|" and "|" in rest:
            rest = text[label.end() - 1 :]
        bare.append(Line(number, rest))
    set_off = all(
        label[2] and text.count(label[2]) == 1 for (_, text), label in zip(rows, found, strict=True)
    )
    return bare, set_off or "A" in names or str(CORNER + 1) in names


# Making a rectangle of cells from lines, in each way that their blanks allow.

_CELL_NAME = re.compile(r"[A-Za-z]\d{0,2}$")
_RULERS_LIKE_ROWS = ("1234", "12345", "01234", "012345")
"""Column numbers that the top row of a cut position could show as well."""
_RULER = "took its first row for column numbers; if they are cells, begin with WxHxMINES"
_PADDING = "left out the empty fields at its edge; if they are cells, give each a mark"


class Row(NamedTuple):
    """A line's number in its file, and its cells."""

    number: int
    cells: Sequence[str]


def row_choices(lines: Sequence[Line]) -> Iterator[tuple[list[Row], list[str]]]:
    """Yield each way to cut the lines into rows of cells, with notes on how it was done.

    Empty fields are tried as padding, and then as blank cells.
    """
    rows: list[Row] = []
    notes = []
    bare = unlabelled(lines)
    if bare == lines[1:] and squeezed(lines[0].text) in _RULERS_LIKE_ROWS:
        notes.append(_RULER)
    for number, text in bare:
        row = cells(text)
        # One line may hold all the rows, as runs of the same length.
        runs = row.split() if isinstance(row, str) and len(lines) == 1 else row
        alike = not isinstance(runs, str) and len(runs) > 1 and len(set(map(len, runs))) == 1
        if alike and any(map(is_run, set(runs))):
            rows += [Row(number, cells(f'"{run}"')) for run in runs]
            if isinstance(row, str):
                notes.append(f"read the {len(runs)} groups on line {number} as rows")
            continue
        if len(row) > 2 * MAX_SIDE:
            check_side("width", len(row))
        rows.append(Row(number, row))
    spaced = all(" " in text and not re.search('["|]', text) for _, text in lines)
    if spaced and any(not isinstance(row, str) and len(row) > 2 for _, row in rows):
        # Among spaced rows, a missing space is a slip.
        rows = [
            Row(number, row.replace(" ", "") if isinstance(row, str) else row)
            for number, row in rows
        ]
    if _is_grouped(rows):
        yield [Row(number, "".join(row).replace(" ", "")) for number, row in rows], notes
    if not any(EMPTY_FIELD in row for _, row in rows if not isinstance(row, str)):
        yield rows, notes
        return
    filled = [Row(number, row) for number, row in rows if any(row)]
    margin = min((next(at for at, cell in enumerate(row) if cell) for _, row in filled), default=0)
    trimmed = [Row(number, _unpadded(row[margin:])) for number, row in filled]
    if trimmed and all(all(row) for _, row in trimmed):
        yield trimmed, [*notes, _PADDING]
    yield [Row(number, [cell or BLANK for cell in row]) for number, row in rows], notes


def _is_grouped(rows: list[Row]) -> bool:
    """Whether single spaces cut all the packed rows alike, perhaps only to ease counting."""
    shapes = {tuple(map(len, row.split(" "))) if isinstance(row, str) else () for _, row in rows}
    return len(shapes) == 1 and all(len(shape) > 1 and all(shape) for shape in shapes)


def _unpadded(row: Sequence[str]) -> Sequence[str]:
    """The row without the empty fields at its end."""
    end = max(at for at, cell in enumerate(row) if cell) + 1
    return cells(f'"{row[0]}"') if end == 1 else row[:end]


def with_outer_blanks(lines: list[Line], document: Document) -> list[Line]:
    """The lines, with their margins quoted as cells if only that makes them equally long."""
    typed = document.text.split("\n", lines[-1].number)[lines[0].number - 1 : lines[-1].number]
    margins = {len(text) - len(text.lstrip(" ")) for text in typed}
    if len(margins) == 1 or len(set(map(len, typed))) > 1 or unlabelled(lines) is not lines:
        return lines
    packed = any(is_run(word) for text in typed for word in text.split())
    if not packed or not all(map(is_mark, set("".join(typed)))):
        return lines
    return [Line(number, f'"{text}"') for number, text in enumerate(typed, lines[0].number)]


def check_rectangle(rows: list[Row], declared_width: int | None) -> None:
    """Refuse rows with an unknown mark, of unequal lengths, or past the size limit."""
    for number, row in rows:
        if odd := [cell for cell in set(row) if not is_mark(cell)]:
            at = min(map(row.index, odd))
            place = f"line {number}, cell {at + 1}"
            if UNDECODED in row[at]:
                raise InputError(f"{place} is not UTF-8 or UTF-16 text: save the file as UTF-8")
            advice = (
                ": if it names a covered cell, write # for it" if _CELL_NAME.match(row[at]) else ""
            )
            raise InputError(f"{place}: {quoted(row[at])} is no known mark for a cell{advice}")
    first, width = rows[0].number, check_side("width", len(rows[0].cells))
    if any(len(row) != width for _, row in rows):
        said = "the header says" if declared_width else f"line {first} has"
        width = declared_width or width
        number, row = next((number, row) for number, row in rows if len(row) != width)
        raise InputError(f"line {number} has {len(row)} cells, but {said} {width}")
    check_side("height", len(rows))
