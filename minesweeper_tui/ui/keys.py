"""The commands, and the keys that give them. Each screen's table says what they do there."""

from collections.abc import Mapping, Sequence
from enum import StrEnum


class Command(StrEnum):
    """What a key can be bound to: its name in the settings file, and the keys it comes with."""

    own_keys: tuple[str, ...]

    def __new__(cls, name: str, keys: str = "") -> "Command":
        command = str.__new__(cls, name)
        command._value_, command.own_keys = name, tuple(keys.split())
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
    CHORD = "chord", "c"
    EASY = "easy", "E"
    SUPPOSE = "suppose", "!"
    HINT = "hint", "i"
    WHY = "why", "e"
    ODDS = "odds", "o"
    UNDO = "undo", "u"
    REDO = "redo", "ctrl-r"
    REVIEW = "review", "v"
    TAKE_UP = "take-up", "b"
    TRAIN = "train", "t T"
    RACE = "race", "R"
    DELETE = "delete", "x delete"
    CLAIM = "claim", "C"
    STUDY = "study", "z"
    SHARE = "share", "@"
    NEW = "new", "n"
    NEW_NOW = "new-now", "f2"
    RESTART = "restart", "r"
    YES = "yes", "y Y"
    PAUSE = "pause", "p"
    MENU = "menu", "esc m"
    HELP = "help", "?"
    QUIT = "quit", "q"


Bindings = Mapping[Command, Sequence[str]]

DEFAULT_BINDINGS: Bindings = {command: command.own_keys for command in Command}

OPTIONAL = (
    Command.EASY,
    Command.SHARE,
    Command.SUPPOSE,
    Command.WHY,
    Command.TAKE_UP,
    Command.TRAIN,
    Command.CHORD,
    Command.RACE,
    Command.DELETE,
    Command.CLAIM,
    Command.STUDY,
    Command.NEW,
    Command.NEW_NOW,
)
"""Commands that a game can do without, so a settings file may give their keys to others."""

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
