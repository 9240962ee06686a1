"""`minesweeper export`: write a game, a file or a code in another format."""

from argparse import Namespace

from minesweeper_tui.cli.sources import about, game_number, names_a_game, read_source
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify, write_output
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.replays.recording import MAX_BYTES, MAX_MEGABYTES
from minesweeper_tui.play.results import Assist
from minesweeper_tui.storage.new_files import new_file


def run(arguments: Namespace) -> int:
    source, row = arguments.source, catalogue.FORMATS[arguments.format]
    if names_a_game(source):
        with opened_store(needed=True) as store:
            number = game_number(store, source)
            session = store.load(number) if row.hides_mines else store.study(number, Assist.SEEN)
        source, contents, game = f"game {number}", Contents.of(session), session.game
        if row.won_by_flags and game.outcome is Outcome.WON and not game.cleared:
            notify(row.won_by_flags)
    else:
        contents = read_source(source, arguments.mines, needs_layout=row.needs_layout)
    with about(source):
        data = catalogue.write(contents, arguments.format)
    if arguments.format == "rawvf" and len(data) > MAX_BYTES:
        notify(f"this replay is over {MAX_MEGABYTES} MB, so this program cannot read it back")
    if arguments.output in (None, "-"):
        write_output(data, row.no_terminal)
    else:
        with (
            new_file(arguments.output, overwrite=arguments.force) as path,
            open(path, "wb") as file,
        ):
            file.write(data)
    return 0
