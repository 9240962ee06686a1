"""`minesweeper study`: edit any position, with its odds and its reasons."""

from argparse import Namespace
from functools import partial

from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.sources import read_position
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.solver.any_total import sides_named
from minesweeper_tui.ui.screens.study.board import open_study


def run(arguments: Namespace) -> int:
    cut = None if arguments.cut is None else sides_named(arguments.cut)
    show = partial(open_study, cut=cut)
    if arguments.source is not None:
        position, cut, notes = read_position(arguments.source, arguments.total, arguments.cut)
        show = partial(open_study, position=position, notes=notes, cut=cut)
    elif arguments.total is not None:
        raise InputError("--mines is the total of a position, so it needs a FILE")
    with opened_store() as store:
        ending = full_screen(arguments, store, Start(arguments, store), show)
    if isinstance(ending, str):
        raise InputError(f"{ending}, and study needs the full screen; analyze prints the answers")
    return ending
