"""Finding replay files."""

import os
from collections.abc import Iterator
from contextlib import suppress

_EXTENSIONS = (".avf", ".evf", ".rmv", ".rawvf", ".mvf")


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
