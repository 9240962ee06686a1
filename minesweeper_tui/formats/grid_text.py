"""A board as plain text, with x numbers above and y numbers beside it."""

from collections.abc import Sequence


def column_labels(columns: range, cell_width: int, last: int) -> list[str]:
    """Lines that number these columns of a board whose last column is `last`.

    A number ends in its cell's second character, above the glyph. Where numbers would
    touch, their digits are stacked to be read downwards.
    """
    digits = len(str(last))
    if digits < cell_width:
        return ["".join(f"{x:2}".ljust(cell_width) for x in columns)]
    numbers = [str(x).rjust(digits) for x in columns]
    return [
        "".join(f" {number[place]}".ljust(cell_width) for number in numbers)
        for place in range(digits)
    ]


def table(rows: Sequence[str]) -> str:
    """The rows of glyphs, spaced out, with their column and row numbers."""
    width, margin = len(rows[0]), len(str(len(rows))) + 1
    labels = column_labels(range(1, width + 1), 3, width)
    lines = [" " * (margin + 1) + line.rstrip() for line in labels]
    lines += [f"{y:{margin}}  {'  '.join(row)} " for y, row in enumerate(rows, 1)]
    return "\n".join(lines)
