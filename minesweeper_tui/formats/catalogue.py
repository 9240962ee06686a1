"""Choosing a reader, by content first and extension second, and a writer, by name."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Mapping
from contextlib import suppress

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats import binary_replays, layouts, mbf, mine, positions, rawvf, tatham
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.rows import HEADER, board_lines, is_prose, split_header, squeezed
from minesweeper_tui.formats.text import decode

_WRITERS: Mapping[str, Callable[[Contents], str | bytes]] = {
    "text": layouts.write,
    "position": positions.write,
    "tatham": tatham.write,
    "mbf": mbf.write,
    "hex": mbf.write_hex,
    "mine": mine.write,
    "rawvf": rawvf.write,
}
_BINARY_READERS: Mapping[str, Callable[[bytes], Contents]] = {
    "mbf": mbf.read,
    "abf": mbf.read,
    "avf": binary_replays.read_avf,
    "rmv": binary_replays.read_rmv,
}
_UNSUPPORTED = {"evf": "an EVF replay (Metasweeper)", "mvf": "an MVF replay (Minesweeper Clone)"}
_CELLS = "#*_.?FHMS012345678"
_BINARY = re.compile("[\0-\x06\x0e-\x19]")


def write(contents: Contents, name: str) -> bytes:
    data = _WRITERS[name](contents)
    return data.encode() if isinstance(data, str) else data


def read(data: bytes, name: str = "", mines: int | None = None) -> Contents:
    """`mines` is the total, for a position that does not give it."""
    if data.startswith(b"*rmv"):
        return binary_replays.read_rmv(data)
    # UTF-16 text of just the right length would pass for a board of 255x254.
    utf_16 = data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)) and 3 * data.count(0) > len(data)
    if mbf.fits(data) and not utf_16:
        return mbf.read(data)
    if binary_replays.is_avf(data):
        return binary_replays.read_avf(data)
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
        raise InputError(f"it is {_UNSUPPORTED[kind]}, which is not supported")
    if kind in _BINARY_READERS:
        return _BINARY_READERS[kind](data)
    raise InputError(
        "it is binary, but no whole MBF board, AVF replay or RMV replay; "
        "EVF and MVF replays are not supported"
    )


def _read_text(text: str, extension: str, mines: int | None) -> Contents:
    # Line mode asks for "Width:" too.
    if rawvf.is_rawvf(text) and not positions.is_screen(text):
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
