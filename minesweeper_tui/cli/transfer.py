"""`minesweeper export`, `backup` and `import`: moving games to and from files."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from minesweeper_tui.cli.sources import about, game_number, names_a_game, read_source
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.replays.recording import MAX_BYTES, MAX_MEGABYTES
from minesweeper_tui.records.rules import same_name
from minesweeper_tui.storage.backup import back_up, new_file
from minesweeper_tui.storage.folders import check_outside_store, read_file
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.game import count

# Merging is imported late: it needs sqlite3, and exporting a file works without that.
if TYPE_CHECKING:
    from minesweeper_tui.storage.merge import Added

_EXTENSIONS = (".avf", ".evf", ".rmv", ".rawvf", ".mvf")
_ADDED, _KNOWN, _OTHERS, _REFUSED = "added", "already there", "by other players", "refused"
_MOST_NAMED = 3


def format_asked(arguments: Namespace, default: str = "") -> str:
    """The format that `--format` names, or else the extension of the output."""
    extension = os.path.splitext(arguments.output or "")[1][1:].lower()
    name: str = arguments.format or {"txt": "text"}.get(extension, extension) or default
    if name not in catalogue.FORMATS:
        formats = ", ".join(catalogue.FORMATS)
        raise InputError(f"give --format ({formats}), or -o with such an extension: game.rawvf")
    return name


def write_output(arguments: Namespace, format_name: str, parts: Iterable[bytes]) -> None:
    """Write a whole file for `-o`, or else each part to standard output as it comes."""
    if (path := arguments.output) not in (None, "-"):
        with new_file(path, overwrite=arguments.force) as draft, open(draft, "wb") as file:
            file.writelines(parts)
        return
    if (why_not := catalogue.FORMATS[format_name].no_terminal) and sys.stdout.isatty():
        raise InputError(why_not)
    for part in parts:
        sys.stdout.buffer.write(part)
        sys.stdout.buffer.flush()


def export(arguments: Namespace) -> None:
    format_name = format_asked(arguments)
    source, row = arguments.source, catalogue.FORMATS[format_name]
    if names_a_game(source):
        with opened_store(needed=True) as store:
            number = game_number(store, source)
            session = store.load(number)
            player = store.name if session.player is None else session.player
        source, contents = f"game {number}", Contents.of(session)._replace(player=player)
    else:
        contents = read_source(source, arguments.mines, needs_layout=row.needs_layout)
    with about(source):
        data = catalogue.write(contents, format_name)
    if format_name == "rawvf" and len(data) > MAX_BYTES:
        notify(f"this replay is over {MAX_MEGABYTES} MB, so this program cannot read it back")
    write_output(arguments, format_name, [data])
    if notice := catalogue.loss_notice(contents, format_name):
        notify(notice)


def backup(arguments: Namespace) -> None:
    with opened_store(needed=True) as store:
        games = back_up(store.database, arguments.file, overwrite=arguments.force)
    print(
        f"Saved {count(games, 'game')}, with any progress in Learn, to {printable(arguments.file)}"
    )


def import_files(arguments: Namespace) -> int:
    replays, failures = [], 0
    with opened_store(needed=True) as store:
        for path in arguments.paths:
            try:
                if os.path.isdir(path):
                    replays += _replays_in(path)
                elif _is_replay(path):
                    replays.append(path)
                elif arguments.mine or arguments.player is not None:
                    raise InputError(
                        f"{path}: --mine and --player are for replays, and this is none"
                    )
                else:
                    _merge(store, path)
            except InputError as error:
                notify(str(error))
                failures += 1
        if replays:
            failures += _add_replays(store, replays, arguments)[_REFUSED]
    return 2 if failures else 0


def _is_replay(path: str) -> bool:
    """Whether a file is meant as a replay: by its extension, or as RAWVF under any other."""
    if path.lower().endswith(_EXTENSIONS):
        return True
    if os.path.isfile(path):
        with suppress(OSError, InputError):
            check_outside_store(path)
            with open(path, "rb") as file:
                return b"rawvf_version" in file.read(200).replace(b"\0", b"").lower()
    return False


def _replays_in(folder: str) -> list[str]:
    """The replays in a folder and below it, without the hidden ones, such as a Mac's ._ copies."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders.sort()
        paths = (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")
        found += [path for path in paths if os.path.isfile(path) and _is_replay(path)]
    if not found:
        raise InputError(
            f"{folder}: this folder has no AVF, EVF, RMV or RAWVF replays; "
            "for stored games, name the games.db"
        )
    return found


def _add_replays(store: Store, paths: Sequence[str], arguments: Namespace) -> Counter[str]:
    """Add each replay in a transaction of its own, so that Ctrl-C keeps what is done."""
    from minesweeper_tui.storage.merge import settle

    progress, counts = ProgressLine("Importing"), Counter({_ADDED: 0})
    taken: list[Added] = []
    try:
        for done, path in enumerate(paths):
            progress.report(done / len(paths), f"({done:,} of {len(paths):,})")
            try:
                with about(path):
                    found = _add_replay(store, path, arguments)
            except InputError as error:
                progress.report(1)
                notify(str(error))
                counts[_REFUSED] += 1
            else:
                counts[_OTHERS if found is None else _ADDED if found.new else _KNOWN] += 1
                taken += [found] if found else []
    finally:
        progress.report(1)
        if taken:
            store.database.write(settle)
        parts = ", ".join(f"{number:,} {what}" for what, number in counts.items())
        print(f"Of {count(len(paths), 'replay')}: {parts}.")
        if counts.total() < len(paths):
            print("Stopped early. The same command goes on from here.")
        if counts[_OTHERS] == len(paths):
            print(f"None is by {printable(arguments.player)}. `replay FILE` shows a file's player.")
        _tell_whose(taken)
    return counts


def _add_replay(store: Store, path: str, arguments: Namespace) -> "Added | None":
    """Add a replay, and return what became of it. None if it is not wanted."""
    from minesweeper_tui.storage.merge import add_replay

    contents = catalogue.read(read_file(path), path)
    if not contents.moves:
        raise InputError("it holds no moves")
    if arguments.player is not None and not same_name(contents.player or "", arguments.player):
        return None
    session = contents.session()
    session.began = session.began or os.path.getmtime(path)
    add = partial(add_replay, session=session, name=store.name, claim=arguments.mine)
    return store.database.write(add)


def _tell_whose(taken: "Sequence[Added]") -> None:
    if deleted := sum(added.had_been_deleted for added in taken):
        print(f"Of those added, {deleted:,} had been deleted here.")
    others = [added.player or "no name" for added in taken if not added.mine]
    if own := len(taken) - len(others):
        print(f"Yours: {own:,}, counted in your records and in Learn.")
        print("To give an imported game back to its player, choose it in the History and press C.")
    if others:
        names = [*dict.fromkeys(others)]
        named = ", ".join(names[:_MOST_NAMED] + ["and more"] * (len(names) > _MOST_NAMED))
        print(f"Someone else's: {len(others):,} ({named}), in the History to watch and to race.")
        print("If they are yours, import them again with --mine. Then they count in your records.")


def _merge(store: Store, path: str) -> None:
    """Merge a store. The games that it changes stay locked until ours is closed."""
    from minesweeper_tui.storage.merge import merge

    database = store.database
    before = database.read(lambda db: db.total_changes)
    with ProgressLine("Importing") as progress:
        merged = database.write(lambda db: merge(db, path, database.locks.take, progress.report))
    changed = database.read(lambda db: db.total_changes) > before
    if merged.added or merged.answers:
        print(
            f"Added {count(merged.added, 'game')} and {count(merged.answers, 'answer')} in Learn."
        )
    elif not (merged.continued or merged.in_play or merged.settings):
        print(
            "No new games, but some are brought up to date." if changed else "Nothing new to add."
        )
    for games, sentence in (
        (merged.deleted, "That brings back {} that had been deleted here."),
        (merged.continued, "Updated {} that you played further there."),
        (merged.in_play, "Did not update {} that a window has open. Quit it and import again."),
    ):
        if games:
            print(sentence.format(count(games, "game")))
    if merged.settings:
        print("Took over the settings that were chosen in the menu there.")
