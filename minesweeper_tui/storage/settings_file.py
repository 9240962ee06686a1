"""Reading the optional settings file. The game never writes it."""

import os
import re

from minesweeper_tui.engine.errors import quoted

_MAX_BYTES = 1 << 16
_MAX_BAD_LINES = 20


def read_settings_file(path: str) -> tuple[dict[str, object], list[str]]:
    """What the file says, and what is wrong with it. One bad line does not spoil the others."""
    if not os.path.exists(path):
        return {}, []
    import tomllib

    from minesweeper_tui.formats.text import decode

    try:
        with open(path, "rb") as file:
            lines = decode(file.read(_MAX_BYTES)).split("\n")
    except OSError as error:
        return {}, [f"it cannot be read: {error.strerror}"]
    mistakes: list[str] = []
    while len(mistakes) < _MAX_BAD_LINES:
        try:
            return tomllib.loads("\n".join(lines) + "\n"), mistakes
        except (ValueError, RecursionError) as error:
            place = re.search(r"(.*) \(at line (\d+),", str(error))
            if place is None or not lines[index := int(place[2]) - 1].strip():
                return {}, [*mistakes, f"it is not valid TOML: {error}"]
            mistakes.append(
                f"line {index + 1}, {quoted(lines[index].strip())}, is not valid TOML "
                f'({place[1].lower()}); write it like theme = "light" or wrap = true'
            )
            lines[index] = ""
    return {}, mistakes
