"""`minesweeper history`: the latest games, with the numbers that other commands take."""

from argparse import Namespace

from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.wording.tables import entry_line


def run(arguments: Namespace) -> int:
    with opened_store(needed=True) as store:
        entries = store.history(None, arguments.count)
    print("\n".join(map(entry_line, entries)) or "No games yet.")
    return 0
