"""Cutting a line into cells, whatever stands between or around them."""

import re
from collections.abc import Iterator, Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.formats.notation.marks import BLANK, SHORTCODES, is_mark
from minesweeper_tui.formats.rows import SPACES, Line

EMPTY_FIELD = ""
"""Nothing between two commas: a blank cell, or a spreadsheet's padding."""

_PLAIN = str.maketrans(
    dict.fromkeys(SPACES.replace("\t", ""), " ")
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
_NAME = re.compile(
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
            text = _NAME.sub("", text)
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
