"""Reading the optional settings file. The game never writes it."""

import os
import re

from minesweeper_tui.engine.errors import InputError, quoted

_MAX_BYTES = 1 << 16
_MAX_LINE = 500
_MAX_BAD_LINES = 20


def read_settings_file(path: str) -> tuple[dict[str, object], list[str]]:
    """What the file says, and what is wrong with it. One bad line does not spoil the others."""
    if not os.path.exists(path):
        return {}, []
    import tomllib

    from minesweeper_tui.formats.text import decode

    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise InputError("it is larger than the limit of 64 kB")
        lines = decode(data).split("\n")
    except OSError as error:
        return {}, [f"it cannot be read: {error.strerror}"]
    except InputError as error:
        return {}, [str(error)]
    mistakes = _drop_long_lines(lines)
    while len(mistakes) < _MAX_BAD_LINES:
        try:
            return tomllib.loads("\n".join(lines) + "\n"), mistakes
        except RecursionError:
            return {}, [*mistakes, "its brackets are nested too deeply"]
        except ValueError as error:
            place = re.search(r"(.*) \(at line (\d+),", str(error))
            if place is None or not lines[index := int(place[2]) - 1].strip():
                return {}, [*mistakes, f"it is not valid TOML: {error}"]
            mistakes.append(
                f"line {index + 1}, {quoted(lines[index].strip())}, is not valid TOML "
                f'({place[1].lower()}); write it like theme = "light" or wrap = true'
            )
            lines[index] = ""
    return {}, mistakes


def _drop_long_lines(lines: list[str]) -> list[str]:
    """Blank and report the overlong lines, on which tomllib is slow or chokes."""
    mistakes = []
    for index, line in enumerate(lines):
        if len(line.partition(" #")[0]) > _MAX_LINE and not line.lstrip().startswith("#"):
            mistakes.append(f"line {index + 1} is longer than the limit of {_MAX_LINE} characters")
            lines[index] = ""
    return mistakes
