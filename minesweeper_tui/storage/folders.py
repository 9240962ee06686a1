"""Where the stored files live on each platform."""

import os
import sys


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
