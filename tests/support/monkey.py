"""Random input."""

from minesweeper_tui.ui.keys import DEFAULT_BINDINGS

KEYS = [key for keys in DEFAULT_BINDINGS.values() for key in keys if key != "q"]
KEYS += [*"1234567xz09", "backspace", *["space", "f", "tab", "down", "esc"] * 4]


def random_size(rng):
    if rng.random() < 0.2:
        return rng.randint(1, 24), rng.randint(1, 10)
    return rng.randint(20, 130), rng.randint(8, 45)
