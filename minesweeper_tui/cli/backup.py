"""`minesweeper backup`: write the whole store to one file."""

from argparse import Namespace

from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.engine.errors import printable
from minesweeper_tui.storage.backup import back_up
from minesweeper_tui.wording.game import count


def run(arguments: Namespace) -> int:
    with opened_store(needed=True) as store:
        games = back_up(store.database, arguments.file, overwrite=arguments.force)
    print(
        f"Saved {count(games, 'game')}, with any progress in Learn, to {printable(arguments.file)}"
    )
    return 0
