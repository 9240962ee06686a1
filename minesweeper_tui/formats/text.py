"""Text as people save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows' own encoding, with every kind of line end made a newline."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    start = data[:200]
    if encoding == "utf-8" and len(start) > 3:
        # UTF-16 without a byte order mark: in plain text every other byte is zero.
        for zeros, name in ((start[1::2], "utf-16-le"), (start[0::2], "utf-16-be")):
            if zeros.count(0) > 0.9 * len(zeros):
                encoding = name
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.replace("\ufeff", "").rstrip("\x1a")
