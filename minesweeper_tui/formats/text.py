"""Turning the bytes of a text file into text."""

import re
from json import detect_encoding

UNDECODED = "\ufffd"
"""Stands for bytes that are not text. No reader takes it for a cell."""


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, and make every kind of line end a newline."""
    return re.sub(r"\r\r?\n|\r", "\n", data.decode(detect_encoding(data), errors="replace"))
