"""`minesweeper export`: write a game, a file or a code in another format."""

import os
from argparse import Namespace

from minesweeper_tui.cli.sources import about, game_number, names_a_game, read_source
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify, write_output
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.results import Assist


def run(arguments: Namespace) -> int:
    source, name = arguments.source, arguments.format
    if names_a_game(source):
        with opened_store(needed=True) as store:
            number = game_number(store, source)
            hides_mines = name in ("position", "tatham")
            session = store.load(number) if hides_mines else store.study(number, Assist.SEEN)
        source, contents, game = f"game {number}", Contents.of(session), session.game
        if name == "rawvf" and game.outcome is Outcome.WON and not game.cleared:
            notify("this game was won by flags, so other programs will see it as unfinished")
    else:
        contents = read_source(
            source, arguments.mines, needs_layout=name not in ("position", "mine")
        )
    with about(source):
        data = catalogue.write(contents, name)
    if arguments.output in (None, "-"):
        write_output(data, name)
    else:
        _write_file(arguments.output, data, overwrite=arguments.force)
    return 0


def _write_file(path: str, data: bytes, *, overwrite: bool) -> None:
    if os.path.isdir(path):
        raise InputError(f"{path}: it is a folder, not a file")
    try:
        with open(path, "wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError(f"{path} exists already; --force overwrites it") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
