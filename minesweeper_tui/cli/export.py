"""`minesweeper export`: write a game, a file or a code in another format."""

from argparse import Namespace

from minesweeper_tui.cli.sources import about, names_a_game, read_source, stored_game
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify, write_output
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents


def run(arguments: Namespace) -> int:
    source, name = arguments.source, arguments.format
    if names_a_game(source):
        with opened_store(needed=True) as store:
            number, session = stored_game(store, source)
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
    try:
        with open(path, "wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError(f"{path} exists already; --force overwrites it") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
