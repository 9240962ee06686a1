"""The commands and their options."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from minesweeper_tui import __version__
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.play.options import LEVELS, Deal


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            # An abbreviation that works today could clash with an option of a later version.
            allow_abbrev=False,
            # A fixed width saves importing shutil at every start.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser("minesweeper", "Minesweeper for the terminal. In the game, ? shows the keys.")
    parser.add_argument("--version", action="version", version=f"minesweeper {__version__}")
    parser.add_argument("--plain", action="store_true", help="line mode: type moves as x y flag")
    parser.add_argument("--no-color", action="store_true", help="no colour; NO_COLOR does the same")
    _board_options(parser)
    return parser.parse_args(argv, argparse.Namespace(command="game"))


def _board_options(parser: _Parser) -> None:
    add = parser.add_argument_group("board options").add_argument
    add("--level", choices=list(LEVELS), type=str.lower)
    add("--width", type=int, metavar="W", help="columns, 1 to 1000")
    add("--height", type=int, metavar="H", help="rows, 1 to 1000")
    add("--mines", type=int, metavar="N", help="fewer than width x height")
    add("--deal", choices=[deal.value for deal in Deal], help="how the mines are laid")
    add(
        "--win", choices=[rule.value for rule in WinRule], help="clear the board, or flag the mines"
    )
    add("--seed", type=int, metavar="N", help="the same seed and first cell give the same board")
    add("--start", metavar="X,Y", help="make the first reveal here")
    add("--board", metavar="FILE", help="play a fixed layout")
