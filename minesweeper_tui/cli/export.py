"""`minesweeper export`: write a game, a file or a code in another format."""

import os
from argparse import Namespace

from minesweeper_tui.cli.sources import about, game_number, names_a_game, read_source
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify, write_output
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.replays.recording import MAX_BYTES, MAX_MEGABYTES
from minesweeper_tui.storage.backup import new_file

_EXTENSIONS = {name: name for name in catalogue.WRITERS} | {"txt": "text"}


def run(arguments: Namespace) -> int:
    format_name = arguments.format or _format_of(arguments.output or "")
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
    if arguments.output in (None, "-"):
        write_output(data, row.no_terminal)
    else:
        with (
            new_file(arguments.output, overwrite=arguments.force) as path,
            open(path, "wb") as file,
        ):
            file.write(data)
    if notice := catalogue.loss_notice(contents, format_name):
        notify(notice)
    return 0


def _format_of(path: str) -> str:
    """The format that a file's extension names."""
    name = _EXTENSIONS.get(os.path.splitext(path)[1][1:].lower())
    if name is None:
        formats = ", ".join(catalogue.WRITERS)
        raise InputError(f"give --format ({formats}), or -o with such an extension: game.rawvf")
    return name
