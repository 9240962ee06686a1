"""The settings and the board with which the program starts, from its options."""

import os
from argparse import Namespace
from contextlib import suppress

from minesweeper_tui.cli.arguments import BOARD_OPTIONS, SIZE, given, refuse
from minesweeper_tui.cli.stored import settings_file
from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Level, Options, daily_options
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid, check_side
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.folders import settings_path
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings, flattened

_LIGHT_BACKGROUNDS = ("7", "15")


class Start:
    """What the program starts with: its settings, its options and its first game.

    A flag beats the settings file, which beats what was chosen in the game before.
    It holds for this start only.
    """

    def __init__(self, arguments: Namespace, store: Store) -> None:
        if arguments.resume:
            why = "--resume goes on with your last game, so it takes no {}"
            refuse(arguments, why, *BOARD_OPTIONS, "race")
        self.arguments, self.store = arguments, store
        preferences = store.preferences()
        self.newcomer = not preferences
        light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS
        settings = (Settings(theme="light") if light else Settings()).remembered(preferences)
        path = settings_path()
        table, bad_lines = settings_file()
        settings, bad_values = settings.from_file(table)
        self.mistakes = [f"{path}: {mistake}." for mistake in bad_lines + bad_values]
        self.set_in_file = set(flattened(table))
        # A seed's boards, the first and those after it, change only if a flag asks for that.
        if arguments.seed is not None:
            settings = settings._replace(difficulty=None)
        for name in given(arguments, "theme", "deal", "difficulty", "win"):
            settings = settings.changed(name, getattr(arguments, name))
        self.settings = settings._replace(quick=True) if arguments.quick else settings
        defaults = Options(deal=settings.deal, win=settings.win, difficulty=settings.difficulty)
        # With a seed, the board must not depend on what was played before.
        if arguments.seed is None:
            with suppress(KeyError, InputError):
                defaults = defaults._replace(level=Level.from_size(preferences["last_level"]))
        self.options = read_options(arguments, defaults, store)
        self.race: Session | None = None
        if arguments.race is not None:
            from minesweeper_tui.cli.sources import read_race

            why = "--race gives the board, so it takes no {}"
            refuse(arguments, why, *BOARD_OPTIONS, but="win")
            self.race = read_race(arguments.race, store, settings.win)
            self.options = self.race.options._replace(seed=self.options.seed)

    def session(self) -> Session:
        """The first game: a race, the daily board, the unfinished last game, or a new one."""
        if self.race:
            return self.race
        if self.options.day is not None:
            return self.store.daily(self.options)
        resumed = None if given(self.arguments, *BOARD_OPTIONS) else self.store.resume()
        return resumed or Session(self.options)


def read_options(arguments: Namespace, defaults: Options, store: Store | None = None) -> Options:
    """Return the defaults as the board options change them, refusing options that clash."""
    options = defaults._replace(
        deal=Deal(arguments.deal) if arguments.deal else defaults.deal,
        win=WinRule(arguments.win or defaults.win),
        seed=int.from_bytes(os.urandom(6)) if arguments.seed is None else arguments.seed,
        hurried=arguments.seed is None,
    )
    if arguments.daily is not None:
        why = "the daily board is the same for everyone, so it takes no {}"
        refuse(arguments, why, *SIZE, "deal", "difficulty", "seed", "start", "board")
        return daily_options(_level(arguments, defaults.level), arguments.daily, options.win)
    if arguments.board is not None:
        from minesweeper_tui.cli.sources import read_layout

        refuse(arguments, "--board gives the size and the mines, so {} cannot", "level", *SIZE)
        refuse(arguments, "--board gives the mines, so it takes no {}", "difficulty")
        options = options.on(read_layout(arguments.board, store))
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
    if arguments.deal not in (None, Deal.NO_GUESS):
        raise InputError(
            f"--difficulty is for no-guess boards, so it takes no --deal {arguments.deal}"
        )
    return Difficulty(arguments.difficulty)


def _level(arguments: Namespace, default: Level) -> Level:
    """The size and mines asked for. That takes all three numbers, or a `--level` to adjust."""
    level = LEVELS[arguments.level] if arguments.level else default
    named = given(arguments, *SIZE)
    for side in given(arguments, "width", "height"):
        check_side(side, getattr(arguments, side))
    if not arguments.level and 0 < len(named) < len(SIZE):
        missing = " and ".join(f"--{name}" for name in SIZE if name not in named)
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
