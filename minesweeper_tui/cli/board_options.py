"""From the board options of the command line to `Options`."""

import os
from argparse import Namespace

from minesweeper_tui.deal.daily import daily_options
from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Level, Options
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.engine.layout import Layout

_SIZE = ("width", "height", "mines")
BOARD_OPTIONS = ("level", *_SIZE, "deal", "difficulty", "win", "seed", "start", "board", "daily")


def given(arguments: Namespace, *names: str) -> list[str]:
    """Those of the named options that are on the command line."""
    return [name for name in names if getattr(arguments, name) is not None]


def names_a_board(arguments: Namespace) -> bool:
    """Whether the command line settles the board, so that line mode need not ask its size."""
    return bool(given(arguments, "level", *_SIZE, "board", "start", "daily"))


def read_options(arguments: Namespace, defaults: Options) -> Options:
    """Return the defaults as the board options change them, refusing options that clash."""
    options = defaults._replace(
        deal=Deal(arguments.deal) if arguments.deal else defaults.deal,
        win=WinRule(arguments.win or defaults.win),
        seed=int.from_bytes(os.urandom(6)) if arguments.seed is None else arguments.seed,
        hurried=arguments.seed is None,
    )
    if arguments.daily is not None:
        if clash := given(arguments, *_SIZE, "deal", "difficulty", "seed", "start", "board"):
            why = "the daily board is the same for everyone"
            raise InputError(f"{why}, so it takes no --{clash[0]}")
        level = _level(arguments, defaults.level)
        level = level if level in LEVELS.values() else LEVELS["beginner"]
        return daily_options(level, arguments.daily, options.win)
    if arguments.board is not None:
        if clash := given(arguments, "level", *_SIZE):
            raise InputError(f"--board gives the size and the mines, so --{clash[0]} cannot")
        options = options.on(_read_layout(arguments.board))
    else:
        options = options._replace(level=_level(arguments, defaults.level))
    options = options._replace(difficulty=_difficulty(arguments, options))
    if arguments.start is not None:
        options = options._replace(start=_start(arguments.start, options.level.grid))
    return options


def _difficulty(arguments: Namespace, options: Options) -> Difficulty | None:
    """The grade to deal. One from the settings applies only where the deal is no-guess anyway."""
    if arguments.difficulty is None:
        usual = options._replace(difficulty=None).deal_asked
        return options.difficulty if usual is Deal.NO_GUESS else None
    if arguments.board is not None:
        raise InputError("--board gives the mines, so it takes no --difficulty")
    if arguments.deal not in (None, Deal.NO_GUESS):
        raise InputError(
            f"--difficulty grades no-guess boards, so it takes no --deal {arguments.deal}"
        )
    return Difficulty(arguments.difficulty)


def _level(arguments: Namespace, default: Level) -> Level:
    """The size and mines asked for. That takes all three numbers, or a `--level` to adjust."""
    level = LEVELS[arguments.level] if arguments.level else default
    named = given(arguments, *_SIZE)
    for side in given(arguments, "width", "height"):
        check_side(side, getattr(arguments, side))
    if not arguments.level and 0 < len(named) < len(_SIZE):
        missing = " and ".join(f"--{name}" for name in _SIZE if name not in named)
        raise InputError(f"a custom size also needs {missing}, or a --level to take the rest from")
    grid = Grid(arguments.width or level.grid.width, arguments.height or level.grid.height)
    mines = level.mines if arguments.mines is None else arguments.mines
    return Level(grid, grid.check_mines(mines))


def _start(text: str, grid: Grid) -> int:
    """The cell that the X,Y of `--start` names."""
    parts = text.split(",")
    if len(parts) == 1 and grid.height == 1:
        parts.append("1")
    if len(parts) != 2:
        raise InputError(f"--start must be X,Y, such as 4,4, not {quoted(text)}")
    try:
        return grid.cell(whole_number(parts[0], "X"), whole_number(parts[1], "Y"))
    except InputError as error:
        raise InputError(f"--start: {error}") from None


def _read_layout(source: str) -> Layout:
    from minesweeper_tui.cli.sources import read_source

    return read_source(source, needs_layout=True).need_layout()
