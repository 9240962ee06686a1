"""Game IDs of Simon Tatham's Mines. The masked form is our share code."""

import re
from hashlib import sha1

from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents

_SEARCHED = 100_000
_QUOTES = re.compile("[\"'`\u2018\u2019\u201c\u201d]")
_BEGINNINGS = (
    re.compile(r"(?<![\dx])\d+x\d+(?:n\d+)?a?(?::(?=\s*(?:\d+\s*,|[mur]?[0-9a-f]+\b))|#\d)"),
    # A square board's height may be left out, and a line may break anywhere. 12:30 is a time.
    re.compile(
        r"^\s*(?!\d\d?:\d\d[\s:])\d[\dxna\s]{0,20}:(?:\n|[\dmura-f])|^\s*\d+n\d+a?#\d", re.MULTILINE
    ),
)
_PARAMETERS = re.compile(r"(\d+)(?:x(\d+))?(?:n(\d+))?a?([:#])")
_DESCRIPTION = re.compile(r"(?:(\d+),(\d+),)?([mur]?)")


def find(text: str) -> str | None:
    """The text from where an ID begins, if one does."""
    text = _QUOTES.sub("", text).lower().replace("%3a", ":").replace("%2c", ",")
    found = (pattern.search(text, 0, _SEARCHED) for pattern in _BEGINNINGS)
    return next((text[match.start() :] for match in found if match), None)


def read(text: str) -> Contents:
    words = (find(text) or text).split(None, _SEARCHED)
    code = "".join(words)
    parameters = _PARAMETERS.match(code)
    if parameters is None:
        raise InputError("a Mines game ID begins with its size and a colon, such as 9x9:")
    if parameters[4] == "#":
        raise InputError("this is a Mines random seed, with no layout: copy the game ID instead")
    grid = Grid(
        whole_number(parameters[1], "width"), whole_number(parameters[2] or parameters[1], "height")
    )
    description = _DESCRIPTION.match(code, parameters.end())
    assert description
    x, y, form = description.groups()
    if form == "r":
        raise InputError("this Mines game has no layout yet: click a cell, then copy the ID again")
    bits = _bits(words, description.end(), grid)
    start = grid.cell(whole_number(x, "X") + 1, whole_number(y, "Y") + 1) if x else None
    layout = Layout.from_bits(grid, _unmasked(bits, grid.area) if form == "m" else bits, start)
    if parameters[3] and whole_number(parameters[3], "mines") != layout.mines:
        raise InputError(f"the ID says {parameters[3]} mines, but holds {layout.mines}")
    return Contents(layout)


def _bits(words: list[str], skipped: int, grid: Grid) -> bytes:
    """The hex digits may run over several words. Words after the last digit are not the code's."""
    wanted, length, taken = (grid.area + 3) // 4, 0, []
    for word in words:
        if length < skipped + wanted:
            taken.append(word)
            length += len(word)
    digits = "".join(taken)[skipped:].rstrip(".,;!?)>")
    if rest := digits.lstrip("0123456789abcdef"):
        raise InputError(f"digit {len(digits) - len(rest) + 1} of the code: {rest[0]!a} is not hex")
    if len(digits) != wanted:
        raise InputError(
            f"the code has {len(digits)} hex digits, but a {grid} board takes {wanted}"
        )
    return bytes.fromhex(f"{digits}0" if wanted % 2 else digits)


def share_code(layout: Layout) -> str:
    grid, start = layout.grid, ""
    if layout.start is not None:
        x, y = grid.xy(layout.start)
        start = f"{x - 1},{y - 1},"
    return f"{grid}:{start}m{_masked(layout.bits(), grid.area).hex()[: (grid.area + 3) // 4]}"


def write(contents: Contents) -> str:
    return f"{share_code(contents.need_layout())}\n"


def _masked(bits: bytes, length: int) -> bytes:
    first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    first = _stirred(first, second)
    return first + _unpadded(_stirred(second, first), length)


def _unmasked(bits: bytes, length: int) -> bytes:
    first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    second = _unpadded(_stirred(second, first), length)
    return _stirred(first, second) + second


def _stirred(data: bytes, key: bytes) -> bytes:
    """The data, XORed with SHA-1(key + "0"), SHA-1(key + "1") and so on."""
    keyed, stream = sha1(key, usedforsecurity=False), bytearray()
    for counter in range(len(data) // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(b"%d" % counter)
        stream += block.digest()
    return bytes(one ^ other for one, other in zip(data, stream, strict=False))


def _unpadded(data: bytes, length: int) -> bytes:
    return data[:-1] + bytes([data[-1] & 0xFF << -length % 8])
