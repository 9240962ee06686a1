"""Where the stored files live on each platform, and reading the player's own files."""

import os
import sys
from contextlib import suppress

from minesweeper_tui.engine.errors import InputError

_MAX_BYTES = 1 << 16
_MAX_FILE_BYTES = 64 * 1024 * 1024
_MAX_PATH = 4096


def data_folder() -> str:
    return _folder("XDG_DATA_HOME", "~/.local/share", "LOCALAPPDATA")


def settings_path() -> str:
    return os.path.join(_folder("XDG_CONFIG_HOME", "~/.config", "APPDATA"), "settings.toml")


def _folder(xdg: str, fallback: str, windows: str) -> str:
    if home := os.environ.get("MINESWEEPER_HOME"):
        return os.path.abspath(os.path.expanduser(home))
    platform: str = sys.platform
    variable, base = {
        "win32": (windows, "~"),
        "darwin": ("", "~/Library/Application Support"),
    }.get(platform, (xdg, fallback))
    named = os.environ.get(variable, "")
    return os.path.join(
        named if os.path.isabs(named) else os.path.expanduser(base), "minesweeper_tui"
    )


def check_outside_store(path: str) -> None:
    """Refuse a path that leads to one of the store's files, by whatever link.

    Call this before opening any file that the player names. To close one of those files would
    drop the locks that this process has on it, and games that other windows save would be lost.
    """
    store, lock = (os.path.realpath(f"{data_folder()}/games.{end}") for end in ("db", "lock"))
    for own in (store, f"{store}-wal", f"{store}-shm", lock):
        same = os.path.realpath(path) == own
        with suppress(OSError):
            same = same or os.path.samefile(path, own)
        if same:
            raise InputError("it is part of the store in use")


def read_file(path: str) -> bytes:
    """The bytes of a file, or of standard input for `-`, up to the size limit."""
    if path != "-":
        check_outside_store(path)
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(
            "it is a folder, not a file" if os.path.isdir(path) else str(error.strerror)
        ) from None
    if len(data) > _MAX_FILE_BYTES:
        raise InputError("it is larger than the limit of 64 MB")
    return data


def dropped_path(text: str) -> str | None:
    """The file that a pasted text names, in any way that a terminal spells a dropped file."""
    # Loaded late, since the first frame needs neither.
    import shlex
    from urllib.parse import unquote

    text = text.strip()
    if len(text) > _MAX_PATH or "\n" in text:
        return None
    spellings = [text, text.strip("'\"")]
    with suppress(ValueError):
        spellings.append(" ".join(shlex.split(text)))
    if spellings[1].startswith("file://"):
        spellings.append(unquote("/" + spellings[1].removeprefix("file://").partition("/")[2]))
    for spelling in spellings:
        with suppress(ValueError):
            if os.path.isfile(path := os.path.abspath(os.path.expanduser(spelling))):
                return path
    if spellings[1].startswith(("/", "~/", "file://")) and any(map(str.islower, text)):
        raise InputError("there is no file at that path")
    return None


def read_settings_file() -> bytes:
    """The optional settings file, which the game never writes. A fault is an InputError."""
    try:
        check_outside_store(settings_path())
        with open(settings_path(), "rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise InputError("it is larger than the limit of 64 kB")
    return data
