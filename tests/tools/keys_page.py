"""docs/keys.md, made from the screens' tables of keys."""

from minesweeper_tui.ui.keys import DEFAULT_BINDINGS, Command, Keymap
from minesweeper_tui.ui.screens.exercise import PuzzleScreen
from minesweeper_tui.ui.screens.history import HistoryScreen
from minesweeper_tui.ui.screens.play import PlayScreen
from minesweeper_tui.ui.screens.progress import ProgressScreen
from minesweeper_tui.ui.screens.replay import ReplayScreen
from minesweeper_tui.ui.screens.study import StudyScreen

INTRODUCTION = """\
# Keys

`?` (`help`) shows the keys of any screen, and `y` (`yes`) answers a question. Space reveals the
cell under the cursor, or takes the choice on offer. As in vi, `5j` moves five times, `gg` goes to
the top, and `5G` to row 5. The letters also work on a Russian layout. The names are for
[changing keys](settings.md).
"""
SCREENS = {
    "In a game": PlayScreen,
    "In a puzzle, also": PuzzleScreen,
    "In a replay": ReplayScreen,
    "On the study board": StudyScreen,
    "In the History": HistoryScreen,
    "In Progress": ProgressScreen,
}


def page():
    """A table for each screen, without the rows that an earlier one has."""
    keymap, seen, text = Keymap(DEFAULT_BINDINGS), set(), INTRODUCTION
    for heading, screen in SCREENS.items():
        meanings = {}
        for key, binding in screen.KEYS.items():
            if binding.help and (key, binding.help) not in seen:
                meanings.setdefault(binding.help, []).append(key)
                seen.add((key, binding.help))
        text += f"\n## {heading}\n\n| Keys | Action | Name |\n|---|---|---|\n"
        for meaning, keys in meanings.items():
            commands = [key for key in keys if isinstance(key, Command)]
            shown = "`, `".join(keymap.names(*commands) or keys)
            text += f"| `{shown}` | {meaning} | {', '.join(commands)} |\n"
    return text
