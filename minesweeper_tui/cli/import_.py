"""`minesweeper import`: merge a backup or another store into this one."""

from argparse import Namespace

from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.wording.game import count


def run(arguments: Namespace) -> int:
    with opened_store(needed=True) as store:
        progress = ProgressLine("Importing")
        try:
            merged = store.merge(arguments.paths[0], progress.report)
        finally:
            progress.report(1)
    if merged.added or merged.answers:
        print(
            f"Added {count(merged.added, 'game')} and {count(merged.answers, 'answer')} in Learn."
        )
    elif not (merged.continued or merged.in_play):
        print("Nothing new to add.")
    for games, sentence in (
        (merged.continued, "Updated {} that you played further there."),
        (merged.deleted, "Left out {} that you deleted here."),
        (merged.in_play, "Did not update {} that a window has open. Quit it and import again."),
    ):
        if games:
            print(sentence.format(count(games, "game")))
    return 0
