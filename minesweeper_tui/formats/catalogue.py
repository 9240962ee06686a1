"""The table of formats. A reader is chosen by content, then by extension; a writer, by name."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats import jsminesweeper, mbf, metasweeper, own, pictures, screens, sharing
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.grid_text import Document, is_prose
from minesweeper_tui.formats.notation import reader as notation
from minesweeper_tui.formats.replays import binary, rawvf
from minesweeper_tui.formats.text import decode


class Format(NamedTuple):
    """All that the commands know about a format that can be written."""

    write: Callable[[Contents], str | bytes]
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
    "mbf": Format(
        mbf.write,
        drops_start=True,
        no_series="an MBF file holds one board; --format hex prints one a line",
        no_terminal="mbf is binary: send it to a file, or use --format hex",
    ),
    "rawvf": Format(rawvf.write),
    "position": Format(own.write, needs_layout=False),
    "tatham": Format(sharing.write, gap=b""),
    "mine": Format(jsminesweeper.write_mine, drops_start=True, needs_layout=False),
    "hex": Format(mbf.write_hex, drops_start=True, gap=b""),
    "text": Format(own.write_layout),
}
_BINARY_READERS = {
    "rmv": (binary.is_rmv, binary.read_rmv),
    "avf": (binary.is_avf, binary.read_avf),
    "evf": (binary.is_evf, binary.read_evf),
    "mbf": (mbf.is_mbf, mbf.read),
}
_TEXT_READERS = (
    (own.is_piece, own.read_piece),
    (screens.is_screen, screens.read),  # before RAWVF, since line mode asks for "Width:" too
    (rawvf.is_rawvf, rawvf.read),
    (own.is_position, own.read),
    (metasweeper.is_board, metasweeper.read_board),
    (jsminesweeper.is_link, jsminesweeper.read_link),
    (sharing.is_save_file, sharing.read_save_file),
    (sharing.is_id, sharing.read),
    (jsminesweeper.is_mine, jsminesweeper.read_mine),
    (mbf.is_hex, mbf.read_hex),
    (screens.has_cursor, screens.read),
    (metasweeper.is_array, metasweeper.read_array),
)
"""How to know each format, and read it, in the order of trying. Other text is rows of cells."""
_MVF = (
    "it is an MVF replay (Minesweeper Clone), which is not supported; "
    "the converter at github.com/thefinerminer/minesweeper-rawvf turns it into RAWVF"
)
_CELLS = "#*_.?FHMS012345678"
_BINARY = re.compile("[\0-\x06\x0e-\x19]")


def write(contents: Contents, name: str) -> bytes:
    """The contents as a file in the named format."""
    data = FORMATS[name].write(contents)
    return data.encode() if isinstance(data, str) else data


def loss_notice(contents: Contents, name: str) -> str:
    """What to tell someone who writes a board in a format that drops its start cell."""
    if not (FORMATS[name].drops_start and contents.layout and contents.layout.start):
        return ""
    return (
        f"{name} does not keep the start cell, and a board may need a guess from any other; "
        "--format tatham and text keep it"
    )


def read(
    data: bytes, name: str = "", mines: int | None = None, cut: Sequence[str] = ()
) -> Contents:
    """Read a file in any known format. `mines` is the total, for a position that lacks it."""
    if pictures.is_picture(data):
        return pictures.read(data, mines)
    for recognises, reader in _BINARY_READERS.values():
        if recognises(data):
            return reader(data)
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    if extension in ("avf", "evf", "rmv") and b"\0" in data:
        return _read_binary(data, extension)
    document = Document(decode(data), mines, cut)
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
    if known := _BINARY_READERS.get("mbf" if extension == "abf" else extension):
        _, reader = known
        return reader(data)
    raise InputError("it is binary, but no whole MBF board or AVF, EVF or RMV replay")


def _read_text(document: Document) -> Contents:
    """Read a text, and try again without its first line if that may be a misleading title."""
    reader = _text_reader(document)
    try:
        return reader(document)
    except InputError:
        title, _, rest = document.text.lstrip().partition("\n")
        # A title can look like the start of a code, as "Feb 2026" looks like hex.
        if reader in (sharing.read, mbf.read_hex) and is_prose(title, _CELLS):
            untitled = Document(rest, document.mines, document.cut)
            with suppress(InputError):
                return _text_reader(untitled)(untitled)
        raise


def _text_reader(document: Document) -> Callable[[Document], Contents]:
    return next((read for recognises, read in _TEXT_READERS if recognises(document)), notation.read)
