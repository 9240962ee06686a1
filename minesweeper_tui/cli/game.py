"""`minesweeper`: play on the full screen, or in line mode where that is asked for or needed."""

from argparse import Namespace

from minesweeper_tui.cli.board_options import names_a_board
from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.storage.store import Store


def run(arguments: Namespace) -> int:
    with opened_store() as store:
        start = Start(arguments, store)
        if not (arguments.plain or arguments.brief):
            ending = full_screen(arguments, store, start)
            if isinstance(ending, int):
                return ending
            notify(f"{ending}, so this is line mode")
        _line_mode(arguments, store, start)
    return 0


def _line_mode(arguments: Namespace, store: Store, start: Start) -> None:
    from minesweeper_tui.cli.line_mode import dialogue_on, play

    store.database.notices += start.mistakes
    if start.race or arguments.quick:
        notify("a race and quick play need the full screen, so this is an ordinary game")
    resumed = store.resume() if arguments.resume else None
    if arguments.resume and not resumed:
        notify("there is no game to resume, so this is a new one")
    options = resumed.options._replace(seed=start.options.seed) if resumed else start.options
    ask_size = not (names_a_board(arguments) or start.race or resumed)
    dialogue = dialogue_on(store)
    play(dialogue, store, start, options, ask_size=ask_size, brief=arguments.brief, resumed=resumed)
