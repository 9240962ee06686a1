"""`minesweeper import`: add replays from other programs, or merge a backup into the store."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from functools import partial

from minesweeper_tui.cli.replay_files import files_in, is_replay
from minesweeper_tui.cli.sources import about, read_file
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.formats import catalogue
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage import imports
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.game import count

_ADDED, _KNOWN, _OTHERS, _REFUSED = "added", "already there", "by other players", "refused"


def run(arguments: Namespace) -> int:
    replays, failures = [], 0
    with opened_store(needed=True) as store:
        for path in arguments.paths:
            try:
                if os.path.isdir(path):
                    replays += _replays_in(path)
                elif is_replay(path):
                    replays.append(path)
                else:
                    _merge(store, path)
            except InputError as error:
                notify(str(error))
                failures += 1
        if replays:
            failures += _add_replays(store, replays, arguments.player)[_REFUSED]
    return 2 if failures else 0


def _replays_in(folder: str) -> list[str]:
    found = [path for path in files_in(folder) if os.path.isfile(path) and is_replay(path)]
    if not found:
        raise InputError(f"{folder}: this folder has no AVF, EVF, RMV or RAWVF replays")
    return found


def _add_replays(store: Store, paths: Sequence[str], player: str | None) -> Counter[str]:
    """Add each replay in a transaction of its own, so that Ctrl-C keeps what is done."""
    progress, counts = ProgressLine("Importing"), Counter({_ADDED: 0})
    try:
        for done, path in enumerate(paths):
            progress.report(done / len(paths), f"({done:,} of {len(paths):,})")
            try:
                with about(path):
                    counts[_add_replay(store, path, player)] += 1
            except InputError as error:
                progress.report(1)
                notify(str(error))
                counts[_REFUSED] += 1
    finally:
        progress.report(1)
        if counts[_ADDED]:
            store.database.run(imports.put_in_order, write=True)
        parts = ", ".join(f"{number:,} {what}" for what, number in counts.items())
        print(f"Of {count(len(paths), 'replay')}: {parts}.")
        if counts.total() < len(paths):
            print("Stopped early. The same command goes on from here.")
        if counts[_ADDED]:
            print("They are in the History, and Learn and the statistics draw on them.")
        elif counts[_OTHERS] == len(paths):
            print(f"None is by {printable(player or '')}. `replay FILE` shows a file's player.")
    return counts


def _add_replay(store: Store, path: str, player: str | None) -> str:
    contents, database = catalogue.read(read_file(path), path), store.database
    if not contents.moves:
        raise InputError("it holds no moves")
    if player is not None and (contents.player or "").casefold() != player.strip().casefold():
        return _OTHERS
    session = contents.session()
    # No replay format knows a win by flags, so the file of one just stops there.
    if not session.game.over and session.game.flagged_exactly:
        session = Session.restore(session.options._replace(win=WinRule.EITHER), contents.moves)
        session.player = contents.player
    add = partial(imports.add, session=session, began=session.began or os.path.getmtime(path))
    added = database.run(add, write=True) if database.on_disk else None
    if added is None or not database.on_disk:
        raise InputError(f"it could not be added to {database.path} ({database.fault})")
    return _ADDED if added else _KNOWN


def _merge(store: Store, path: str) -> None:
    progress = ProgressLine("Importing")
    try:
        merged = store.merge(path, progress.report)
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
