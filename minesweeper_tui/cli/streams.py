"""Standard error, and the files that the command line names."""

import sys

from minesweeper_tui.engine.errors import InputError, printable

MAX_FILE_BYTES = 64 * 1000 * 1000


def notify(text: str) -> None:
    """One line on standard error."""
    print(f"minesweeper: {printable(text)}", file=sys.stderr, flush=True)


def read_file(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of 64 MB")
    return data
