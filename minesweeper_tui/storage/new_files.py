"""Writing a file that the player has named: all of it, or nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from minesweeper_tui.engine.errors import InputError


@contextmanager
def new_file(
    path: str, *, overwrite: bool = False, advice: str = "--force overwrites it"
) -> Iterator[str]:
    """Give the path of a draft to write, which takes the file's name once it is whole."""
    exists = os.path.exists(path)
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError(f"{path}: it is a folder, not a file")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists already; {advice}")
    if exists and not os.access(path, os.W_OK):
        raise InputError(f"{path} cannot be written: it is read-only")
    try:
        if exists and not os.path.isfile(path):  # a pipe or a device must not be replaced
            yield path
            return
        target = os.path.realpath(path)
        with TemporaryDirectory(prefix=".minesweeper-", dir=os.path.dirname(target)) as folder:
            draft = os.path.join(folder, "draft")
            yield draft
            with open(draft, "rb+") as file:
                os.fsync(file)
            if exists:
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None


def write_new_text(name: str, text: str) -> str:
    """Write a text under a name that was typed and is not taken, and return its full path."""
    path = os.path.abspath(os.path.expanduser(name.strip()))
    with (
        new_file(path, advice="choose another name") as draft,
        open(draft, "w", encoding="utf-8") as file,
    ):
        file.write(text)
    return path
