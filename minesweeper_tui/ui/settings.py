"""The player's settings, from the menu and the settings file alike."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from minesweeper_tui.deal.options import Deal, Difficulty
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.ui.keys import DEFAULT_BINDINGS, KEY_NAMES, Bindings, Command, is_key
from minesweeper_tui.ui.themes import THEMES

_MAX_LINE, _MAX_BAD_LINES = 500, 20
_SWITCH = {"true": True, "false": False}

_SPELLINGS = {
    "color-blind": "colour-blind",
    **dict.fromkeys(("on", "yes"), "true"),
    **dict.fromkeys(("off", "no"), "false"),
}


class Settings(NamedTuple):
    """What the player has chosen. A change gives new settings, and leaves these as they are."""

    theme: str = THEMES[0]
    deal: Deal | None = None
    difficulty: Difficulty | None = None
    win: WinRule = WinRule.EITHER
    large_cells: bool = True
    fade: bool = True
    show_clock: bool = True
    flourish: bool = True
    assists: bool = True
    guard: bool = False
    quick: bool = False
    left_flags: bool = False
    wrap: bool = False
    question_marks: bool = False
    show_mines: bool = True
    keys: Bindings = DEFAULT_BINDINGS
    name: str = ""
    """The player's name, for exported replays."""

    def text(self, name: str) -> str:
        """A setting as the file spells it."""
        return next(text for text, value in CHOICES[name].items() if value == getattr(self, name))

    def changed(self, name: str, value: object) -> "Settings":
        """These settings with one set from outside. A key's setting is named `keys.COMMAND`."""
        if name.startswith("keys."):
            return self.bound(_read_command(name), _read_keys(name, value))
        if name == "name":
            from minesweeper_tui.formats.replays.recording import player_name

            return self._replace(name=player_name(_as_word(name, value)) or "")
        if name not in CHOICES:
            known = ", ".join([*CHOICES, "name"])
            raise InputError(f"{quoted(name)} is no setting; there are {known} and [keys]")
        typed = _as_word(name, value)
        text = _SPELLINGS.get(typed.lower(), typed.lower())
        if text not in CHOICES[name]:
            known = ", ".join(CHOICES[name])
            raise InputError(f"{name} must be one of {known}, not {quoted(typed)}")
        new = self._replace(**{name: CHOICES[name][text]})
        # A difficulty implies a no-guess deal, so whichever of the two is set last holds.
        if new.difficulty and new.deal not in (None, Deal.NO_GUESS):
            return new._replace(difficulty=None) if name == "deal" else new._replace(deal=None)
        return new

    def bound(self, command: Command, keys: Iterable[str]) -> "Settings":
        """These settings with the keys given to a command, and taken from any other."""
        keys = tuple(dict.fromkeys(keys))
        others = {other: tuple(k for k in old if k not in keys) for other, old in self.keys.items()}
        return self._replace(keys={**others, command: keys})

    def remembered(self, preferences: Mapping[str, str]) -> "Settings":
        """These settings with what was chosen in the menu, less what this version does not know."""
        settings = self
        for name, text in preferences.items():
            value = text.split() if name.startswith("keys.") else text
            with suppress(InputError):
                settings = settings.changed(name, value)
        return settings

    def from_file(self, table: Mapping[str, object]) -> "tuple[Settings, list[str]]":
        """These settings with all that is right in a settings file, and a list of the rest."""
        settings, mistakes, taken = self, [], set[str]()
        values = flattened(table)
        for name, value in values.items():
            before, earlier = settings, taken & {"deal", "difficulty"}
            try:
                settings = settings.changed(name, value)
                taken.add(name)
            except InputError as error:
                mistakes.append(str(error))
            if any(getattr(settings, each) != getattr(before, each) for each in earlier):
                grade, deal = (before.difficulty, value) if name == "deal" else (value, before.deal)
                clash = f"difficulty {grade} needs the no-guess deal, not {deal}"
                mistakes.append(f"{clash}; the later line holds")
        for command, keys in settings.keys.items():
            lost_its_keys = not keys and self.keys[command] and not command.optional
            if lost_its_keys and values.get(f"keys.{command}") != []:
                mistakes.append(f"keys.{command} has no key left, since another command took it")
        return settings, mistakes


CHOICES: Mapping[str, Mapping[str, Any]] = {
    "theme": {name: name for name in THEMES},
    "deal": {"automatic": None, **{deal.value: deal for deal in Deal}},
    "difficulty": {"any": None, **{each.value: each for each in Difficulty}},
    "win": {rule.value: rule for rule in WinRule},
    **{name: _SWITCH for name, usual in Settings()._asdict().items() if isinstance(usual, bool)},
}


def parse_file(data: bytes) -> tuple[dict[str, object], list[str]]:
    """What a settings file says, and what is wrong with it. A bad line spoils no other."""
    if not data:
        return {}, []
    import tomllib

    from minesweeper_tui.formats.text import decode

    lines = decode(data).split("\n")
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


def flattened(table: Mapping[str, object]) -> dict[str, object]:
    """A settings file's values by their usual names, with those of [keys] as `keys.COMMAND`."""
    values = {name.lower().replace("-", "_"): value for name, value in table.items()}
    if isinstance(keys := values.get("keys"), dict):
        del values["keys"]
        values |= {f"keys.{name.lower().replace('_', '-')}": value for name, value in keys.items()}
    return values


def _as_word(name: str, value: object) -> str:
    """A value as text. A table, a list or a long number is refused unquoted: it may be huge."""
    if isinstance(value, dict | list):
        raise InputError(f"{name} takes a word, not a table or a list")
    if isinstance(value, int) and value.bit_length() > 64:
        raise InputError(f"{name} takes a word, not a long number")
    return str(value)


def _read_command(name: str) -> Command:
    """The command that a setting named `keys.COMMAND` is for."""
    command = name.removeprefix("keys.")
    if (setting := command.replace("-", "_")) in (*CHOICES, "name"):
        raise InputError(f"{setting} is no key, so it must stand above the line [keys]")
    try:
        return Command(command)
    except ValueError:
        raise InputError(f"{quoted(name)} is no command; there are {', '.join(Command)}") from None


def _read_keys(name: str, value: object) -> list[str]:
    """The names of the keys in a setting, which gives one key or a list."""
    texts = [_as_word(name, each) for each in (value if isinstance(value, list) else [value])]
    names = (text if len(text) == 1 else text.lower().replace("+", "-") for text in texts)
    keys = ["space" if each == " " else each for each in names]
    for key in keys:
        if not is_key(key):
            choices = f"one character, ctrl- and a letter, or {', '.join(KEY_NAMES)}"
            raise InputError(f"{name}: {quoted(key)} is no key; use {choices}")
    return keys
