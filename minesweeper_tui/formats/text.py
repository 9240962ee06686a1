"""Turning the bytes of a text file into text."""

from json import detect_encoding

UNDECODED = "\ufffd"
"""Stands for bytes that are not text. No reader takes it for a cell."""


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, and make every kind of line end a newline."""
    text = data.decode(detect_encoding(data), errors="replace")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.replace("\ufeff", "").rstrip("\x1a")
