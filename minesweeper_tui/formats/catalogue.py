"""The table of formats. A reader is chosen by content, then by extension; a writer, by name."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats import jsminesweeper, mbf, metasweeper, own, screens, sharing
from minesweeper_tui.formats.contents import Contents, Document, is_prose
from minesweeper_tui.formats.notation import reader as notation
from minesweeper_tui.formats.replays import binary, rawvf
from minesweeper_tui.formats.text import decode


class BinaryReader(NamedTuple):
    """How to read a format that its bytes give away. Its name is its extension."""

    recognises: Callable[[bytes], bool]
    read: Callable[[bytes], Contents]


class TextReader(NamedTuple):
    """How to know a format in text, and read it."""

    recognises: Callable[[Document], bool]
    read: Callable[[Document], Contents]
    fooled_by_titles: bool = False
    """A title can look like its start, as "Feb 2026" looks like hex."""


class Format(NamedTuple):
    """All that the commands know about a format."""

    write: Callable[[Contents], str | bytes] | None = None
    reader: BinaryReader | TextReader | None = None
    drops_start: bool = False
    """It holds the mines, but not the cell to begin at."""
    needs_layout: bool = True
    gap: bytes = b"\n"
    """What stands between two boards."""
    no_series: str = ""
    """Why it takes only one board, if it does."""
    no_terminal: str = ""
    """Why it cannot go to a terminal, if it is binary."""


FORMATS = {
    "rmv": Format(reader=BinaryReader(binary.is_rmv, binary.read_rmv)),
    "avf": Format(reader=BinaryReader(binary.is_avf, binary.read_avf)),
    "evf": Format(reader=BinaryReader(binary.is_evf, binary.read_evf)),
    "mbf": Format(
        mbf.write,
        BinaryReader(mbf.is_mbf, mbf.read),
        drops_start=True,
        no_series="an MBF file holds one board; --format hex prints one a line",
        no_terminal="mbf is binary: send it to a file, or use --format hex",
    ),
    "piece": Format(reader=TextReader(own.is_piece, own.read_piece)),
    # Line mode asks for "Width:" too, so a screen comes before RAWVF.
    "screen": Format(reader=TextReader(screens.is_screen, screens.read)),
    "rawvf": Format(rawvf.write, TextReader(rawvf.is_rawvf, rawvf.read)),
    "position": Format(
        own.write,
        TextReader(own.is_position, own.read),
        needs_layout=False,
    ),
    "board": Format(reader=TextReader(metasweeper.is_board, metasweeper.read_board)),
    "analysis link": Format(reader=TextReader(jsminesweeper.is_link, jsminesweeper.read_link)),
    "tatham save": Format(reader=TextReader(sharing.is_save_file, sharing.read_save_file)),
    "tatham": Format(
        sharing.write,
        TextReader(sharing.is_id, sharing.read, fooled_by_titles=True),
        gap=b"",
    ),
    "mine": Format(
        jsminesweeper.write_mine,
        TextReader(jsminesweeper.is_mine, jsminesweeper.read_mine),
        drops_start=True,
        needs_layout=False,
    ),
    "hex": Format(
        mbf.write_hex,
        TextReader(mbf.is_hex, mbf.read_hex, fooled_by_titles=True),
        drops_start=True,
        gap=b"",
    ),
    "part of a screen": Format(reader=TextReader(screens.has_cursor, screens.read)),
    "array": Format(reader=TextReader(metasweeper.is_array, metasweeper.read_array)),
    "text": Format(own.write_layout, TextReader(lambda _: True, notation.read)),
}
"""Readers are tried in this order. The last takes any rows of cells, layout or position."""
WRITERS = {name: row.write for name, row in FORMATS.items() if row.write}
_BINARY_READERS = {
    name: row.reader for name, row in FORMATS.items() if isinstance(row.reader, BinaryReader)
}
_TEXT_READERS = [row.reader for row in FORMATS.values() if isinstance(row.reader, TextReader)]
_MVF = (
    "it is an MVF replay (Minesweeper Clone), which is not supported; "
    "the converter at github.com/thefinerminer/minesweeper-rawvf turns it into RAWVF"
)
_CELLS = "#*_.?FHMS012345678"
_BINARY = re.compile("[\0-\x06\x0e-\x19]")


def write(contents: Contents, name: str) -> bytes:
    """The contents as a file in the named format."""
    data = WRITERS[name](contents)
    return data.encode() if isinstance(data, str) else data


def loss_notice(contents: Contents, name: str) -> str:
    """What to tell someone who writes a board in a format that drops its start cell."""
    if not (FORMATS[name].drops_start and contents.layout and contents.layout.start):
        return ""
    return (
        f"{name} does not keep the start cell, and a board may need a guess from any other; "
        "--format tatham and text keep it"
    )


def read(data: bytes, name: str = "", mines: int | None = None) -> Contents:
    """Read a file in any known format. `mines` is the total, for a position that lacks it."""
    for reader in _BINARY_READERS.values():
        if reader.recognises(data):
            return reader.read(data)
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    if extension in ("avf", "evf", "rmv") and b"\0" in data:
        return _read_binary(data, extension)
    document = Document(decode(data), mines)
    if not data or (len(data) > 4 and not document.text.strip()):
        raise InputError("it is empty")
    if _BINARY.search(document.text, 0, 4096) and not rawvf.is_rawvf(document):
        return _read_binary(data, extension)
    try:
        return _read_text(document)
    except InputError:
        if extension == "mvf":
            raise InputError(_MVF) from None
        raise


def _read_binary(data: bytes, extension: str) -> Contents:
    """Read binary data that no reader recognised by its extension, to name the fault."""
    if extension == "mvf" or data.startswith(b"\x11\x4d"):
        raise InputError(_MVF)
    if reader := _BINARY_READERS.get("mbf" if extension == "abf" else extension):
        return reader.read(data)
    raise InputError("it is binary, but no whole MBF board or AVF, EVF or RMV replay")


def _read_text(document: Document) -> Contents:
    """Read a text, and try again without its first line if that may be a misleading title."""
    reader = _text_reader(document)
    try:
        return reader.read(document)
    except InputError:
        title, _, rest = document.text.lstrip().partition("\n")
        if reader.fooled_by_titles and is_prose(title, _CELLS):
            untitled = Document(rest, document.mines)
            with suppress(InputError):
                return _text_reader(untitled).read(untitled)
        raise


def _text_reader(document: Document) -> TextReader:
    return next(reader for reader in _TEXT_READERS if reader.recognises(document))
