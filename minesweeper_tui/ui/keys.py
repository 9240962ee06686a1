"""The key table. Input, the help and the key line are all made from it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum


class Command(StrEnum):
    """What a key can be bound to. The values are the names in the settings file."""

    LEFT = "left"
    DOWN = "down"
    UP = "up"
    RIGHT = "right"
    JUMP_LEFT = "jump-left"
    JUMP_DOWN = "jump-down"
    JUMP_UP = "jump-up"
    JUMP_RIGHT = "jump-right"
    EDGE_LEFT = "edge-left"
    EDGE_RIGHT = "edge-right"
    EDGE_UP = "edge-up"
    EDGE_DOWN = "edge-down"
    NEXT = "next"
    PREVIOUS = "previous"
    REVEAL = "reveal"
    FLAG = "flag"
    CHORD = "chord"
    SUPPOSE = "suppose"
    HINT = "hint"
    WHY = "why"
    ODDS = "odds"
    UNDO = "undo"
    REDO = "redo"
    REVIEW = "review"
    TAKE_UP = "take-up"
    TRAIN = "train"
    RACE = "race"
    DELETE = "delete"
    CLAIM = "claim"
    STUDY = "study"
    NEW = "new"
    NEW_NOW = "new-now"
    RESTART = "restart"
    YES = "yes"
    PAUSE = "pause"
    MENU = "menu"
    HELP = "help"
    QUIT = "quit"


Bindings = Mapping[Command, Sequence[str]]

DEFAULT_BINDINGS: Bindings = {
    Command.LEFT: ("left", "h", "a"),
    Command.DOWN: ("down", "j", "s"),
    Command.UP: ("up", "k", "w"),
    Command.RIGHT: ("right", "l", "d"),
    Command.JUMP_LEFT: ("shift-left", "H", "A"),
    Command.JUMP_DOWN: ("shift-down", "J", "S"),
    Command.JUMP_UP: ("shift-up", "K", "W"),
    Command.JUMP_RIGHT: ("shift-right", "L", "D"),
    Command.EDGE_LEFT: ("home", "0"),
    Command.EDGE_RIGHT: ("end", "$"),
    Command.EDGE_UP: ("pgup",),
    Command.EDGE_DOWN: ("pgdn", "G"),
    Command.NEXT: ("tab",),
    Command.PREVIOUS: ("shift-tab",),
    Command.REVEAL: ("space", "enter"),
    Command.FLAG: ("f", "F"),
    Command.CHORD: ("c",),
    Command.SUPPOSE: ("!",),
    Command.HINT: ("i",),
    Command.WHY: ("e",),
    Command.ODDS: ("o",),
    Command.UNDO: ("u",),
    Command.REDO: ("ctrl-r",),
    Command.REVIEW: ("v",),
    Command.TAKE_UP: ("b",),
    Command.TRAIN: ("t", "T"),
    Command.RACE: ("R",),
    Command.DELETE: ("x", "delete"),
    Command.CLAIM: ("C",),
    Command.STUDY: ("z",),
    Command.NEW: ("n",),
    Command.NEW_NOW: ("f2",),
    Command.RESTART: ("r",),
    Command.YES: ("y", "Y"),
    Command.PAUSE: ("p",),
    Command.MENU: ("esc", "m"),
    Command.HELP: ("?",),
    Command.QUIT: ("q",),
}

OPTIONAL = (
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
"""Commands that may have no key: an older settings file may have given theirs to others."""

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
        names = self.names(*commands)
        if len(commands) > 1 and names and names[0] in _CLUSTERS:
            return names[0]
        return "/".join(keys[0] for command in commands if (keys := self.bindings[command]))
