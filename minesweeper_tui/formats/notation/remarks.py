"""Telling the lines of a board from what stands around them: titles, remarks, rules, fences."""

import re
from collections import Counter

from minesweeper_tui.formats.notation.marks import is_mark
from minesweeper_tui.formats.notation.splitting import (
    cells,
    fields,
)
from minesweeper_tui.formats.rows import HEADER, Document, Line, is_prose, squeezed

_RULE = re.compile(r"(?=.*(?:[-=~]{2}|-\+|[─━═]))[-=~+|:\s\u2500-\u257f]+")
_DATE = re.compile(r"[A-Za-z]{3} \d{4}|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?:\d\d.{0,9}")
_WORD = re.compile(r"[^\W\d_]{3,}")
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
        if (
            alone
            and not _is_row(line)
            and (_has_a_word(line.text[:200]) or not isinstance(row, str))
        ):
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
        for word in _WORD.findall(text)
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
