"""Reading the optional settings file. The game never writes it."""

import os

from minesweeper_tui.engine.errors import InputError

_MAX_BYTES = 1 << 20


def read_settings_file(path: str) -> dict[str, object]:
    if not os.path.exists(path):
        return {}
    import tomllib

    from minesweeper_tui.formats.text import decode

    try:
        with open(path, "rb") as file:
            return tomllib.loads(decode(file.read(_MAX_BYTES)))
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f'it is not valid TOML, such as theme = "light": {error}') from None
