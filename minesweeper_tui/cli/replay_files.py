"""Finding replay files, and their dates."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

_EXTENSIONS = (".avf", ".evf", ".rmv", ".rawvf", ".mvf")
_TIME = r".(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)"
_DATES = (
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})" + _TIME,
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)" + _TIME,
)


def is_replay(path: str) -> bool:
    """Whether a file is meant as a replay: by its extension, or as RAWVF under any other."""
    if path.lower().endswith(_EXTENSIONS):
        return True
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return b"rawvf_version" in file.read(200).replace(b"\0", b"").lower()
    return False


def files_in(folder: str) -> Iterator[str]:
    """The files in a folder and below it, without the hidden ones, such as a Mac's ._ copies."""
    for parent, folders, names in os.walk(folder):
        folders.sort()
        yield from (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")


def date_of(recorded: str, path: str) -> float:
    """When a replay was made: as it says itself, or else when its file was last changed."""
    # Programs count from 1970 in seconds, milliseconds or microseconds.
    if re.fullmatch(r"[0-9]{10}([0-9]{3}){0,2}", recorded):
        return float(recorded[:10])
    for form in _DATES:
        if found := re.search(form, recorded):
            parts = map(int, found.group("year", "month", "day", "hour", "minute", "second"))
            year, month, day, hour, minute, second = parts
            with suppress(ValueError, OverflowError, OSError):
                return datetime(year, month, day, hour, minute, second).timestamp()
    return os.path.getmtime(path)
