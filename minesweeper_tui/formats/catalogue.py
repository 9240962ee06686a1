"""The table of formats. A reader is chosen by content, then by extension; a writer, by name."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats import avf, evf, layouts, mbf, mine, positions, rawvf, rmv, tatham
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.rows import HEADER, board_lines, is_prose, split_header, squeezed
from minesweeper_tui.formats.text import decode


class Reader(NamedTuple):
    """How to read a format that its bytes give away. If they do not, the extension decides."""

    recognises: Callable[[bytes], bool]
    read: Callable[[bytes], Contents]
    extensions: tuple[str, ...]


class Format(NamedTuple):
    """All that the commands know about a format."""

    write: Callable[[Contents], str | bytes] | None = None
    reader: Reader | None = None
    hides_mines: bool = False
    """A person cannot read the mines off it, so an exported game may still set a record."""
    needs_layout: bool = True
    gap: bytes = b"\n"
    """What stands between two boards."""
    no_series: str = ""
    """Why it takes only one board, if it does."""
    no_terminal: str = ""
    """Why it cannot go to a terminal, if it is binary."""
    won_by_flags: str = ""
    """The warning for a game that was won by flags, if the format cannot say so."""


FORMATS = {
    "text": Format(layouts.write),
    "position": Format(positions.write, hides_mines=True, needs_layout=False),
    "tatham": Format(tatham.write, hides_mines=True, gap=b""),
    "rmv": Format(reader=Reader(rmv.is_rmv, rmv.read, ("rmv",))),
    "avf": Format(reader=Reader(avf.is_avf, avf.read, ("avf",))),
    "evf": Format(reader=Reader(evf.is_evf, evf.read, ("evf",))),
    "mbf": Format(
        mbf.write,
        Reader(mbf.is_mbf, mbf.read, ("mbf", "abf")),
        no_series="an MBF file holds one board; --format hex prints one a line",
        no_terminal="mbf is binary: send it to a file, or use --format hex",
    ),
    "hex": Format(mbf.write_hex, gap=b""),
    "mine": Format(mine.write, needs_layout=False),
    "rawvf": Format(
        rawvf.write,
        won_by_flags="this game was won by flags, so other programs will see it as unfinished",
    ),
}
"""Readers are tried in this order. What none of them recognises is read as text."""
WRITERS = {name: row.write for name, row in FORMATS.items() if row.write}
_READERS = [row.reader for row in FORMATS.values() if row.reader]
_UNSUPPORTED = {
    "mvf": "it is an MVF replay (Minesweeper Clone), which is not supported; "
    "the converter at github.com/thefinerminer/minesweeper-rawvf turns it into RAWVF"
}
_CELLS = "#*_.?FHMS012345678"
_BINARY = re.compile("[\0-\x06\x0e-\x19]")


def write(contents: Contents, name: str) -> bytes:
    data = WRITERS[name](contents)
    return data.encode() if isinstance(data, str) else data


def read(data: bytes, name: str = "", mines: int | None = None) -> Contents:
    """`mines` is the total, for a position that does not give it."""
    for reader in _READERS:
        if reader.recognises(data):
            return reader.read(data)
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    text = decode(data)
    if not data or (len(data) > 4 and not text.strip()):
        raise InputError("it is empty")
    if _BINARY.search(text, 0, 4096) and not rawvf.is_rawvf(text):
        return _read_binary(data, extension)
    try:
        return _read_text(text, extension, mines)
    except InputError:
        if extension in _UNSUPPORTED:
            return _read_binary(data, extension)
        raise


def _read_binary(data: bytes, extension: str) -> Contents:
    kind = "mvf" if data.startswith(b"\x11\x4d") else extension
    if kind in _UNSUPPORTED:
        raise InputError(_UNSUPPORTED[kind])
    for reader in _READERS:
        if kind in reader.extensions:
            return reader.read(data)
    raise InputError("it is binary, but no whole MBF board or AVF, EVF or RMV replay")


def _read_text(text: str, extension: str, mines: int | None) -> Contents:
    # Line mode asks for "Width:" too.
    if rawvf.is_rawvf(text) and not positions.is_screen(text[:200_000]):
        return rawvf.read(text)
    try:
        return _read_board(text, extension, mines)
    except InputError:
        # A title can look like the start of another format, as "Feb 2026" looks like hex.
        title, _, rest = text.lstrip().partition("\n")
        if is_prose(title, _CELLS) and not HEADER.fullmatch(title[:200]):
            with suppress(InputError):
                return _read_board(rest, extension, mines)
        raise


def _read_board(text: str, extension: str, mines: int | None) -> Contents:
    lines = board_lines(text)
    header, body = split_header(lines)
    if header is None and not positions.is_screen(text):
        if tatham.find(text):
            return tatham.read(text)
        if mbf.is_hex(lines):
            return mbf.read_hex(lines)
    rows = (line for _, line in body if not is_prose(line, _CELLS))
    letters = set().union(*map(squeezed, rows))
    if "*" in letters and "#" not in letters:
        return layouts.read(lines)
    if (header and not letters & {"#", "_"}) or (extension == "mine" and "H" in letters):
        return mine.read(lines)
    if letters and letters <= set("_.S"):
        raise InputError("this layout has no mine (*)")
    return positions.read(lines, mines)
