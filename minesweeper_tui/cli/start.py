"""The settings and the game with which the program starts."""

import os
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress

from minesweeper_tui.cli.board_options import BOARD_OPTIONS, given, read_options
from minesweeper_tui.cli.stored import settings_file
from minesweeper_tui.deal.options import Level, Options
from minesweeper_tui.engine.errors import InputError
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
        if arguments.resume and (clash := given(arguments, *BOARD_OPTIONS, "race")):
            raise InputError(f"--resume goes on with your last game, so it takes no --{clash[0]}")
        self._store = store
        self._no_board_options = not given(arguments, *BOARD_OPTIONS)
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
        self.options = self._options(arguments, preferences)
        self.race = None if arguments.race is None else self._race(arguments)

    def _race(self, arguments: Namespace) -> Session:
        """The game that `--race` asks for. Its board becomes that of `self.options`."""
        from minesweeper_tui.cli.sources import read_race

        if clash := [name for name in given(arguments, *BOARD_OPTIONS) if name != "win"]:
            raise InputError(f"--race gives the board, so it takes no --{clash[0]}")
        session = read_race(arguments.race, self._store, self.settings.win)
        self.options = session.options._replace(seed=self.options.seed)
        return session

    def _options(self, arguments: Namespace, preferences: Mapping[str, str]) -> Options:
        """The board options from the flags, with the last level played as the default."""
        defaults = Options(
            deal=self.settings.deal, win=self.settings.win, difficulty=self.settings.difficulty
        )
        # With a seed, the board must not depend on what was played before.
        if arguments.seed is None:
            with suppress(KeyError, InputError):
                defaults = defaults._replace(level=Level.from_size(preferences["last_level"]))
        return read_options(arguments, defaults)

    def session(self) -> Session:
        """The first game: a race, the daily board, the unfinished last game, or a new one."""
        if self.race:
            return self.race
        if self.options.day is not None:
            return self._store.daily(self.options)
        return (self._no_board_options and self._store.resume()) or Session(self.options)
