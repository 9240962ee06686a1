"""The commands, and the keys that give them. Each screen's table says what they do there."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

_OPTIONAL = True
"""A game can do without such a command, so a settings file may give its keys to others."""


class Command(StrEnum):
    """What a key can be bound to: its name in the settings file, and the keys it comes with."""

    own_keys: tuple[str, ...]
    optional: bool

    def __new__(cls, name: str, keys: str = "", optional: bool = False) -> "Command":
        command = str.__new__(cls, name)
        command._value_, command.own_keys, command.optional = name, tuple(keys.split()), optional
        return command

    LEFT = "left", "left h a"
    DOWN = "down", "down j s"
    UP = "up", "up k w"
    RIGHT = "right", "right l d"
    JUMP_LEFT = "jump-left", "shift-left H A"
    JUMP_DOWN = "jump-down", "shift-down J S"
    JUMP_UP = "jump-up", "shift-up K W"
    JUMP_RIGHT = "jump-right", "shift-right L D"
    EDGE_LEFT = "edge-left", "home 0"
    EDGE_RIGHT = "edge-right", "end $"
    EDGE_UP = "edge-up", "pgup"
    EDGE_DOWN = "edge-down", "pgdn G"
    NEXT = "next", "tab"
    PREVIOUS = "previous", "shift-tab"
    REVEAL = "reveal", "space enter"
    FLAG = "flag", "f F"
    CHORD = "chord", "c", _OPTIONAL
    EASY = "easy", "E", _OPTIONAL
    SUPPOSE = "suppose", "!", _OPTIONAL
    HINT = "hint", "i"
    WHY = "why", "e", _OPTIONAL
    ODDS = "odds", "o"
    UNDO = "undo", "u"
    REDO = "redo", "ctrl-r"
    REVIEW = "review", "v"
    TAKE_UP = "take-up", "b", _OPTIONAL
    TRAIN = "train", "t T", _OPTIONAL
    RACE = "race", "R", _OPTIONAL
    DELETE = "delete", "x delete", _OPTIONAL
    CLAIM = "claim", "C", _OPTIONAL
    STUDY = "study", "z", _OPTIONAL
    SHARE = "share", "@", _OPTIONAL
    NEW = "new", "n", _OPTIONAL
    NEW_NOW = "new-now", "f2", _OPTIONAL
    RESTART = "restart", "r"
    YES = "yes", "y Y"
    PAUSE = "pause", "p"
    MENU = "menu", "esc m"
    HELP = "help", "?"
    QUIT = "quit", "q"


Bindings = Mapping[Command, Sequence[str]]

DEFAULT_BINDINGS: Bindings = {command: command.own_keys for command in Command}

STEPS = {Command.LEFT: (-1, 0), Command.DOWN: (0, 1), Command.UP: (0, -1), Command.RIGHT: (1, 0)}
JUMPS = {Command(f"jump-{command}"): step for command, step in STEPS.items()}
EDGES = {Command(f"edge-{way}"): STEPS[Command(way)] for way in ("left", "right", "up", "down")}

_LATIN, _RUSSIAN = "qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить"
ALIASES = dict(zip(_RUSSIAN + _RUSSIAN.upper(), _LATIN + _LATIN.upper(), strict=True))
"""Each Russian letter with the Latin one on its key, as which it acts unless it is bound."""

_CLUSTERS = {
    "arrows": {"left", "down", "up", "right"},
    "shift-arrows": {"shift-left", "shift-down", "shift-up", "shift-right"},
    **{letters: set(letters) for letters in ("hjkl", "wasd", "HJKL", "WASD")},
}

KEY_NAMES = (
    *("space", "enter", "tab", "shift-tab", "esc", "backspace", "insert", "delete", "home", "end"),
    *("pgup", "pgdn", "f2", *sorted(_CLUSTERS["arrows"]), *sorted(_CLUSTERS["shift-arrows"])),
)


def is_key(name: str) -> bool:
    """Whether this names a key that a command can be bound to."""
    if name.startswith("ctrl-"):
        # The terminal keeps C and Z for signals, and sends H, I, J and M as other keys.
        return len(name) == 6 and name[-1] in "abdefgklnopqrstuvwxy"
    return name in KEY_NAMES or (len(name) == 1 and name.isprintable() and not name.isspace())


class Keymap:
    """The player's bindings, looked up from key to command or from command to keys."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        bound = {key: command for command, keys in bindings.items() for key in keys}
        self.commands = {
            alias: bound[key] for alias, key in ALIASES.items() if key in bound
        } | bound

    def names(self, *commands: Command) -> list[str]:
        """The keys of these commands, with clusters such as the arrows under one name."""
        keys = [key for command in commands for key in self.bindings[command]]
        clusters = [name for name, cluster in _CLUSTERS.items() if cluster.issubset(keys)]
        return clusters + [key for key in keys if not any(key in _CLUSTERS[c] for c in clusters)]

    def first(self, *commands: Command) -> str:
        """The shortest way to tell a player what to press."""
        names = self.names(*commands) if len(commands) > 1 else []
        if names and names[0] in _CLUSTERS:
            return names[0]
        return "/".join(keys[0] for command in commands if (keys := self.bindings[command]))
