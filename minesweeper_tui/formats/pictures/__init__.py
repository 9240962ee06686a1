"""Screenshots of other Minesweepers. Only the modules below this one need Pillow."""

import re

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats.contents import Contents

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}", re.DOTALL)


def is_picture(data: bytes) -> bool:
    """Whether the data begins as a PNG, JPEG, GIF, WebP or BMP file does."""
    return bool(_SIGNATURE.match(data))


def read(data: bytes, mines: int | None = None) -> Contents:
    """The position in a screenshot. `mines` beats the total that it shows."""
    try:
        from minesweeper_tui.formats.pictures import reader
    except ImportError:
        raise InputError("a picture needs Pillow: pipx install . or pip install pillow") from None
    return reader.read(data, mines)
